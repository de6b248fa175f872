#include "music/voice.hpp"

#include <cmath>

namespace sizelab::music {
namespace {

Voice ayVoice(const Registers& registers, int channel) {
  constexpr int envelopeVolume = 13;
  const uint8_t volume = registers[ay::firstVolume + channel];
  Voice voice{.usesEnvelope = (volume & ay::useEnvelope) != 0,
              .fineRegister = 2 * channel,
              .timbre = registers[ay::mixer] >> channel & 9};
  voice.volume = voice.usesEnvelope ? envelopeVolume : volume & 0x0F;
  if ((voice.timbre & 1) == 0) {
    voice.period = std::max(1, wordAt(registers, voice.fineRegister) & 0xFFF);
  }
  return voice;
}

Voice pokeyVoice(const Registers& registers, int channel) {
  const int own = channel % pokey::channelCount;
  const int pitch = pitchRegister(Chip::Pokey, channel);
  const uint8_t control = registers[pokey::controlOf(channel)];
  const uint8_t shape = registers[pitch + 1];
  const bool isHighHalf = own % 2 == 1 && (control & pokey::joined[own]) != 0;
  Voice voice{.volume = shape & 0x0F,
              .fineRegister = isHighHalf ? pitch - 2 : pitch,
              .timbre = shape & ((shape & 0x20) != 0 ? 0xB0 : 0xF0)};
  if ((shape & pokey::volumeOnly) == 0) {
    voice.period = 1 + registers[voice.fineRegister] + (isHighHalf ? 0x100 * registers[pitch] : 0);
    voice.isFiltered = voice.volume > 0 && (control & pokey::highPass[own]) != 0;
  }
  return voice;
}

}  // namespace

Voice voiceOf(Chip chip, const Registers& registers, int channel) {
  Voice voice = chip == Chip::Ay ? ayVoice(registers, channel) : pokeyVoice(registers, channel);
  if (voice.volume == 0) voice.period = 0;
  return voice;
}

double centsBetween(int period, int otherPeriod) {
  return std::abs(1200 * std::log2(static_cast<double>(period) / otherPeriod));
}

bool startsNote(const Voice& before, const Voice& now) {
  constexpr double widestVibrato = 45;
  return now.volume > before.volume || (now.volume > 0 && now.timbre != before.timbre) ||
         (now.period > 0 && before.period > 0 &&
          centsBetween(now.period, before.period) > widestVibrato);
}

double loudness(const Tune& tune, int channel) {
  double sum = 0;
  for (const Registers& registers : tune.frames) {
    const int volume = voiceOf(tune.chip, registers, channel).volume;
    // POKEY's steps are equal, and the AY's about 3 dB each.
    sum += tune.chip == Chip::Pokey || volume == 0 ? volume : std::exp2(volume / 2.0);
  }
  return sum;
}

}  // namespace sizelab::music
