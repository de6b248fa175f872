#include "squeeze/study.hpp"

#include <algorithm>

namespace sizelab::squeeze {
namespace {

/// A run whose footprint is being taken.
class TracedRun {
 public:
  TracedRun(const Version& version, const Staging& staging)
      : performance(version.performer, staging.startUp),
        items(itemsOf(version.program(), performance.machine().processor())),
        tracker(version.program(), performance.machine()),
        walker(performance.machine()),
        itemAt_(addressSpaceSize, -1) {
    performance.machine().watch(staging.watched);
    for (const Item& item : items) {
      if (lines_.size() < INT16_MAX) itemAt_[item.address] = static_cast<int16_t>(lines_.size());
      lines_.push_back(version.lineOf(*item.placement));
    }
  }

  /// When `visit` returns false, `atRest` is called and the step is shown again.
  std::optional<Footprint> run(Extent extent, const Licence* licence, auto visit, auto atRest) {
    int64_t steps = 0;
    const analysis::Walker::Visitor visitor = [&](const analysis::Step& step) {
      const int item = step.inRom ? -1 : itemAt_[step.address()];
      tracker.enter(step);
      if (!visit(step, item)) return false;
      tracker.add(step, item >= 0 ? lines_[item] : 0);
      ++steps;
      return true;
    };
    for (Frames nextLook{2}; walker.frame() < extent.frames && steps < extent.steps;) {
      for (const Frames next = walker.frame() + Frames{1}; !walker.walkTo(next, visitor);) {
        atRest();
      }
      if (licence == nullptr || walker.frame() < nextLook) continue;
      if (!licence->allows(tracker.footprint(), walker.frame())) return std::nullopt;
      nextLook.count *= 4;
    }
    Footprint footprint = tracker.footprint();
    if (licence != nullptr && !licence->allows(footprint, walker.frame())) return std::nullopt;
    return footprint;
  }

  show::Performance performance;
  std::vector<Item> items;
  FootprintTracker tracker;
  analysis::Walker walker;

 private:
  std::vector<int16_t> itemAt_;
  std::vector<int> lines_;
};

}  // namespace

int Study::itemAt(int address) const {
  const auto found = std::ranges::find(items, address, &Item::address);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

bool Study::isOpen(int item) const {
  return items[item].editable && usages[item].count > 0 && !usages[item].modified &&
         !usages[item].isGuard && !usages[item].feedsGuard;
}

bool Study::mayEditData(const Placement& placement) const {
  const bool allCodeRan =
      std::ranges::none_of(usages, [](const Usage& usage) { return usage.count == 0; });
  return allCodeRan ||
         (read[placement.runAddress] && read[placement.runAddress + placement.size - 1]);
}

bool Study::continuesBlock(int item) const {
  return item > 0 && items[item - 1].end() == items[item].address && !items[item].labelled &&
         !usages[item].jumpedTo && !usages[item - 1].wentElsewhere &&
         items[item - 1].instruction.form->flow == cpu::Flow::Next;
}

std::shared_ptr<Study> study(VersionPtr version, const Staging& staging, Extent extent,
                             const Licence* licence) {
  TracedRun traced(*version, staging);
  Profiler profiler(traced.items, traced.performance.machine());
  const auto visit = [&](const analysis::Step& step, int item) {
    if (!profiler.add(step, item)) return false;
    if (item >= 0 && profiler.usageOf(item).count == 1)
      profiler.usageOf(item).forbidden = traced.tracker.forbiddenRegisters();
    return true;
  };
  std::optional<Footprint> footprint =
      traced.run(extent, licence, visit, [&] { profiler.takeCheckpoint(); });
  if (!footprint) return nullptr;

  auto made = std::make_shared<Study>(Study{profiler.finish(), std::move(version)});
  made->processor = &traced.performance.machine().processor();
  made->items = std::move(traced.items);
  made->used = made->read | made->written;
  for (const Placement& placement : made->program().source.placements) {
    for (int offset = 0; offset < placement.size; ++offset) {
      const int address = (placement.runAddress + offset) % addressSpaceSize;
      made->used.set(address);
      if (placement.kind == Placement::Kind::Instruction) made->holdsCode.set(address);
    }
  }
  made->shown = staging.watched;
  made->footprint = *std::move(footprint);
  made->length = traced.walker.frame();
  return made;
}

std::optional<Footprint> footprintOf(const Version& version, const Staging& staging, Frames length,
                                     const Licence* licence) {
  return TracedRun(version, staging)
      .run(
          {length}, licence, [](const analysis::Step&, int) { return true; }, [] {});
}

}  // namespace sizelab::squeeze
