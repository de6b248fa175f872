#include "squeeze/data_flow.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace sizelab::squeeze {
namespace {

/// A run is logged from its start, and later for a while after each instruction that seldom runs.
constexpr int64_t stepsFromStart = 1'000'000;
constexpr int64_t stepsAfterRarity = 20'000;
constexpr int64_t mostRunsOfRarity = 4;
constexpr size_t mostVisits = 8'000'000;

/// In the place of a form.
constexpr uint16_t handlerEntry = 0xFFFF;
constexpr uint16_t gap = 0xFFFE;

constexpr cpu::RegisterSet allRegisters = (uint64_t{1} << cpu::Effects::firstAccess) - 1;

}  // namespace

DataFlow::DataFlow(const cpu::Processor& processor)
    : stack_(processor.stackRegisters()),
      effectsByForm_(processor.forms().size()),
      logs_{Log{{}, stepsFromStart}, Log{{}, stepsFromStart}} {}

void DataFlow::add(const analysis::Step& step, int item, int64_t count) {
  Log& log = logs_[step.interruptDepth > 0 ? 1 : 0];
  if (count <= mostRunsOfRarity) log.stepsLeft = std::max(log.stepsLeft, stepsAfterRarity);
  if (log.stepsLeft == 0 || log.visits.size() >= mostVisits) return;
  if (step.entersInterrupt) log.visits.push_back({handlerEntry, -1, 0});
  log.visits.push_back({step.form->index, static_cast<int16_t>(item),
                        step.accesses.size() > 0 ? step.accesses[0].address : uint16_t{0}});
  effectsByForm_[step.form->index] = step.effects;
  if (--log.stepsLeft == 0) log.visits.push_back({gap, -1, 0});
}

void DataFlow::findLiveRegisters(std::span<Usage> usages) const {
  std::vector<bool> wasLogged(usages.size());
  for (const Log& log : logs_) {
    cpu::RegisterSet live = 0;
    for (const Visit& visit : std::views::reverse(log.visits)) {
      if (visit.form >= gap) {
        live = visit.form == gap ? 0 : allRegisters;
        continue;
      }
      const cpu::Effects* effects = effectsByForm_[visit.form];
      const cpu::RegisterSet after = live;
      live &= ~effects->writes;
      for (cpu::RegisterSet rest = effects->reads; rest != 0; rest &= rest - 1) {
        if ((effects->influence[std::countr_zero(rest)] & (after | ~allRegisters)) != 0)
          live |= rest & -rest;
      }
      if (visit.item < 0) continue;
      usages[visit.item].liveAfter |= after;
      usages[visit.item].liveBefore |= live;
      wasLogged[visit.item] = true;
    }
  }
  for (size_t item = 0; item < usages.size(); ++item) {
    usages[item].liveAfter |= wasLogged[item] ? stack_ : allRegisters;
    usages[item].liveBefore |= wasLogged[item] ? stack_ : allRegisters;
  }
}

bool DataFlow::feeds(const Visit& visit, uint64_t outputs, Needs& needs) const {
  const cpu::Effects& effects = *effectsByForm_[visit.form];
  outputs |= needs.registers & effects.writes;
  const bool storesNeeded = effects.stores && needs.memory[visit.address];
  if (storesNeeded) outputs |= ~allRegisters & ~cpu::Effects::course;
  if (outputs == 0) return false;

  needs.registers &= ~effects.writes;
  for (int input = 0; input < std::ssize(effects.influence); ++input) {
    if ((effects.influence[input] & outputs) == 0) continue;
    if (input < cpu::Effects::firstAccess) {
      needs.registers |= uint64_t{1} << input & ~stack_;
    } else {
      needs.memory.set(
          std::min(visit.address + input - cpu::Effects::firstAccess, addressSpaceSize));
    }
  }
  // The stack's places are used again and again.
  if (storesNeeded && (effects.reads & stack_) != 0)
    needs.memory.reset(visit.address).reset(std::max(visit.address - 1, 0));
  return true;
}

/// A guard that is tested all the time is more likely a clipping test than a timer, and everything
/// feeds that; `Footprint::decisions` covers it.
void DataFlow::findGuardFeeders(std::span<Usage> usages, Frames length) const {
  constexpr int mostTestsPerFrame = 4;
  const auto isTimer = [&](const Usage& usage) {
    return usage.isGuard && usage.count <= mostTestsPerFrame * (length.count + 1);
  };
  if (std::ranges::none_of(usages, isTimer)) return;
  Needs needs;
  // A handler may count what the main program tests, and the other way round.
  for (const int thread : {0, 1, 0}) {
    needs.registers = 0;
    for (const Visit& visit : std::views::reverse(logs_[thread].visits)) {
      if (visit.form == gap) needs.registers = 0;
      if (visit.form >= gap) continue;
      const bool decides = visit.item >= 0 && isTimer(usages[visit.item]);
      if (feeds(visit, decides ? cpu::Effects::course : 0, needs) && visit.item >= 0)
        usages[visit.item].feedsGuard = true;
    }
  }
}

}  // namespace sizelab::squeeze
