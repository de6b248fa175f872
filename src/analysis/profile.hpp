#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/size.hpp"

namespace sizelab::analysis {

/// The most that a run did with a byte.
enum class Use : uint8_t {
  None,
  Hardware,  ///< The loader takes it, or the display reads its page.
  Read,
  Executed,
};

struct ByteProfile {
  uint16_t address = 0;
  uint8_t value = 0;
  Use use = Use::None;
  bool written = false;
  int line = -1;  ///< In `SizeBreakdown::lines`, if there is a source.
  Cycles cycles;  ///< Of the instruction that it belongs to.
};

struct LineProfile {
  int64_t runs = 0;
  Cycles cycles;  ///< With contention, DMA, waiting and the ROM routines that it calls.
  int unusedBytes = 0;
};

/// A part, a label, or one of "(ROM)", "(waiting)" and "(other)".
struct Activity {
  std::string name;
  std::vector<int64_t> cyclesByScanline;
};

/// Where a run's time goes, and which bytes it needs.
struct Profile {
  MachineSpecs specs;
  Frames length;
  std::vector<ByteProfile> bytes;  ///< Segment by segment.
  std::vector<LineProfile> lines;  ///< Matches `SizeBreakdown::lines`.
  std::vector<Activity> activities;
  std::optional<double> updatesPerSecond;  ///< At the end.
  Bytes lastPicture;

  Cycles total() const { return {length.count * specs.cyclesPerFrame.count}; }
};

/// Runs copies of a machine that stands at the program's first instruction.
Profile profile(const Program& program, const SizeBreakdown& sizes, const Emulator& machine,
                Frames length);

}  // namespace sizelab::analysis
