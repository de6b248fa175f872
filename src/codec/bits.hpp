#pragma once

#include <bit>
#include <vector>

#include "support/bytes.hpp"

namespace sizelab::codec {

using Bits = std::vector<bool>;

/// The first bit is the top one of the first byte, and zeros fill the last.
inline Bytes packBits(const Bits& bits) {
  Bytes bytes((bits.size() + 7) / 8);
  for (size_t index = 0; index < bits.size(); ++index) {
    bytes[index / 8] |= bits[index] << (7 - index % 8);
  }
  return bytes;
}

/// Elias gamma codes, interleaved: the decoder starts from 1 and shifts in digits while flags say
/// that there are more. With a `leadingDigit`, the first needs no flag.
template <class Sink>
void spellNumber(unsigned value, bool leadingDigit, Sink put) {
  const unsigned marked = value + (leadingDigit ? 2 : 1);
  const int digits = static_cast<int>(std::bit_width(marked)) - 1;
  for (int digit = digits - 1; digit >= 0; --digit) {
    if (!leadingDigit || digit != digits - 1) put(true);
    put((marked >> digit & 1) != 0);
  }
  put(false);
}

/// 0, -1, 1, -2 become 0, 1, 2, 3. The value is taken as a signed number of this many bits.
constexpr unsigned zigzag(unsigned value, int width) {
  const unsigned mask = (1U << width) - 1;
  return ((value >> (width - 1) & 1) != 0 ? ~(value << 1) : value << 1) & mask;
}

}  // namespace sizelab::codec
