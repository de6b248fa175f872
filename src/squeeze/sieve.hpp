#pragma once

#include <array>
#include <memory>
#include <vector>

#include "show/streams.hpp"
#include "squeeze/version.hpp"

namespace sizelab::squeeze {

/// The quick first test, which nearly every candidate fails. It pokes the new instructions over the
/// old, padded so that nothing moves, just before they first run. Then it compares the changes that
/// follow with the original's, and stops at the first that differs.
class Sieve {
 public:
  struct Result {
    bool passed = false;
    int64_t matched = 0;  ///< How many changes were right.
  };

  /// For replacements among these items.
  void aim(const Version& version, std::span<const int> items);

  /// `effort` is the part of the whole test to run.
  Result test(std::span<const Replacement> replacements, double effort = 1);

  int64_t testsRun() const { return testsRun_; }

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

  const Version* version_ = nullptr;
  std::shared_ptr<const Emulator> checkpoint_;
  std::unique_ptr<Emulator> start_;
  std::unique_ptr<Emulator> candidate_;
  Baseline baseline_;
  Cycles horizon_;
  uint8_t padding_ = 0;
  int64_t testsRun_ = 0;
};

}  // namespace sizelab::squeeze
