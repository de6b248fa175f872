#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/walk.hpp"
#include "program/program.hpp"

namespace sizelab::analysis {

/// A register's value that the program did not put there.
struct Inheritance {
  /// The ROM routine that left it, or nothing for its value at entry.
  std::optional<uint16_t> routine;
  int reg = 0;  ///< In `Processor::registers()`.

  auto operator<=>(const Inheritance&) const = default;
};

/// What a run depends on beyond its own bytes, each with the first instruction in RAM that does.
struct Reliance {
  /// Values that went on to decide a jump, an address or something stored.
  std::map<Inheritance, uint16_t> registers;
  /// RAM that was read without having been loaded or written by the program itself.
  std::map<uint16_t, uint16_t> memory;
};

/// Follows inherited values from register to register and over the stack, step by step.
class RelianceTracker {
 public:
  /// The machine stands at the program's first instruction.
  RelianceTracker(const Program& program, const Emulator& machine);

  /// Takes note of having come back from the ROM or an interrupt. `add` does this too.
  void enter(const Step& step);
  void add(const Step& step);
  const Reliance& reliance() const { return reliance_; }

  /// The registers that now hold inherited values which the run has not relied on so far, other
  /// than those that are `harmless`.
  cpu::RegisterSet untouchedHeirs(const std::function<bool(const Inheritance&)>& harmless) const;

 private:
  /// A bit for each of `sources_`. Any beyond the last share its bit.
  using Origins = std::bitset<512>;

  struct RegisterOrigins {
    cpu::RegisterSet inherited = 0;  ///< The others' entries mean nothing.
    std::array<Origins, cpu::Effects::firstAccess> of;
  };

  /// The main program, or an interrupt handler.
  struct Level {
    bool inRom = false;
    std::optional<uint16_t> routine;
    std::optional<RegisterOrigins> savedByRom;
  };

  void inherit(std::optional<uint16_t> routine, cpu::RegisterSet registers);
  void followValues(const Step& step);
  void followStackPointer(const Step& step);
  void noteMemory(const Step& step);
  void rely(const Origins& origins);

  const Emulator& machine_;
  cpu::RegisterSet stack_;
  cpu::RegisterSet romsBase_;
  cpu::RegisterSet keptByRom_;
  std::vector<Level> levels_{1};
  std::vector<Inheritance> sources_;
  RegisterOrigins registers_;
  std::unordered_map<uint16_t, Origins> stacked_;
  Origins atEntry_;
  Origins reliedOn_;
  std::bitset<addressSpaceSize> known_;
  bool entered_ = false;
  bool stackIsInherited_ = true;
  uint16_t lastInRam_ = 0;
  Reliance reliance_;
};

}  // namespace sizelab::analysis
