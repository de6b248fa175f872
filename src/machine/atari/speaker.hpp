#pragma once

#include "machine/atari/timers.hpp"
#include "machine/step_synth.hpp"

namespace sizelab::atari {

/// One side of the sound output.
struct Speaker {
  StepSynth synth;
  Clock frameStart = 0;
  int pokeyLevel = 0;
  uint8_t muted = 0;  ///< A bit for each channel.

  void addStep(Clock at, int delta) { synth.addStep(static_cast<int32_t>(at - frameStart), delta); }

  void setPokeyLevel(Clock at, int level) {
    if (level != pokeyLevel) addStep(at, level - pokeyLevel);
    pokeyLevel = level;
  }
};

}  // namespace sizelab::atari
