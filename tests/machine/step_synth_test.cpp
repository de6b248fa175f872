#include "machine/step_synth.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "machine/machine.hpp"
#include "testing/sound.hpp"

namespace sizelab {
namespace {

constexpr int clockHertz = 3'500'000;
constexpr Cycles frame{70'000};

/// One second of a square wave that swings by 10,000.
std::vector<int16_t> squareWave(int halfPeriod) {
  StepSynth synth(clockHertz);
  std::vector<int16_t> samples;
  int delta = 10'000;
  for (int cycle = 0; std::ssize(samples) < sampleRate - 1; cycle -= frame.count) {
    for (; cycle < frame.count; cycle += halfPeriod, delta = -delta) {
      synth.addStep(cycle, delta);
    }
    std::array<int16_t, StepSynth::mostSamples> out{};
    samples.insert(samples.end(), out.begin(), out.begin() + synth.endFrame(frame, out));
  }
  return samples;
}

TEST(StepSynth, KeepsHarmonicsAndDropsAliases) {
  const std::vector<int16_t> samples = squareWave(350);  // 5 kHz.
  EXPECT_NEAR(test::strengthAt(samples, 5'000), 6366, 60);
  // Sampled naively, the harmonics at 35 and 45 kHz would fold down with strengths over 700.
  EXPECT_LT(test::strengthAt(samples, 13'000), 20);
  EXPECT_LT(test::strengthAt(samples, 3'000), 20);
}

TEST(StepSynth, ASteadyLevelFadesToSilence) {
  const std::vector<int16_t> samples = squareWave(10 * clockHertz);
  EXPECT_GT(std::ranges::max(samples), 9'900);
  EXPECT_EQ(samples.back(), 0);
}

TEST(StepSynth, AStepAtTheEndOfASilentFrameSoundsInTheNext) {
  StepSynth synth(clockHertz);
  std::array<int16_t, StepSynth::mostSamples> out{};
  synth.addStep(static_cast<int32_t>(frame.count) + 80, 10'000);
  synth.endFrame(frame, out);
  synth.endFrame(frame, out);
  EXPECT_GT(out[20], 9'000);
}

TEST(StepSynth, ClipsRatherThanWraps) {
  StepSynth synth(clockHertz);
  synth.addStep(0, 50'000);
  std::array<int16_t, StepSynth::mostSamples> out{};
  synth.endFrame(frame, out);
  EXPECT_EQ(out[20], 32767);
}

}  // namespace
}  // namespace sizelab
