#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "squeeze/usage.hpp"

namespace sizelab::squeeze {

/// Logs a run's instructions, and then follows values backwards through them.
class DataFlow {
 public:
  explicit DataFlow(const cpu::Processor& processor);

  /// `item` is the step's, or -1, and `count` how often that has run.
  void add(const analysis::Step& step, int item, int64_t count);

  /// A register is live if it leads to a jump, an address, a store or a live register.
  void findLiveRegisters(std::span<Usage> usages) const;
  /// The guards must be known. `length` is the run's.
  void findGuardFeeders(std::span<Usage> usages, Frames length) const;

 private:
  struct Visit {
    uint16_t form;
    int16_t item;
    uint16_t address;  ///< Of its first data access.
  };

  /// The main program's, and the interrupt handlers'.
  struct Log {
    std::vector<Visit> visits;
    int64_t stepsLeft;
  };

  struct Needs {
    cpu::RegisterSet registers = 0;
    std::bitset<addressSpaceSize + 1> memory;
  };

  /// Whether the visit computes something that is needed, or any of `outputs`.
  bool feeds(const Visit& visit, uint64_t outputs, Needs& needs) const;

  cpu::RegisterSet stack_;
  std::vector<const cpu::Effects*> effectsByForm_;
  std::array<Log, 2> logs_;
};

}  // namespace sizelab::squeeze
