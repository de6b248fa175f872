#pragma once

#include <vector>

#include "pack/depacker.hpp"

/// What bytes cost once packed.
namespace sizelab::pack {

/// The packed size of programs much like one that was packed, under the scheme that won for it.
/// Nothing is assembled or run, and any number of threads may ask at once.
class Estimator {
 public:
  explicit Estimator(Packed packed) : packed_(std::move(packed)) {}

  /// The whole file in bytes, with a fraction for bits; infinite if the scheme cannot express it.
  /// The parse is a quick one, so compare estimates with each other: they run a little high.
  double sizeOf(const Program& program) const;

 private:
  Packed packed_;
};

/// For each address, the bits that the packed program spends on the byte that loads there. A
/// token's bits are shared evenly among its bytes, and what stays unpacked costs 8.
std::vector<float> bitsByAddress(const Packed& packed);

}  // namespace sizelab::pack
