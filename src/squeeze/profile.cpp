#include "squeeze/profile.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <ranges>
#include <utility>

namespace sizelab::squeeze {
namespace {

constexpr size_t samplesPerItem = 12;
constexpr int stepsPerSample = 6;
constexpr size_t mostVisits = 4'000'000;
constexpr size_t mostCheckpoints = 200;
constexpr uint16_t handlerEntry = 0xFFFF;
constexpr cpu::RegisterSet allRegisters = (uint64_t{1} << cpu::Effects::firstAccess) - 1;

/// The first executions, and then a fair choice among all.
std::optional<size_t> slotForSample(int64_t count) {
  constexpr int64_t keptFromStart = 3;
  if (count <= static_cast<int64_t>(samplesPerItem)) return count - 1;
  const uint64_t drawn = (static_cast<uint64_t>(count) * 0x9E3779B97F4A7C15 >> 32) * count >> 32;
  if (drawn >= samplesPerItem || drawn < keptFromStart) return std::nullopt;
  return drawn;
}

}  // namespace

Profiler::Profiler(std::span<const Item> items, Emulator& machine)
    : items_(items),
      machine_(machine),
      itemAt_(addressSpaceSize, -1),
      usages_(items.size()),
      livenessKnown_(items.size()),
      effectsByForm_(machine.processor().forms().size()) {
  for (size_t index = 0; index < std::min<size_t>(items.size(), INT16_MAX); ++index) {
    itemAt_[items[index].address] = static_cast<int16_t>(index);
  }
}

void Profiler::takeCheckpoint() {
  checkpoint_ = machine_.copy();
  checkpointStep_ = steps_;
}

bool Profiler::add(const analysis::Step& step) {
  const int item = step.inRom ? -1 : itemAt_[step.address()];
  if (item >= 0 && usages_[item].count == 0) {
    // Neighbours share a checkpoint, and more of them do in a large program.
    const auto spacing = static_cast<int64_t>(8 + 4 * items_.size() / mostCheckpoints);
    if (!checkpoint_ || steps_ - checkpointStep_ > spacing) return false;
    usages_[item].checkpoint = checkpoint_;
    usages_[item].firstStep = steps_;
    lastDiscovery_ = step.frame;
  }
  ++steps_;
  frame_ = step.frame;

  Thread& thread = threads_[step.interruptDepth > 0 ? 1 : 0];
  if (step.entersInterrupt) thread.previous = -1;
  if (thread.visits.size() < mostVisits) {
    if (step.entersInterrupt) thread.visits.push_back({handlerEntry, -1, 0});
    thread.visits.push_back({step.form->index, static_cast<int16_t>(item),
                             step.accesses.size() > 0 ? step.accesses[0].address : uint16_t{0}});
    effectsByForm_[step.form->index] = step.effects;
  }
  const int previous = std::exchange(thread.previous, item);
  const bool followsOn = previous >= 0 && items_[previous].end() == step.address();
  if (previous >= 0)
    (followsOn ? usages_[previous].wentOn : usages_[previous].wentElsewhere) = true;
  if (item >= 0) {
    // A block instruction repeats by running again.
    if (previous != item) (followsOn ? usages_[item].fallenInto : usages_[item].jumpedTo) = true;
    noteExecution(step, item);
  }

  extendSamples(step);
  return true;
}

void Profiler::extendSamples(const analysis::Step& step) {
  for (OpenSample& sample : open_) {
    for (const cpu::Access& access : step.accesses) {
      if (!access.stores()) usages_[sample.item].samples[sample.slot].reads.push_back(access);
    }
    --sample.stepsLeft;
  }
  if (!open_.empty() && open_.front().stepsLeft == 0) open_.erase(open_.begin());
}

void Profiler::noteExecution(const analysis::Step& step, int item) {
  Usage& usage = usages_[item];
  const Instruction& written = items_[item].instruction;
  usage.modified |=
      step.form != written.form || step.form->valueIn(step.code, step.address()) != written.value;
  const std::optional<size_t> slot = slotForSample(++usage.count);
  if (!slot) return;
  usage.samples.resize(std::max(usage.samples.size(), *slot + 1));
  usage.samples[*slot] = {step.before};
  open_.push_back({item, *slot, stepsPerSample});
}

/// Backwards: a register is live if it leads to a jump, an address, a store or a live register.
void Profiler::findLiveRegisters(const Thread& thread) {
  cpu::RegisterSet live = 0;
  for (const Visit& visit : std::views::reverse(thread.visits)) {
    if (visit.form == handlerEntry) {
      live = allRegisters;
      continue;
    }
    if (visit.item >= 0) {
      usages_[visit.item].liveAfter |= live;
      livenessKnown_[visit.item] = true;
    }
    const cpu::Effects* effects = effectsByForm_[visit.form];
    const uint64_t matters = live | ~allRegisters;
    live &= ~effects->writes;
    for (cpu::RegisterSet rest = effects->reads; rest != 0; rest &= rest - 1) {
      if ((effects->influence[std::countr_zero(rest)] & matters) != 0) live |= rest & -rest;
    }
  }
}

void Profiler::findGuards() {
  for (size_t item = 0; item < items_.size(); ++item) {
    Usage& usage = usages_[item];
    const bool codeFollows =
        item + 1 < items_.size() && items_[item + 1].address == items_[item].end();
    usage.isGuard = items_[item].instruction.form->conditional && usage.count > 0 &&
                    (!usage.wentElsewhere || (!usage.wentOn && codeFollows));
  }
  // A handler may count what the main program tests, and the other way round.
  std::bitset<addressSpaceSize + 1> neededMemory;
  for (const int thread : {0, 1, 0}) {
    findGuardFeeders(threads_[thread], neededMemory);
  }
}

/// Backwards again, from the guards. One that is tested all the time is more likely a clipping test
/// than a timer, and everything feeds that; `Footprint::decisions` covers it.
void Profiler::findGuardFeeders(const Thread& thread,
                                std::bitset<addressSpaceSize + 1>& neededMemory) {
  constexpr int mostTestsPerFrame = 4;
  const cpu::RegisterSet stack = machine_.processor().stackRegisters();
  cpu::RegisterSet needed = 0;
  for (const Visit& visit : std::views::reverse(thread.visits)) {
    if (visit.form == handlerEntry) continue;
    const cpu::Effects& effects = *effectsByForm_[visit.form];
    const Usage* usage = visit.item >= 0 ? &usages_[visit.item] : nullptr;
    uint64_t outputs = needed & effects.writes;
    if (usage != nullptr && usage->isGuard &&
        usage->count <= mostTestsPerFrame * (frame_.count + 1)) {
      outputs |= cpu::Effects::course;
    }
    const bool storesNeeded = effects.stores && neededMemory[visit.address];
    if (storesNeeded) outputs |= ~allRegisters & ~cpu::Effects::course;
    if (outputs == 0) continue;

    if (usage != nullptr) usages_[visit.item].feedsGuard = true;
    needed &= ~effects.writes;
    for (int input = 0; input < std::ssize(effects.influence); ++input) {
      if ((effects.influence[input] & outputs) == 0) continue;
      if (input < cpu::Effects::firstAccess) {
        needed |= uint64_t{1} << input & ~stack;
      } else {
        neededMemory.set(
            std::min(visit.address + input - cpu::Effects::firstAccess, addressSpaceSize));
      }
    }
    // The stack's places are used again and again.
    if (storesNeeded && (effects.reads & stack) != 0)
      neededMemory.reset(visit.address).reset(std::max(visit.address - 1, 0));
  }
}

std::vector<Usage> Profiler::finish() {
  findGuards();
  for (const Thread& thread : threads_) {
    findLiveRegisters(thread);
  }
  for (size_t item = 0; item < usages_.size(); ++item) {
    usages_[item].liveAfter |=
        livenessKnown_[item] ? machine_.processor().stackRegisters() : allRegisters;
  }
  return std::move(usages_);
}

}  // namespace sizelab::squeeze
