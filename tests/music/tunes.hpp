#pragma once

#include <random>

#include "music/tune.hpp"

namespace sizelab::music {

/// Notes that fade, on the given channels, with changing timbres and a few AY envelopes. Its rows
/// are 8 frames long, and no stretch of them repeats.
inline std::vector<Registers> compose(Chip chip, int frames, unsigned seed,
                                      const std::vector<int>& channels = {0, 1}) {
  std::mt19937 random(seed);
  Registers registers = chip == Chip::Ay ? dumps::silentAy() : Registers{};
  std::vector<Registers> tune;
  for (int frame = 0; frame < frames; ++frame) {
    const int age = frame % 8;
    if (chip == Chip::Ay) registers[dumps::envelopeShape] = dumps::shapeNotWritten;
    for (const int channel : channels) {
      uint8_t& volume = registers[volumeRegister(chip, channel)];
      if (age > 0) {
        volume -= (volume & 0x0F) > 0 ? 1 : 0;
        continue;
      }
      registers[pitchRegister(chip, channel)] = random();
      volume = 5 + random() % 11;
      if (chip == Chip::Pokey) {
        volume |= random() % 4 == 0 ? 0x80 : 0xA0;
        continue;
      }
      registers[2 * channel + 1] = random() % 3;
      registers[ay::mixer] = random() % 4 == 0 ? 0x30 : 0x38;
      registers[ay::noisePeriod] = random() % 32;
      if (random() % 8 == 0) {
        volume = ay::useEnvelope;
        registers[ay::envelopePeriod] = random();
        registers[dumps::envelopeShape] = 8 + random() % 8;
      }
    }
    tune.push_back(registers);
  }
  return tune;
}

}  // namespace sizelab::music
