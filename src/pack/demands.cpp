#include "pack/demands.hpp"

#include <algorithm>

#include "analysis/reliance.hpp"

namespace sizelab::pack {
namespace {

/// Follows the stack that the program was given, for as long as the program keeps to it.
class StackWatcher {
 public:
  StackWatcher(const cpu::Processor& processor, Demands& demands)
      : processor_(processor), demands_(demands) {}

  void add(const analysis::Step& step) {
    const int depth = demands_.stackTop - processor_.stackTop(step.before);
    const bool onStack = (step.effects->reads & processor_.stackRegisters()) != 0 &&
                         depth > -callerStackSize && depth < deepest;
    if (onStack && step.accesses.size() > 0) {
      demands_.stackDepth = std::max(demands_.stackDepth, depth + 2);
      for (const uint16_t address : sinceStackUse_) {
        demands_.besideStack.set(address);
      }
      sinceStackUse_.clear();
    }
    for (const cpu::Access& access : step.accesses) {
      if (written_[access.address]) continue;
      if (access.kind == cpu::Access::Kind::Write) {
        written_.set(access.address);
        if (!onStack) sinceStackUse_.push_back(access.address);
      } else if (onStack && demands_.isCallersStack(access.address)) {
        demands_.readsStack = true;
      }
    }
  }

 private:
  /// Any further, and the program has moved the stack itself.
  static constexpr int deepest = 0x100;

  const cpu::Processor& processor_;
  Demands& demands_;
  AddressSet written_;
  std::vector<uint16_t> sinceStackUse_;
};

}  // namespace

std::optional<uint8_t> Demands::valueOf(std::string_view name) const {
  const auto found = std::ranges::find_if(registers, [&](const cpu::Register& each) {
    return each.name == name || each.whole == name;
  });
  return found == registers.end() ? std::nullopt : std::optional(entry.cells[found->cell]);
}

Demands demandsOf(const Program& program, const Emulator& atEntry) {
  constexpr Frames watched{500};
  const cpu::Processor& processor = atEntry.processor();
  Demands demands{.entry = atEntry.processorState()};
  demands.stackTop = processor.stackTop(demands.entry);

  const std::unique_ptr<Emulator> machine = atEntry.copy();
  analysis::RelianceTracker tracker(program, *machine);
  StackWatcher stack(processor, demands);
  analysis::Walker(*machine).walkTo(watched, [&](const analysis::Step& step) {
    tracker.add(step);
    stack.add(step);
    return true;
  });
  for (const auto& [inheritance, user] : tracker.reliance().registers) {
    if (!inheritance.routine) demands.registers.push_back(processor.registers()[inheritance.reg]);
  }
  for (const auto& [address, user] : tracker.reliance().memory) {
    if (!demands.readsStack || !demands.isCallersStack(address)) demands.needed.set(address);
  }
  return demands;
}

}  // namespace sizelab::pack
