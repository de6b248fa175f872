#include "machine/atari/collisions.hpp"

namespace sizelab::atari {
namespace {

/// A bit for each of PF0 to PF3. In hi-res only set pixels collide, as PF2.
template <Reading How>
Lanes solidPlayfields(const ClockLine& signal, int clock) {
  if constexpr (How == Reading::Hires) return (loadLanes(&signal[clock]) > firstPlayfieldCode) & 4;
  const auto [pf0, pf1, pf2, pf3] = layersAt<How>(signal, clock).playfields;
  return (pf0 & 1) | (pf1 & 2) | (pf2 & 4) | (pf3 & 8);
}

}  // namespace

void Collisions::detect(Span span, Reading how, const ClockLine& signal, const Objects& objects) {
  span = span.within(unblanked).within({objects.extent().from & ~1, objects.extent().to});
  withReading(how, [&]<Reading How>() {
    auto met = met_;
    for (int clock = span.from; clock < span.to; clock += laneCount) {
      const Lanes inSpan = firstLanes(std::min(span.to - clock, laneCount));
      const Lanes present = loadLanes(&objects.line()[clock]) & inSpan;
      const auto players = std::bit_cast<Lanes>(std::bit_cast<LanePairs>(present & 0x0F) << 4);
      const Lanes others = players | solidPlayfields<How>(signal, clock);
#pragma GCC unroll 8
      for (int index = 0; index < Objects::count; ++index) {
        met[index] |= others & hasBits(present, 1 << index);
      }
    }
    met_ = met;
  });
}

uint8_t Collisions::read(int reg) const {
  // Missiles with playfields, players with playfields, missiles with players, players with players.
  const int index = (reg % 8) ^ Objects::firstMissile;
  uint8_t met = 0;
  for (int lane = 0; lane < laneCount; ++lane) {
    met |= met_[index][lane];
  }
  return reg < 8 ? met & 0x0F : met >> 4 & ~(1 << index);
}

}  // namespace sizelab::atari
