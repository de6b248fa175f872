#pragma once

#include <array>
#include <ostream>

#include "support/bytes.hpp"

namespace sizelab::dumps {

/// Writes the AY's registers as a `.psg` file: all of them at first, and then those that change.
class PsgWriter {
 public:
  /// Any write to this register restarts the envelope, even one of the same value.
  static constexpr int envelopeShape = 13;

  explicit PsgWriter(std::ostream& file);

  /// `registers` are the first 14.
  void addFrame(ByteView registers, bool envelopeRestarted);

 private:
  std::ostream& file_;
  std::array<int, envelopeShape + 1> previous_{};
};

}  // namespace sizelab::dumps
