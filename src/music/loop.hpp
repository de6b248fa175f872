#pragma once

#include "formats/dumps/dump.hpp"

namespace sizelab::music {

/// Where a tune lies in its dump: silence up to `first`, a lead-in up to `start`, then the loop.
struct Loop {
  enum class Evidence { Repeats, Stated, None };

  int first = 0;
  int start = 0;
  int frames = 0;
  Evidence evidence = Evidence::None;

  int end() const { return start + frames; }
  bool operator==(const Loop&) const = default;
};

/// Without repeats, or a loop that the dump states, the whole tune is the loop.
Loop findLoop(const dumps::Dump& dump);

}  // namespace sizelab::music
