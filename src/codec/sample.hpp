#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace sizelab::codec {

/// The values that will do in one place: those whose bits in `mask` lie in a range.
struct Sample {
  uint16_t mask = 0;
  uint16_t lowest = 0;
  uint16_t highest = 0;

  static Sample of(uint16_t value, uint16_t mask) {
    value &= mask;
    return {mask, value, value};
  }

  auto operator<=>(const Sample&) const = default;

  bool accepts(uint16_t value) const {
    return (value & mask) >= lowest && (value & mask) <= highest;
  }
  uint16_t nearestTo(uint16_t value) const {
    return (value & ~mask) | std::clamp<uint16_t>(value & mask, lowest, highest);
  }
};

}  // namespace sizelab::codec
