#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "analysis/walk.hpp"
#include "squeeze/item.hpp"

namespace sizelab::squeeze {

/// One execution of an item.
struct Sample {
  cpu::State before;
  /// What it and the next few instructions read.
  std::vector<cpu::Access> reads;
};

/// What a run tells about an item.
struct Usage {
  int64_t count = 0;
  int64_t firstStep = 0;
  /// The machine shortly before it first ran.
  std::shared_ptr<const Emulator> checkpoint;
  std::vector<Sample> samples;
  /// Those whose values after it ever came to matter.
  cpu::RegisterSet liveAfter = 0;
  cpu::RegisterSet forbidden = 0;  ///< At its first run; see `FootprintTracker`.
  bool modified = false;           ///< It ran with other bytes than the source's.
  bool jumpedTo = false;           ///< It ran after something other than the item before it.
  bool fallenInto = false;
  bool wentOn = false;
  bool wentElsewhere = false;
  /// A conditional jump that has only ever gone one way, and so may wait for a key or a late event.
  bool isGuard = false;
  /// It computes something that a seldom tested guard depends on, such as a timer.
  bool feedsGuard = false;
};

class Profiler {
 public:
  Profiler(std::span<const Item> items, Emulator& machine);

  /// False if the step must be shown again, after `takeCheckpoint()` with the machine at rest.
  bool add(const analysis::Step& step);
  void takeCheckpoint();

  /// The item at an address, or -1.
  int itemAt(uint16_t address) const { return itemAt_[address]; }
  Usage& usageOf(int item) { return usages_[item]; }
  /// When an item last ran for the first time.
  Frames lastDiscovery() const { return lastDiscovery_; }

  std::vector<Usage> finish();

 private:
  struct Visit {
    uint16_t form;
    int16_t item;
    uint16_t address;  ///< Of its first data access.
  };

  struct OpenSample {
    int item;
    size_t slot;
    int stepsLeft;
  };

  /// The main program's steps are followed apart from the interrupt handlers'.
  struct Thread {
    std::vector<Visit> visits;
    int previous = -1;
  };

  void extendSamples(const analysis::Step& step);
  void noteExecution(const analysis::Step& step, int item);
  void findLiveRegisters(const Thread& thread);
  void findGuards();
  void findGuardFeeders(const Thread& thread, std::bitset<addressSpaceSize + 1>& neededMemory);

  std::span<const Item> items_;
  Emulator& machine_;
  std::vector<int16_t> itemAt_;
  std::vector<Usage> usages_;
  std::vector<bool> livenessKnown_;
  std::array<Thread, 2> threads_;
  std::vector<OpenSample> open_;
  int64_t steps_ = 0;
  std::shared_ptr<const Emulator> checkpoint_;
  int64_t checkpointStep_ = 0;
  Frames frame_;
  Frames lastDiscovery_;
  std::vector<const cpu::Effects*> effectsByForm_;
};

}  // namespace sizelab::squeeze
