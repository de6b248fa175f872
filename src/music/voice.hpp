#pragma once

#include "music/tune.hpp"

namespace sizelab::music {

/// One channel in one frame.
struct Voice {
  int volume = 0;  ///< 0 to 15; the AY's envelope counts as loud.
  bool usesEnvelope = false;
  bool isFiltered = false;
  /// In proportion to the tone's period, or 0 if no tone is heard.
  int period = 0;
  /// The register with the period's low byte.
  int fineRegister = 0;
  /// What else makes the sound: mixer or distortion bits.
  int timbre = 0;
};

Voice voiceOf(Chip chip, const Registers& registers, int channel);

double centsBetween(int period, int otherPeriod);

/// A rise in volume, another timbre, or a step in pitch beyond any vibrato.
bool startsNote(const Voice& before, const Voice& now);

/// The channel's amplitude, summed over the tune.
double loudness(const Tune& tune, int channel);

}  // namespace sizelab::music
