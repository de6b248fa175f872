#include "music/audible.hpp"

#include <fmt/format.h>

#include <functional>

namespace sizelab::music {
namespace {

using dumps::envelopeShape;
using dumps::pokeyRegisterCount;
using dumps::shapeNotWritten;

Registers heardOnAy(const Registers& registers) {
  Registers heard{};
  for (int channel = 0; channel < ay::channelCount; ++channel) {
    const uint8_t volume = registers[ay::firstVolume + channel] & 0x1F;
    heard[ay::firstVolume + channel] = (volume & ay::useEnvelope) != 0 ? ay::useEnvelope : 0x1F;
    if (volume == 0) {
      continue;
    }
    const uint8_t toneOff = 1 << channel;
    const uint8_t noiseOff = 8 << channel;
    heard[ay::mixer] |= toneOff | noiseOff;
    if ((registers[ay::mixer] & toneOff) == 0) {
      heard[2 * channel] = 0xFF;
      heard[2 * channel + 1] = 0x0F;
    }
    if ((registers[ay::mixer] & noiseOff) == 0) {
      heard[ay::noisePeriod] = 0x1F;
    }
  }
  return heard;
}

void hearPokey(const uint8_t* registers, uint8_t* heard) {
  using namespace pokey;
  const uint8_t control = registers[audctl];

  // A joined pair counts as one, on the clock of its first channel.
  const auto hearCounter = [&](int channel) {
    const bool isJoined = (control & joined[channel]) != 0;
    const int clocked = isJoined ? channel & 2 : channel;
    heard[2 * channel] = heard[2 * clocked] = 0xFF;
    heard[2 * (isJoined ? channel | 1 : channel)] = 0xFF;
    heard[audctl] |= joined[channel] | fastClock[clocked];
    if ((control & fastClock[clocked]) == 0) {
      heard[audctl] |= slowClock;
    }
  };

  for (int channel = 0; channel < pokey::channelCount; ++channel) {
    const uint8_t shape = registers[2 * channel + 1];
    uint8_t& heardOfShape = heard[2 * channel + 1];
    if ((shape & 0x0F) == 0 || (shape & volumeOnly) != 0) {
      heardOfShape = (shape & 0x0F) == 0 ? 0x0F : 0x1F;
      continue;
    }
    // Bit 5 chooses a plain tone; only without it does bit 6 choose between the polynomials.
    heardOfShape = (shape & 0x20) != 0 ? 0xBF : 0xFF;
    if ((shape & 0x60) == 0) {
      heard[audctl] |= ninePoly;
    }
    hearCounter(channel);
    heard[audctl] |= highPass[channel];
    if ((control & highPass[channel]) != 0) {
      hearCounter(channel + 2);
    }
  }
}

Registers heardOnPokeys(const Registers& registers) {
  Registers heard{};
  for (const int first : {0, pokeyRegisterCount}) {
    hearPokey(&registers[first], &heard[first]);
  }
  return heard;
}

bool usesEnvelope(const Registers& registers) {
  const uint8_t* volumes = &registers[ay::firstVolume];
  return ((volumes[0] | volumes[1] | volumes[2]) & ay::useEnvelope) != 0;
}

void hearEnvelope(std::span<const Registers> frames, int loopStart, std::vector<Registers>& heard) {
  bool awaited = false;
  // The first pass learns whether the loop listens to the envelope that the last frame leaves.
  for (const int first : {loopStart, 0}) {
    for (int frame = std::ssize(frames) - 1; frame >= first; --frame) {
      const bool restarts = frames[frame][envelopeShape] != shapeNotWritten;
      awaited = awaited || usesEnvelope(frames[frame]);
      if (awaited) {
        heard[frame][ay::envelopePeriod] = heard[frame][ay::envelopePeriod + 1] = 0xFF;
        heard[frame][envelopeShape] = restarts ? 0x8F : 0x80;
      }
      awaited = awaited && !restarts;
    }
  }
}

/// POKEY takes a new period only when the old one has run out. A slow clock or a long 16-bit
/// period during a rest would make the next note late, so these count even then.
void hearPokeyRests(std::span<const Registers> frames, std::vector<Registers>& heard) {
  constexpr uint8_t clocksAndJoins = 0x79;
  Registers ever{};
  for (const Registers& bits : heard) {
    std::ranges::transform(ever, bits, ever.begin(), std::bit_or());
  }
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    for (const int first : {0, pokeyRegisterCount}) {
      const int control = first + pokey::audctl;
      heard[frame][control] |= ever[control] & clocksAndJoins;
      for (const int channel : {1, 3}) {
        const int highPeriod = first + 2 * channel;
        if ((frames[frame][control] & pokey::joined[channel]) != 0) {
          heard[frame][highPeriod] |= ever[highPeriod];
        }
      }
    }
  }
}

}  // namespace

int pitchRegister(Chip chip, int channel) {
  return 2 * channel + (chip == Chip::Pokey ? channel / pokey::channelCount : 0);
}

int volumeRegister(Chip chip, int channel) {
  return chip == Chip::Ay ? ay::firstVolume + channel : pitchRegister(chip, channel) + 1;
}

uint8_t volumeBits(Chip chip) { return chip == Chip::Ay ? 0x1F : 0x0F; }

std::string channelName(Chip chip, int channel) {
  return {static_cast<char>((chip == Chip::Ay ? 'A' : '1') + channel)};
}

std::string registerName(Chip chip, int reg) {
  if (chip == Chip::Ay) {
    return fmt::format("R{}", reg);
  }
  const int own = reg % pokeyRegisterCount;
  const std::string name =
      own == pokey::audctl ? "AUDCTL" : fmt::format("AUD{}{}", "FC"[own % 2], own / 2 + 1);
  return reg == own ? name : "right " + name;
}

std::vector<Sound> listen(Chip chip, std::span<const Registers> frames, int loopStart) {
  std::vector<Registers> heard(frames.size());
  std::ranges::transform(frames, heard.begin(), chip == Chip::Ay ? heardOnAy : heardOnPokeys);
  chip == Chip::Ay ? hearEnvelope(frames, loopStart, heard) : hearPokeyRests(frames, heard);

  std::vector<Sound> sounds(frames.size());
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    std::ranges::transform(frames[frame], heard[frame], sounds[frame].begin(), codec::Sample::of);
  }
  return sounds;
}

int channelCount(Chip chip, bool stereo) {
  return chip == Chip::Ay ? ay::channelCount : (stereo ? 2 : 1) * pokey::channelCount;
}

bool isSilent(Chip chip, const Registers& registers) {
  for (int channel = 0; channel < channelCount(chip, true); ++channel) {
    if ((registers[volumeRegister(chip, channel)] & volumeBits(chip)) != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace sizelab::music
