#include "analysis/trace.hpp"

#include <algorithm>
#include <deque>

namespace sizelab::analysis {
namespace {

bool passes(const Step& step, const TraceFilter& filter) {
  const auto isHere = [&](const AddressRange& range) { return range.contains(step.address()); };
  if (!filter.places.empty() && std::ranges::none_of(filter.places, isHere)) return false;
  if (!filter.written) return !step.inRom || filter.withRom || !filter.places.empty();
  return std::ranges::any_of(step.accesses, [&](const cpu::Access& access) {
    return access.kind == cpu::Access::Kind::Write && filter.written->contains(access.address);
  });
}

}  // namespace

Trace trace(Emulator& machine, const TraceFilter& filter) {
  machine.skip(filter.from);
  std::deque<TracedStep> kept;
  std::vector<std::optional<uint16_t>> origins;  // By interrupt depth.
  bool hasMore = false;
  Walker(machine).walkTo(filter.end - filter.from, [&](const Step& step) {
    origins.resize(step.interruptDepth + 1);
    if (!step.inRom) origins.back() = step.address();
    if (!passes(step, filter)) return true;
    hasMore = kept.size() == filter.most;
    if (hasMore && !filter.written) return false;
    if (hasMore) kept.pop_front();
    kept.push_back({step, origins.back()});
    kept.back().step.frame += filter.from;
    return true;
  });
  return {{kept.begin(), kept.end()}, hasMore};
}

}  // namespace sizelab::analysis
