#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "machine/machine.hpp"
#include "machine/step_synth.hpp"

namespace sizelab::spectrum {

/// The bits that each AY-3-8912 register keeps.
inline constexpr std::array<uint8_t, 16> ayMasks{0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF,
                                                 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF};

/// The AY's tone, noise and envelope generators. They jump from one edge of the output to the
/// next, and those that nobody hears are not stepped at all.
class Ay {
 public:
  static constexpr int soundRegisterCount = 14;

  explicit Ay(const std::array<uint8_t, 16>& registers);

  void playFrame(std::span<const SoundWrite> writes, Cycles length, uint8_t muted,
                 StepSynth& synth);

  /// Takes the writes without making sound. The generators stand still.
  void skipFrame(std::span<const SoundWrite> writes);

 private:
  /// Counts ticks upwards, so a period that is lowered past the count ends at the next tick.
  struct Divider {
    int period = 1;
    int count = 0;

    int ticksToNext() const { return std::max(1, period - count); }
    /// Returns how many periods ended.
    int advance(int ticks);
  };

  void write(uint8_t reg, uint8_t value);
  void play(int32_t untilCycle, StepSynth& synth);
  void playChannel(int channel, int ticks, StepSynth& synth);
  void advance(int ticks);

  std::array<uint8_t, 16> registers_{};
  std::array<Divider, 3> tones_;
  std::array<unsigned, 3> toneOutputs_{};
  Divider noise_;
  uint32_t noiseBits_ = 1;
  Divider envelope_;
  int envelopeStep_ = 0;
  std::array<int, 3> levels_{};
  uint8_t muted_ = 0;
  int32_t cycle_ = 0;  ///< Of the last tick, within the frame.
};

}  // namespace sizelab::spectrum
