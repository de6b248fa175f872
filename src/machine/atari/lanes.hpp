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

/// Compilers make `= {}` a string instruction, which takes longer than this to get going.
inline void clearLine(ClockLine& line) {
#pragma GCC unroll 17
  for (size_t clock = 0; clock < line.size(); clock += laneCount) {
    storeLanes(&line[clock], Lanes{});
  }
}

inline Lanes everyLane(uint8_t value) { return Lanes{} + static_cast<int8_t>(value); }
inline Lanes hasBits(Lanes lanes, uint8_t bits) {
  return (lanes & everyLane(bits)) == everyLane(bits);
}

/// True for so many lanes, up to 127.
inline Lanes firstLanes(int count) {
  return Lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} < everyLane(count);
}

inline bool isAnySet(Lanes lanes) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(lanes);
  return (halves[0] | halves[1]) != 0;
}

/// How GTIA understands ANTIC's codes. After the first two come PRIOR's modes 9, 10 and 11, and a
/// line with no codes to read.
enum class Reading : uint8_t { Lores, Hires, Brightnesses, Registers, Hues, Blank };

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
  /// Where none of those is.
  Lanes background = ~Lanes{};
};

/// Mode 10 comes one colour clock late, and a background code in a pixel's second half mutes the
/// playfields.
inline Layers registerLayersAt(const ClockLine& signal, int position) {
  const auto pairsAt = [&](int offset) {
    return std::bit_cast<LanePairs>(loadLanes(&signal[position + offset]));
  };
  const auto firstHalves = std::bit_cast<Lanes>((pairsAt(-2) & 0x00FF) | (pairsAt(-1) & 0xFF00));
  const auto secondHalves = std::bit_cast<Lanes>((pairsAt(-1) & 0x00FF) | (pairsAt(0) & 0xFF00));
  const Lanes player = (firstHalves & 3) == 0;
  const Lanes playfield = hasBits(firstHalves, 1) & (secondHalves > 0);
  Layers layers{.background = ~(player | playfield)};
#pragma GCC unroll 4
  for (int8_t index = 0; index < 4; ++index) {
    const Lanes chosen = (secondHalves & 3) == index;
    layers.playfields[index] = chosen & playfield;
    layers.players[index] = chosen & player;
  }
  return layers;
}

template <Reading How>
Layers layersAt(const ClockLine& signal, int position) {
  const Lanes codes = loadLanes(&signal[position]);
  if constexpr (How == Reading::Lores)
    return {{codes == 4, codes == 5, codes == 6, codes == 7}, {}, codes == 0};
  if constexpr (How == Reading::Hires)
    return {{Lanes{}, Lanes{}, codes > 0, Lanes{}}, {}, codes == 0};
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
    case Blank: return action.template operator()<Blank>();
  }
}

}  // namespace sizelab::atari
