#pragma once

#include <functional>
#include <vector>

#include "machine/emulator.hpp"

namespace sizelab::analysis {

/// An instruction that is about to run.
struct Step {
  cpu::State before;
  cpu::Code code{};
  const cpu::Form* form = nullptr;
  const cpu::Effects* effects = nullptr;
  /// What it will read and write. Values from ports and hardware registers may turn out otherwise.
  cpu::Accesses accesses;
  Frames frame;
  Cycles cycle;  ///< Within the frame.
  bool inRom = false;
  int interruptDepth = 0;
  bool entersInterrupt = false;  ///< It is a handler's first.

  uint16_t address() const { return before.pc; }
};

/// Shows every instruction of a run to a visitor, at about a tenth of the machine's speed.
class Walker : private Tracer {
 public:
  /// Returning false stops the walk. The next one starts by showing the same step again.
  using Visitor = std::function<bool(const Step&)>;

  /// Frames count from the machine's present one.
  explicit Walker(Emulator& machine) : machine_(machine), processor_(machine.processor()) {}

  /// Whether it got to the start of that frame without being stopped.
  bool walkTo(Frames end, const Visitor& visit);
  Frames frame() const { return step_.frame; }

 private:
  bool instruction(const cpu::State& state, Cycles cycleInFrame) override;
  void interrupt(const cpu::State& state) override;

  Emulator& machine_;
  const cpu::Processor& processor_;
  const Visitor* visit_ = nullptr;
  Step step_;
  bool stopped_ = false;
  /// Where the stack stood before each interrupt that is still being handled.
  std::vector<uint16_t> interruptedStacks_;
};

}  // namespace sizelab::analysis
