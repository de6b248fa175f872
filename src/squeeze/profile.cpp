#include "squeeze/profile.hpp"

#include <algorithm>
#include <utility>

namespace sizelab::squeeze {

Profiler::Profiler(std::span<const Item> items, Emulator& machine)
    : items_(items),
      machine_(machine),
      profile_{.usages = std::vector<Usage>(items.size())},
      sampler_(items.size(), machine.processor()),
      dataFlow_(machine.processor()),
      stores_(addressSpaceSize) {}

void Profiler::takeCheckpoint() {
  checkpoint_ = machine_.copy();
  checkpointStep_ = steps_;
}

/// False if there is none that is recent enough.
bool Profiler::attachCheckpoint(const analysis::Step& step, Usage& usage) {
  constexpr Frames later{150};
  const bool isFirst = usage.count == 0;
  if (!isFirst && (usage.laterCheckpoint || step.frame < usage.firstFrame + later)) return true;
  // Neighbours share a checkpoint, and more of them do in a large program.
  const auto spacing = static_cast<int64_t>(8 + items_.size() / 50) * (isFirst ? 1 : 8);
  if (!checkpoint_ || steps_ - checkpointStep_ > spacing) return false;
  (isFirst ? usage.checkpoint : usage.laterCheckpoint) = checkpoint_;
  if (isFirst) {
    usage.firstStep = steps_;
    usage.firstFrame = profile_.lastDiscovery = step.frame;
  }
  return true;
}

bool Profiler::add(const analysis::Step& step, int item) {
  if (item >= 0 && !attachCheckpoint(step, usageOf(item))) return false;
  ++steps_;
  frame_ = step.frame;
  const int thread = step.interruptDepth > 0 ? 1 : 0;
  noteCourse(step, item, threads_[thread]);
  noteAccesses(step, item, thread);
  sampler_.add(step, item);
  dataFlow_.add(step, item, item >= 0 ? usageOf(item).count : Usage::forGood);
  return true;
}

void Profiler::noteCourse(const analysis::Step& step, int item, Thread& thread) {
  ++thread.steps;
  if (step.entersInterrupt) thread.previous = -1;
  const int previous = std::exchange(thread.previous, item);
  const bool followsOn = previous >= 0 && items_[previous].end() == step.address();
  if (previous >= 0)
    (followsOn ? usageOf(previous).wentOn : usageOf(previous).wentElsewhere) = true;
  if (item < 0) return;
  Usage& usage = usageOf(item);
  ++usage.count;
  // A block instruction repeats by running again.
  if (previous != item) (followsOn ? usage.fallenInto : usage.jumpedTo) = true;
  const Instruction& written = items_[item].instruction;
  usage.modified |=
      step.form != written.form || (written.form->operandSize > 0 &&
                                    step.form->valueIn(step.code, step.address()) != written.value);
}

void Profiler::noteAccesses(const analysis::Step& step, int item, int thread) {
  profile_.read[step.address()] = true;
  const int64_t now = threads_[thread].steps;
  for (const cpu::Access& access : step.accesses) {
    Store& store = stores_[access.address];
    if (access.kind == cpu::Access::Kind::Write) {
      profile_.written[access.address] = true;
      profile_.lastWritten[access.address] = steps_;
      store = {now, item, thread};
    } else if (access.kind == cpu::Access::Kind::Read) {
      profile_.read[access.address] = true;
      if (store.item < 0) continue;
      int64_t& life = usageOf(store.item).storeLife;
      life = std::max(life, store.thread == thread ? now - store.step : Usage::forGood);
    }
  }
}

void Profiler::findGuards() {
  for (size_t item = 0; item < items_.size(); ++item) {
    Usage& usage = profile_.usages[item];
    const bool codeFollows =
        item + 1 < items_.size() && items_[item + 1].address == items_[item].end();
    usage.isGuard = items_[item].instruction.form->conditional && usage.count > 0 &&
                    (!usage.wentElsewhere || (!usage.wentOn && codeFollows));
  }
}

Profile Profiler::finish() {
  findGuards();
  dataFlow_.findGuardFeeders(profile_.usages, frame_);
  dataFlow_.findLiveRegisters(profile_.usages);
  profile_.lastNovelty = sampler_.lastNovelty();
  profile_.episodes = sampler_.finish();
  std::vector<std::vector<Sample>> samples = samplesIn(profile_.episodes, items_.size());
  for (size_t item = 0; item < items_.size(); ++item) {
    profile_.usages[item].samples = std::move(samples[item]);
  }
  return std::move(profile_);
}

}  // namespace sizelab::squeeze
