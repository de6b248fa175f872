#include "analysis/reliance.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sizelab::analysis {
namespace {

using cpu::Access;
using cpu::Effects;

constexpr uint64_t bitAt(int index) { return uint64_t{1} << index; }

void forEachBit(uint64_t bits, auto action) {
  for (; bits != 0; bits &= bits - 1) {
    action(std::countr_zero(bits));
  }
}

}  // namespace

RelianceTracker::RelianceTracker(const Program& program, const Emulator& machine)
    : machine_(machine), stack_(machine.processor().stackRegisters()) {
  const cpu::Processor& processor = machine.processor();
  romsBase_ = processor.named("IYH") | processor.named("IYL");
  keptByRom_ = stack_ | romsBase_ | processor.named("I") | processor.named("decimal");
  inherit(std::nullopt, ~stack_);
  atEntry_ = ~(~Origins() << sources_.size());
  for (const Segment& segment : program.segments) {
    for (int address = segment.address; address < segment.end(); ++address) {
      known_.set(address);
    }
  }
}

void RelianceTracker::inherit(std::optional<uint16_t> routine, cpu::RegisterSet registers) {
  registers &= bitAt(static_cast<int>(machine_.processor().registers().size())) - 1;
  const cpu::RegisterSet inheritedAlready = registers_.inherited;
  registers_.inherited |= registers;
  // A routine's sources stand together, in the order of their registers.
  size_t index = std::ranges::find(sources_, routine, &Inheritance::routine) - sources_.begin();
  forEachBit(registers, [&](int reg) {
    if (index == sources_.size()) sources_.push_back({routine, reg});
    // A value from the program's entry may have come through the routine.
    registers_.of[reg] &= (inheritedAlready & bitAt(reg)) != 0 ? atEntry_ : Origins();
    registers_.of[reg].set(std::min(index++, Origins().size() - 1));
  });
}

void RelianceTracker::add(const Step& step) {
  enter(step);
  entered_ = false;
  if (!step.inRom) lastInRam_ = step.address();
  const Level& level = levels_.back();
  // The ROM's own interrupt handler hands every register back.
  if (!step.inRom || level.routine) followValues(step);
  if (!step.inRom) followStackPointer(step);
  noteMemory(step);
}

cpu::RegisterSet RelianceTracker::untouchedHeirs(
    const std::function<bool(const Inheritance&)>& harmless) const {
  Origins risky;
  for (size_t index = 0; index < sources_.size(); ++index) {
    if (!harmless(sources_[index])) risky.set(std::min(index, risky.size() - 1));
  }
  cpu::RegisterSet heirs = 0;
  forEachBit(registers_.inherited, [&](int reg) {
    if ((registers_.of[reg] & risky & ~reliedOn_).any()) heirs |= bitAt(reg);
  });
  return heirs;
}

/// Any stack will do for calls, so only a look at the pointer itself counts.
void RelianceTracker::followStackPointer(const Step& step) {
  const Effects& effects = *step.effects;
  if (!stackIsInherited_) return;
  if ((effects.reads & stack_) == 0) {
    stackIsInherited_ = (effects.writes & stack_) == 0;
  } else if (!effects.accessesData && (effects.writes & ~stack_) != 0) {
    forEachBit(stack_, [&](int reg) {
      reliance_.registers.emplace(Inheritance{{}, reg}, step.address());
    });
  }
}

void RelianceTracker::enter(const Step& step) {
  if (std::exchange(entered_, true)) return;
  while (std::ssize(levels_) > std::max(1, step.interruptDepth + (step.entersInterrupt ? 0 : 1))) {
    const Level& ended = levels_.back();
    if (ended.inRom && ended.savedByRom) registers_ = *ended.savedByRom;
    levels_.pop_back();
  }
  if (step.entersInterrupt) {
    Level& handler = levels_.emplace_back(Level{.inRom = step.inRom});
    if (step.inRom) handler.savedByRom = registers_;
  }
  Level& level = levels_.back();
  if (level.inRom == step.inRom) return;
  level.inRom = step.inRom;
  if (level.routine) inherit(level.routine, ~keptByRom_);
  level.routine = step.inRom ? std::optional(step.address()) : std::nullopt;
}

void RelianceTracker::followValues(const Step& step) {
  const Effects& effects = *step.effects;
  const int accesses = std::min(step.accesses.size(), Effects::mostAccesses);
  const bool usesStack = (effects.reads & stack_) != 0 && accesses > 0;
  // That the ROM needs its own IY is no reliance of the program's.
  const cpu::RegisterSet followed =
      effects.reads & registers_.inherited & ~(step.inRom ? romsBase_ : 0);
  if (followed == 0 && (!usesStack || stacked_.empty())) {
    registers_.inherited &= ~effects.writes;
    return;
  }

  uint64_t reached = 0;
  thread_local std::array<Origins, 64> outputs;
  const auto spread = [&](int input, const Origins& origins) {
    forEachBit(effects.influence[input], [&](int output) {
      outputs[output] = (reached & bitAt(output)) != 0 ? outputs[output] | origins : origins;
      reached |= bitAt(output);
    });
  };
  forEachBit(followed, [&](int reg) {
    // What has been relied on once has no more to tell, and need not be followed again.
    if ((registers_.of[reg] & ~reliedOn_).none()) {
      registers_.inherited &= ~bitAt(reg);
    } else {
      spread(reg, registers_.of[reg]);
    }
  });
  for (int index = 0; usesStack && index < accesses; ++index) {
    const auto found = stacked_.find(step.accesses[index].address);
    if (found == stacked_.end()) continue;
    if (step.accesses[index].kind == Access::Kind::Read)
      spread(Effects::firstAccess + index, found->second);
    if (step.accesses[index].kind == Access::Kind::Write) stacked_.erase(found);
  }

  registers_.inherited &= ~effects.writes;
  forEachBit(reached, [&](int output) {
    const int access = output - Effects::firstAccess;
    if (access < 0) {
      registers_.of[output] = outputs[output];
      registers_.inherited |= bitAt(output);
    } else if (usesStack && access < accesses) {
      stacked_[step.accesses[access].address] = outputs[output];
    } else {
      rely(outputs[output]);
    }
  });
}

void RelianceTracker::rely(const Origins& origins) {
  const Origins fresh = origins & ~reliedOn_;
  if (fresh.none()) return;
  reliedOn_ |= fresh;
  for (size_t index = 0; index < sources_.size(); ++index) {
    if (fresh[std::min(index, fresh.size() - 1)])
      reliance_.registers.emplace(sources_[index], lastInRam_);
  }
}

void RelianceTracker::noteMemory(const Step& step) {
  const bool usesStack = (step.effects->reads & stack_) != 0;
  for (const Access& access : step.accesses) {
    // What the ROM stores is its own affair, unless it is a return address or a saved register.
    if (access.kind == Access::Kind::Write && (!step.inRom || usesStack))
      known_.set(access.address);
    if (access.kind != Access::Kind::Read || step.inRom || known_[access.address]) continue;
    const bool unwinds =
        usesStack && (step.interruptDepth > 0 || step.form->flow == cpu::Flow::Return);
    if (unwinds || machine_.regionOf(access.address) != Region::Ram) continue;
    reliance_.memory.emplace(access.address, step.address());
    known_.set(access.address);
  }
}

}  // namespace sizelab::analysis
