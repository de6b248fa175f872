#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "squeeze/data_flow.hpp"
#include "squeeze/sampler.hpp"
#include "squeeze/usage.hpp"

namespace sizelab::squeeze {

/// What a run tells about a program.
struct Profile {
  std::vector<Usage> usages;  ///< One for each item.
  std::vector<Episode> episodes;
  std::bitset<addressSpaceSize> read;  ///< As data or as an opcode.
  std::bitset<addressSpaceSize> written;
  /// For each address, the step that last stored to it.
  std::vector<int64_t> lastWritten = std::vector<int64_t>(addressSpaceSize, -1);
  /// When an item last ran for the first time.
  Frames lastDiscovery;
  Frames lastNovelty;  ///< See `Sampler`.
};

class Profiler {
 public:
  Profiler(std::span<const Item> items, Emulator& machine);

  /// False if the step must be shown again, after `takeCheckpoint()` with the machine at rest.
  bool add(const analysis::Step& step, int item);
  void takeCheckpoint();

  Usage& usageOf(int item) { return profile_.usages[item]; }
  Profile finish();

 private:
  /// The last store to an address.
  struct Store {
    int64_t step = 0;
    int32_t item = -1;
    int32_t thread = 0;
  };

  /// The main program's steps are followed apart from the interrupt handlers'.
  struct Thread {
    int64_t steps = 0;
    int previous = -1;
  };

  bool attachCheckpoint(const analysis::Step& step, Usage& usage);
  void noteCourse(const analysis::Step& step, int item, Thread& thread);
  void noteAccesses(const analysis::Step& step, int item, int thread);
  void findGuards();

  std::span<const Item> items_;
  Emulator& machine_;
  Profile profile_;
  Sampler sampler_;
  DataFlow dataFlow_;
  std::array<Thread, 2> threads_;
  std::vector<Store> stores_;
  int64_t steps_ = 0;
  std::shared_ptr<const Emulator> checkpoint_;
  int64_t checkpointStep_ = 0;
  Frames frame_;
};

}  // namespace sizelab::squeeze
