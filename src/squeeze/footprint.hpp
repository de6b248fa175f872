#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/reliance.hpp"

namespace sizelab::squeeze {

struct Decision {
  uint64_t inputs = 0;
  Frames frame;
};

/// What a run leans on or disturbs without its showing. An edit may not add to it, because the
/// party's machine may differ there.
struct Footprint {
  analysis::Reliance reliance;
  /// Where the program ends, apart from segments that set the system's variables or the hardware.
  int programEnd = 0;
  std::bitset<addressSpaceSize> systemWrites;
  /// What an unused register reads as differs between machines.
  std::bitset<addressSpaceSize> hardwareReads;
  /// The Atari's OS dims the colours nine minutes after ATRACT was last cleared. These are the
  /// values stored there, each with the frame in which it first was.
  std::map<uint8_t, Frames> attractValues;
  /// How often the ROM's own handler took an interrupt.
  int romInterrupts = 0;
  /// By the line of each conditional jump: the values that decided its first executions. Where a
  /// jump has only ever gone one way, they stand in for the event that the run did not reach.
  std::map<int, std::vector<Decision>> decisions;
};

class FootprintTracker {
 public:
  FootprintTracker(const Program& program, const Emulator& machine);

  void enter(const analysis::Step& step) { reliance_.enter(step); }
  /// `line` is that of the instruction's statement, or 0.
  void add(const analysis::Step& step, int line);
  Footprint footprint() const;

  /// Those that now hold values on which an edit may not come to rely.
  cpu::RegisterSet forbiddenRegisters() const;

 private:
  bool isOwn(uint16_t address) const;
  uint64_t inputsOf(const analysis::Step& step, cpu::RegisterSet registers) const;

  const Emulator& machine_;
  Platform platform_;
  std::span<const Segment> segments_;
  const cpu::Processor& processor_;
  cpu::RegisterSet flags_ = 0;
  analysis::RelianceTracker reliance_;
  Footprint footprint_;
  /// For each flag, a hash of the inputs of the instruction that set it.
  std::array<std::array<uint64_t, cpu::Effects::firstAccess>, 2> flagInputs_{};
};

/// Says what an edited program may rely on.
struct Licence {
  const cpu::Processor* processor = nullptr;
  Platform platform = Platform::Spectrum;
  bool substituteRom = false;
  Footprint original;
  RomUse romUse;
  std::vector<int> guardedLines;

  /// Of a run that has lasted so long.
  bool allows(const Footprint& footprint, Frames length) const;
  bool allows(const RomUse& use) const;

  /// In words, what `after` relies on and `before` does not.
  std::vector<std::string> assumptions(const Footprint& before, const Footprint& after) const;

 private:
  bool isKnown(const analysis::Inheritance& value) const;
};

}  // namespace sizelab::squeeze
