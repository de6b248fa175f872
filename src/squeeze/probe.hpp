#pragma once

#include <array>
#include <memory>
#include <vector>

#include "show/streams.hpp"
#include "squeeze/study.hpp"

namespace sizelab::squeeze {

/// Pokes new instructions over the old at a checkpoint, padded so that nothing moves. Then it
/// compares the changes that follow with the original's, and stops at the first that differs.
class Probe {
 public:
  struct Result {
    bool passed = false;
    int64_t matched = 0;  ///< How many changes were right.
  };

  void aim(const Study& study, const std::shared_ptr<const Emulator>& checkpoint);

  /// `effort` is the part of the whole test to run.
  Result test(std::span<const Replacement> replacements, double effort);

 private:
  /// The original's changes, as far as they have been needed.
  struct Baseline {
    std::unique_ptr<Emulator> machine;
    Cycles elapsed;
    std::array<std::vector<uint32_t>, show::allStreams.size()> changes;
    std::array<std::vector<Cycles>, show::allStreams.size()> times;
    Cycles firstChange;
    bool hasChanged = false;

    void runTo(Cycles end);
  };

  void startBaseline();
  bool patch(const Replacement& replacement);

  const Study* study_ = nullptr;
  std::shared_ptr<const Emulator> checkpoint_;
  std::unique_ptr<Emulator> start_;
  std::unique_ptr<Emulator> candidate_;
  Baseline baseline_;
  Cycles horizon_;
};

}  // namespace sizelab::squeeze
