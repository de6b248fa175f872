#include "machine/spectrum/ay.hpp"

#include <limits>

#include "support/bytes.hpp"

namespace sizelab::spectrum {
namespace {

enum Register { NoisePeriod = 6, Mixer, Volume, EnvelopePeriod = 11, EnvelopeShape = 13 };

/// The chip runs at half the processor's clock and counts every eighth cycle of its own.
constexpr int cyclesPerTick = 16;

/// Tones up to this period lie above 22 kHz, and are heard as their mean.
constexpr int longestUltrasonicPeriod = 5;

/// The converter's output, after Matthew Westcott's measurements. Three channels and the beeper
/// stay within full scale.
constexpr std::array<int, 16> outputLevels{0,    96,   144,  204,  296,  432,  592,  958,
                                           1184, 1852, 2468, 3150, 3992, 4812, 5938, 7000};

/// After its first ramp of 16 steps, every envelope repeats within 32.
constexpr int envelopeLoopStart = 16;
constexpr int envelopeSteps = 48;

constexpr bool envelopeHolds(int shape) { return (shape & 8) == 0 || (shape & 1) != 0; }

constexpr auto envelopeLevels = [] {
  std::array<std::array<int, envelopeSteps>, 16> levels{};
  for (int shape = 0; shape < 16; ++shape) {
    const bool continues = (shape & 8) != 0;
    const bool attacks = (shape & 4) != 0;
    const bool alternates = (shape & 2) != 0;
    for (int step = 0; step < envelopeSteps; ++step) {
      const bool rises = attacks != (alternates && step / 16 == 1);
      const bool held = step >= envelopeLoopStart && envelopeHolds(shape);
      const int ramp = rises ? step % 16 : 15 - step % 16;
      const int rest = continues && attacks != alternates ? 15 : 0;
      levels[shape][step] = outputLevels[held ? rest : ramp];
    }
  }
  return levels;
}();

constexpr int envelopeAfter(int step, int steps) {
  step += steps;
  return step < envelopeSteps ? step : envelopeLoopStart + (step - envelopeLoopStart) % 32;
}

/// A 17-bit shift register fed from bits 0 and 3, so up to 14 steps can be taken at once.
constexpr int mostNoiseSteps = 14;
constexpr uint32_t noiseAfter(uint32_t bits, int steps) {
  const uint32_t fed = (bits ^ bits >> 3) & ((1U << steps) - 1);
  return bits >> steps | fed << (17 - steps);
}

}  // namespace

int Ay::Divider::advance(int ticks) {
  const int beyond = ticks - ticksToNext();
  if (beyond < 0) {
    count += ticks;
    return 0;
  }
  count = beyond % period;
  return 1 + beyond / period;
}

Ay::Ay(const std::array<uint8_t, 16>& registers) {
  for (int reg = 0; reg < soundRegisterCount; ++reg) {
    write(reg, registers[reg]);
  }
}

void Ay::write(uint8_t reg, uint8_t value) {
  registers_[reg] = value & ayMasks[reg];
  const auto periodAt = [&](int first) { return std::max<int>(1, wordAt(registers_, first)); };
  if (reg < NoisePeriod) tones_[reg / 2].period = periodAt(reg & ~1);
  noise_.period = 2 * std::max<int>(1, registers_[NoisePeriod]);
  envelope_.period = 2 * periodAt(EnvelopePeriod);
  if (reg == EnvelopeShape) envelopeStep_ = envelope_.count = 0;
}

void Ay::playFrame(std::span<const SoundWrite> writes, Cycles length, uint8_t muted,
                   StepSynth& synth) {
  muted_ = muted;
  for (const SoundWrite& each : writes) {
    const bool changesNothing = registers_[each.reg] == (each.value & ayMasks[each.reg]);
    if (changesNothing && each.reg != EnvelopeShape) continue;
    play(each.cycle, synth);
    write(each.reg, each.value);
  }
  // Rounding up keeps the next frame's first tick from lying before its start.
  play(static_cast<int32_t>(length.count) + cyclesPerTick - 1, synth);
  cycle_ -= static_cast<int32_t>(length.count);
}

void Ay::skipFrame(std::span<const SoundWrite> writes) {
  for (const SoundWrite& each : writes) {
    write(each.reg, each.value);
  }
  levels_ = {};
}

void Ay::play(int32_t untilCycle, StepSynth& synth) {
  const int ticks = (untilCycle - cycle_) / cyclesPerTick;
  if (ticks <= 0) return;
  for (int channel = 0; channel < 3; ++channel) {
    playChannel(channel, ticks, synth);
  }
  advance(ticks);
}

void Ay::playChannel(int channel, int ticks, StepSynth& synth) {
  constexpr int never = std::numeric_limits<int>::max();
  const uint8_t volume = (muted_ >> channel & 1) != 0 ? 0 : registers_[Volume + channel];
  const uint8_t shape = registers_[EnvelopeShape];
  const bool enveloped = volume >= 16;
  const bool envelopeMoves =
      enveloped && (envelopeStep_ < envelopeLoopStart || !envelopeHolds(shape));
  int amplitude = enveloped ? envelopeLevels[shape][envelopeStep_] : outputLevels[volume];
  const bool audible = envelopeMoves || amplitude != 0;
  if (!audible && levels_[channel] == 0) return;
  const bool toneOn = audible && (registers_[Mixer] >> channel & 1) == 0;
  const bool noiseOn = audible && (registers_[Mixer] >> channel & 8) == 0;
  const int tonePeriod = tones_[channel].period;
  const int halving = toneOn && tonePeriod <= longestUltrasonicPeriod ? 1 : 0;
  const bool toneMoves = toneOn && halving == 0;

  int nextTone = toneMoves ? tones_[channel].ticksToNext() : never;
  int nextNoise = noiseOn ? noise_.ticksToNext() : never;
  int nextEnvelope = envelopeMoves ? envelope_.ticksToNext() : never;
  unsigned tone = toneMoves ? toneOutputs_[channel] : 1;
  uint32_t noise = noiseOn ? noiseBits_ : 1;
  int step = envelopeStep_;
  int level = levels_[channel];
  for (int tick = 0; tick < ticks; tick = std::min({nextTone, nextNoise, nextEnvelope})) {
    if (tick == nextTone) {
      tone ^= 1;
      nextTone += tonePeriod;
    }
    if (tick == nextNoise) {
      noise = noiseAfter(noise, 1);
      nextNoise += noise_.period;
    }
    if (tick == nextEnvelope) {
      step = envelopeAfter(step, 1);
      amplitude = envelopeLevels[shape][step];
      nextEnvelope += envelope_.period;
    }
    // Adding a step of zero is cheaper than guessing at noise.
    const int now = (amplitude >> halving) * static_cast<int>(tone & noise & 1);
    synth.addStep(cycle_ + tick * cyclesPerTick, now - level);
    level = now;
  }
  levels_[channel] = level;
}

void Ay::advance(int ticks) {
  for (int channel = 0; channel < 3; ++channel) {
    toneOutputs_[channel] ^= tones_[channel].advance(ticks) & 1;
  }
  int noiseSteps = noise_.advance(ticks);
  for (; noiseSteps > mostNoiseSteps; noiseSteps -= mostNoiseSteps) {
    noiseBits_ = noiseAfter(noiseBits_, mostNoiseSteps);
  }
  noiseBits_ = noiseAfter(noiseBits_, noiseSteps);
  envelopeStep_ = envelopeAfter(envelopeStep_, envelope_.advance(ticks));
  cycle_ += ticks * cyclesPerTick;
}

}  // namespace sizelab::spectrum
