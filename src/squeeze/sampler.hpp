#pragma once

#include <array>
#include <vector>

#include "analysis/walk.hpp"

namespace sizelab::squeeze {

/// One step of a run.
struct Moment {
  cpu::State before;
  cpu::Accesses accesses;
  int item = -1;
};

/// A few dozen steps in a row, of the main program or of a handler.
using Episode = std::vector<Moment>;

/// One execution of an item, with the steps around it.
struct Sample {
  std::span<const Moment> episode;
  size_t index = 0;

  const cpu::State& before() const { return episode[index].before; }
};

/// Keeps those stretches of a run that show the items in all their moods: the first executions,
/// later ones at growing distances, and each one at which some bit is as it never was there.
class Sampler {
 public:
  Sampler(size_t itemCount, const cpu::Processor& processor);

  /// `item` is the step's, or -1.
  void add(const analysis::Step& step, int item);
  std::vector<Episode> finish();
  /// When some bit last was as it had never been at an item.
  Frames lastNovelty() const { return lastNovelty_; }

 private:
  static constexpr size_t stepsBefore = 16;

  struct Seen {
    cpu::StateWords ones{};
    cpu::StateWords zeros{};
    int64_t count = 0;
    int64_t nextDue = 0;
  };

  struct Thread {
    std::array<Moment, stepsBefore> recent;
    size_t recentCount = 0;
    Episode open;
    int stepsLeft = 0;
  };

  bool isWanted(const analysis::Step& step, Seen& seen);
  void close(Thread& thread);

  cpu::StateWords registerBits_;
  std::vector<Seen> seen_;
  std::array<Thread, 2> threads_;
  std::vector<Episode> episodes_;
  Frames lastNovelty_;
};

/// For each item, its executions within the episodes.
std::vector<std::vector<Sample>> samplesIn(std::span<const Episode> episodes, size_t itemCount);

}  // namespace sizelab::squeeze
