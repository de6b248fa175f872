#pragma once

#include <bit>
#include <cstring>

#include "machine/atari/signal.hpp"

/// GTIA's logic is a few gates for each colour clock, so it runs on sixteen clocks at once.
namespace sizelab::atari {

inline constexpr int laneCount = 16;

/// As a condition, a lane has all its bits set or none.
using Lanes = int8_t __attribute__((vector_size(laneCount)));
using LanePairs = uint16_t __attribute__((vector_size(laneCount)));

inline Lanes loadLanes(const uint8_t* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof(lanes));
  return lanes;
}

inline void storeLanes(uint8_t* bytes, Lanes lanes) { std::memcpy(bytes, &lanes, sizeof(lanes)); }
inline Lanes everyLane(uint8_t value) { return Lanes{} + static_cast<int8_t>(value); }
inline Lanes hasBits(Lanes lanes, uint8_t bits) {
  return (lanes & everyLane(bits)) == everyLane(bits);
}

/// How GTIA understands ANTIC's codes. The last three are PRIOR's modes 9, 10 and 11.
enum class Reading : uint8_t { Lores, Hires, Brightnesses, Registers, Hues };

/// Two colour clocks make one pixel of four bits, from an even position on.
inline Lanes nibblesAt(const ClockLine& signal, int position) {
  const auto pairs = std::bit_cast<LanePairs>(loadLanes(&signal[position]));
  const LanePairs nibbles = (pairs & 3) << 2 | (pairs >> 8 & 3);
  return std::bit_cast<Lanes>(nibbles | nibbles << 8);
}

/// What ANTIC's codes switch on: PF0 to PF3, and in mode 10 the four player colours as well.
struct Layers {
  std::array<Lanes, 4> playfields{};
  std::array<Lanes, 4> players{};
};

/// Mode 10 comes one colour clock late, and a background code in a pixel's second half mutes it.
inline Layers registerLayersAt(const ClockLine& signal, int position) {
  const auto delayed = [](Lanes earlier, Lanes later) {
    return std::bit_cast<Lanes>(std::bit_cast<LanePairs>(earlier) >> 8 |
                                (std::bit_cast<LanePairs>(later) & 0xFF00));
  };
  const Lanes nibbles = delayed(nibblesAt(signal, position - 2), nibblesAt(signal, position));
  const Lanes lit = delayed(loadLanes(&signal[position - 2]), loadLanes(&signal[position])) != 0;
  Layers layers;
#pragma GCC unroll 4
  for (int8_t index = 0; index < 4; ++index) {
    layers.playfields[index] = ((nibbles & 7) == everyLane(4 + index)) & lit;
    layers.players[index] = nibbles == index;
  }
  return layers;
}

template <Reading How>
Layers layersAt(const ClockLine& signal, int position) {
  const Lanes codes = loadLanes(&signal[position]);
  if constexpr (How == Reading::Lores) return {{codes == 4, codes == 5, codes == 6, codes == 7}};
  if constexpr (How == Reading::Hires) return {{Lanes{}, Lanes{}, codes > 0, Lanes{}}};
  if constexpr (How == Reading::Registers) return registerLayersAt(signal, position);
  return {};
}

/// Calls `action.template operator()<How>()` for the reading given.
void withReading(Reading how, auto action) {
  using enum Reading;
  switch (how) {
    case Lores: return action.template operator()<Lores>();
    case Hires: return action.template operator()<Hires>();
    case Brightnesses: return action.template operator()<Brightnesses>();
    case Registers: return action.template operator()<Registers>();
    case Hues: return action.template operator()<Hues>();
  }
}

}  // namespace sizelab::atari
