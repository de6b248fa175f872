#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "machine/time.hpp"

namespace sizelab {

/// Turns a signal that jumps between levels into band-limited samples, one frame at a time.
/// A step costs the same however long it lasts, so sound chips need only report their edges.
class StepSynth {
 public:
  /// More than any frame holds.
  static constexpr int mostSamples = 1024;

  explicit StepSynth(int clockHertz);

  /// The level changes by `delta` (full scale is 32,767) at a cycle of the current frame, or a
  /// few dozen past its end. Steps may come in any order.
  void addStep(int32_t cycle, int delta) {
    const uint64_t position = origin_ + cycle * samplesPerCycle_;
    const Kernel& kernel = kernels[(position >> (fractionBits - phaseBits)) % kernels.size()];
    Lanes* slopes = &slopes_[(position >> fractionBits) / laneCount];
    const auto scale = static_cast<float>(delta);
    framesWithSlopes_ = 2;
#pragma GCC unroll 8
    for (size_t index = 0; index < kernel.size(); ++index) {
      slopes[index] += kernel[index] * scale;
    }
  }

  /// Writes the frame's samples to every `stride`th place of `out`, and returns their number.
  int endFrame(Cycles length, std::span<int16_t> out, int stride = 1);

  /// Lets a frame pass unheard, so that later frames hold the samples that they would have held.
  void skipFrame(Cycles length);

 private:
  static constexpr int fractionBits = 32;
  static constexpr int phaseBits = 6;
  static constexpr int laneCount = 4;
  static constexpr int taps = 16;
  using Lanes = float __attribute__((vector_size(laneCount * sizeof(float))));
  /// Each kernel exists at every offset within a vector, so that all memory accesses are aligned.
  using Kernel = std::array<Lanes, taps / laneCount + 1>;
  using Kernels = std::array<Kernel, (laneCount << phaseBits)>;

  static Kernels makeKernels();
  int advance(Cycles length);

  static const Kernels kernels;

  uint64_t samplesPerCycle_;
  uint64_t origin_ = 0;
  float level_ = 0;
  int framesWithSlopes_ = 0;  ///< A step's slopes may reach into the next frame.
  std::array<Lanes, (mostSamples + 2 * taps) / laneCount> slopes_{};
};

}  // namespace sizelab
