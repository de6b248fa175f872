#pragma once

#include "machine/atari/lanes.hpp"
#include "machine/atari/objects.hpp"

namespace sizelab::atari {

/// GTIA's sixty collision latches.
class Collisions {
 public:
  void detect(Span span, Reading how, const ClockLine& signal, const Objects& objects);
  void clear() { met_ = {}; }

  /// One of GTIA's first 16 registers.
  uint8_t read(int reg) const;

 private:
  /// For each object, the playfields (low bits) and players (high bits) that it met in any lane.
  std::array<Lanes, Objects::count> met_{};
};

}  // namespace sizelab::atari
