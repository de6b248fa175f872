#pragma once

#include <bitset>
#include <cstdint>

#include "machine/machine.hpp"

namespace sizelab::spectrum {

/// The 40 keys, in eight half-rows of five.
class Keyboard {
 public:
  /// Shift is CAPS SHIFT and Control is SYMBOL SHIFT. Keys that the Spectrum lacks press two.
  void set(Key key, bool down);

  /// Bits 0 to 4 are clear for the keys held in the half-rows whose bit in `rows` is clear.
  uint8_t read(uint8_t rows) const;

 private:
  std::bitset<256> held_;
  uint64_t matrix_ = 0;
};

}  // namespace sizelab::spectrum
