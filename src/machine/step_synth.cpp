#include "machine/step_synth.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

#include "machine/machine.hpp"

namespace sizelab {

const StepSynth::Kernels StepSynth::kernels = makeKernels();

StepSynth::Kernels StepSynth::makeKernels() {
  constexpr double pi = std::numbers::pi;
  constexpr double cutOff = 0.76;  // Of half the sample rate: 18 kHz.
  // Rounded weights sum to exactly 1 and do not depend on the last bit of the maths library.
  constexpr double unit = 1 << 16;
  constexpr int phases = 1 << phaseBits;
  // The running sum of a windowed sinc is a band-limited step. A kernel is its slope by sample.
  constexpr int width = (taps - 1) * phases;
  std::array<double, (taps + 1) * phases> step{};
  for (int index = phases; index < std::ssize(step); ++index) {
    const double x = (index - phases - width / 2.0 + 0.5) / width;
    const double blackman = 0.42 + 0.5 * std::cos(2 * pi * x) + 0.08 * std::cos(4 * pi * x);
    const double sinc = std::sin(pi * cutOff * (taps - 1) * x) / x;
    step[index] = step[index - 1] + (x < 0.5 ? blackman * sinc : 0);
  }
  Kernels made{};
  for (int phase = 0; phase < phases; ++phase) {
    std::array<double, taps> weights{};
    for (int tap = 0; tap < taps; ++tap) {
      const int start = (tap + 1) * phases - 1 - phase;
      weights[tap] = std::round(unit * (step[start + phases] - step[start]) / step.back());
    }
    weights[taps / 2] += unit - std::accumulate(weights.begin(), weights.end(), 0.0);
    for (int lane = 0; lane < laneCount; ++lane) {
      for (int tap = 0; tap < taps; ++tap) {
        made[lane * phases + phase][(lane + tap) / laneCount][(lane + tap) % laneCount] =
            static_cast<float>(weights[tap] / unit);
      }
    }
  }
  return made;
}

StepSynth::StepSynth(int clockHertz)
    : samplesPerCycle_(((uint64_t{sampleRate} << fractionBits) + clockHertz / 2) / clockHertz) {}

int StepSynth::advance(Cycles length) {
  const uint64_t end = origin_ + length.count * samplesPerCycle_;
  origin_ = end & ((uint64_t{1} << fractionBits) - 1);
  return static_cast<int>(end >> fractionBits);
}

int StepSynth::endFrame(Cycles length, std::span<int16_t> out, int stride) {
  // The level leaks away as through the machines' coupling capacitors: a high pass at 15 Hz.
  constexpr float leak = 1 - 1.0F / 512;
  constexpr Lanes leaks{leak, leak * leak, leak * leak * leak, leak * leak * leak * leak};
  constexpr Lanes loudest = Lanes{} + 32767;
  constexpr Lanes none{};
  using Integers = int32_t __attribute__((vector_size(sizeof(Lanes))));

  const int count = advance(length);
  if (framesWithSlopes_ == 0 && level_ == 0 && stride == 1) {
    std::ranges::fill(out.first(count), 0);
    return count;
  }
  framesWithSlopes_ = std::max(0, framesWithSlopes_ - 1);
  Lanes levels = none + level_;
  for (int first = 0; first < count; first += laneCount) {
    // A running sum of four samples at once.
    Lanes sums = slopes_[first / laneCount];
    sums += __builtin_shufflevector(sums, none, 4, 0, 1, 2) * leaks[0];
    sums += __builtin_shufflevector(sums, none, 4, 5, 0, 1) * leaks[1];
    levels = sums + levels[laneCount - 1] * leaks;
    const Lanes floored = levels > -loudest ? levels : -loudest;
    const auto samples = __builtin_convertvector(floored < loudest ? floored : loudest, Integers);
#pragma GCC unroll 4
    for (int lane = 0; lane < laneCount; ++lane) {
      if (first + lane < count) out[(first + lane) * stride] = static_cast<int16_t>(samples[lane]);
    }
  }
  level_ = levels[(count + laneCount - 1) % laneCount];
  // Subnormal numbers are slow.
  if (std::abs(level_) < 0.01F) level_ = 0;

  decltype(slopes_) rest{};
  const size_t used = count * sizeof(float);
  std::memcpy(rest.data(), reinterpret_cast<const char*>(slopes_.data()) + used,
              sizeof(slopes_) - used);
  slopes_ = rest;
  return count;
}

void StepSynth::skipFrame(Cycles length) {
  advance(length);
  if (level_ != 0) slopes_ = {};
  level_ = 0;
}

}  // namespace sizelab
