#pragma once

#include <functional>
#include <random>
#include <vector>

#include "squeeze/window.hpp"

namespace sizelab::squeeze {

struct Annealing {
  int64_t moves = 0;
  /// By how many cycles a passage may be quicker or slower than the original's, if that matters.
  std::optional<int> leeway;
  std::function<bool()> shouldStop;
  /// If set, it is shown the shorter sequences that come close, and may end the walk.
  std::function<bool(const Sequence&)> tryNearMiss;
  int64_t tried = 0;  ///< Counts the sequences that were run.
};

/// Walks at random from the window's code through sequences of about its size, right and slightly
/// wrong ones, and returns the shorter ones that meet the goal in every case, the best first.
std::vector<Sequence> anneal(const Window& window, Annealing& plan, std::mt19937& random);

/// One that does the same, with as much of the window's own code as a short walk can restore.
Sequence likestEquivalent(const Window& window, const Sequence& sequence, std::mt19937& random);

/// One of at most this size that does the same, in as nearly the window's own time as can be found.
Sequence bestTimedEquivalent(const Window& window, const Sequence& sequence, int room,
                             std::mt19937& random);

/// How much longer a sequence takes than the window's own code, on average.
double extraCycles(const Window& window, std::span<const Instruction> sequence);

}  // namespace sizelab::squeeze
