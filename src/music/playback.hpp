#pragma once

#include "codec/bare_machine.hpp"
#include "music/player.hpp"

namespace sizelab::music {

/// The sound chip of a bare machine.
class ChipState {
 public:
  ChipState(Chip chip, const Registers& registers) : chip_(chip), registers_(registers) {}

  /// Takes one frame's writes, and returns the registers after them.
  Registers follow(std::span<const codec::ChipWrite> writes);

 private:
  Chip chip_;
  Registers registers_;
  int selected_ = 0;
};

struct Playback {
  std::vector<Registers> frames;  ///< The lead-in and one loop.
  Cycles initCycles;
  Cycles worstCycles;  ///< Of `music_play`.
};

/// Runs an assembled player through the lead-in and more than two loops. Throws Unsuited if a frame
/// sounds wrong, or if the player writes to memory that it has not declared.
Playback playThrough(const Player& player, const Program& program, const Tune& tune,
                     const Settings& settings);

}  // namespace sizelab::music
