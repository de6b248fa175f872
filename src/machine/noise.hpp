#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

namespace sizelab {

/// Both machines' sources of noise follow the clock, so any edit to a program changes them. With a
/// seed they follow the order of reading instead.
class Noise {
 public:
  /// Differences between one read and the next.
  using Steps = std::bitset<256>;

  /// R is a counter, and a loop that reads it sees a pattern. The steps given stay as they come.
  void replay(uint32_t seed, const Steps& regular = {}) {
    state_ = seed * 0x9E3779B9U | 1;
    regular_ = regular;
  }

  /// What the program gets, given what the machine would have returned.
  uint8_t read(uint8_t natural) {
    const uint8_t step = natural - lastNatural_;
    lastNatural_ = natural;
    const bool isFirst = reads_++ == 0;
    if (reads_ <= readsCounted) ++stepCounts_[step];
    if (state_ == 0) return natural;
    if (regular_[step] && !isFirst) return lastGiven_ += step;
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return lastGiven_ = state_ >> 24;
  }
  void noteWrite() { wasSet_ = true; }

  int64_t reads() const { return reads_; }
  /// A program that sets R counts with it.
  bool wasSet() const { return wasSet_; }

  /// Those that each make up a tenth of all so far.
  Steps regularSteps() const {
    constexpr int fewest = 12;
    Steps steps;
    for (size_t step = 0; step < steps.size(); ++step) {
      const int count = stepCounts_[step];
      steps[step] = count >= fewest && 10 * count >= std::min(reads_, readsCounted);
    }
    return steps;
  }

 private:
  static constexpr int64_t readsCounted = UINT16_MAX;

  uint32_t state_ = 0;
  int64_t reads_ = 0;
  Steps regular_;
  std::array<uint16_t, 256> stepCounts_{};
  uint8_t lastNatural_ = 0;
  uint8_t lastGiven_ = 0;
  bool wasSet_ = false;
};

}  // namespace sizelab
