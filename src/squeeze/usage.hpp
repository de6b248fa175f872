#pragma once

#include <memory>
#include <vector>

#include "squeeze/item.hpp"
#include "squeeze/sampler.hpp"

namespace sizelab::squeeze {

/// What a run tells about an item.
struct Usage {
  static constexpr int64_t forGood = INT64_MAX;

  int64_t count = 0;
  int64_t firstStep = 0;
  Frames firstFrame;
  /// The machine shortly before it first ran, and before it ran again some seconds later.
  std::shared_ptr<const Emulator> checkpoint;
  std::shared_ptr<const Emulator> laterCheckpoint;
  std::vector<Sample> samples;
  /// Those whose values before it, and after it, ever came to matter.
  cpu::RegisterSet liveBefore = 0;
  cpu::RegisterSet liveAfter = 0;
  cpu::RegisterSet forbidden = 0;  ///< At its first run; see `FootprintTracker`.
  /// The most steps after which something that it stored was still read.
  int64_t storeLife = 0;
  bool modified = false;  ///< It ran with other bytes than the source's.
  bool jumpedTo = false;  ///< It ran after something other than the item before it.
  bool fallenInto = false;
  bool wentOn = false;
  bool wentElsewhere = false;
  /// A conditional jump that has only ever gone one way, and so may wait for a key or a late event.
  bool isGuard = false;
  /// It computes something that a seldom tested guard depends on, such as a timer.
  bool feedsGuard = false;
};

}  // namespace sizelab::squeeze
