#pragma once

#include <optional>
#include <vector>

#include "analysis/walk.hpp"

namespace sizelab::analysis {

struct AddressRange {
  uint16_t first = 0;
  uint16_t last = 0;

  bool contains(uint16_t address) const { return address >= first && address <= last; }
};

struct TraceFilter {
  Frames from;
  Frames end;
  /// Only instructions here, if any are given.
  std::vector<AddressRange> places;
  /// Only instructions that write here, if given. Then the last ones are kept, not the first.
  std::optional<AddressRange> written;
  bool withRom = false;
  size_t most = 0;
};

struct TracedStep {
  Step step;
  /// Itself, or the instruction that called into the ROM. The ROM's interrupt handler has none.
  std::optional<uint16_t> origin;
};

struct Trace {
  std::vector<TracedStep> steps;
  bool hasMore = false;
};

/// Runs the machine, which stands at the program's first instruction.
Trace trace(Emulator& machine, const TraceFilter& filter);

}  // namespace sizelab::analysis
