#pragma once

#include <array>
#include <cstdint>

/// POKEY's noise generators, which step on every cycle. `age` counts cycles since they left reset.
namespace sizelab::atari::polynomials {

/// What a shift register that starts with all ones gives out, packed from the low bit up, with a
/// little of its second round.
template <int Length, int Tap>
constexpr auto sequence() {
  std::array<uint8_t, (1 << Length) / 8 + 4> bytes{};
  uint32_t bits = (1 << Length) - 1;
  for (uint8_t& byte : bytes) {
    for (int bit = 0; bit < 8; ++bit) {
      byte |= (bits & 1) << bit;
      bits = bits >> 1 | ((bits ^ bits >> Tap) & 1) << (Length - 1);
    }
  }
  return bytes;
}

template <int Length, int Tap>
inline constexpr auto packed = sequence<Length, Tap>();

/// Eight bits, the oldest lowest.
template <int Length, int Tap>
uint8_t windowAt(uint64_t age) {
  const uint32_t index = age % ((1 << Length) - 1);
  const uint8_t* bytes = &packed<Length, Tap>[index / 8];
  return (bytes[0] | bytes[1] << 8) >> (index % 8);
}

/// The long register is the short one with eight more stages, which RANDOM does not show.
inline uint8_t random(uint64_t age, bool nineBits) {
  return nineBits ? windowAt<9, 5>(age) : windowAt<17, 5>(age + 8);
}

/// These are as the channels get them.
inline bool longNoise(uint64_t age, bool nineBits) { return (random(age, nineBits) & 1) == 0; }
inline bool fourBits(uint64_t age) { return (windowAt<4, 1>(age) & 1) == 0; }
inline bool fiveBits(uint64_t age) { return (windowAt<5, 2>(age) & 1) != 0; }

}  // namespace sizelab::atari::polynomials
