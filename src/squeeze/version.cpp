#include "squeeze/version.hpp"

#include <algorithm>

namespace sizelab::squeeze {

int Version::lineOf(const Item& item) const {
  const SourcePlace& place = item.placement->call.value_or(item.placement->place);
  // Lines of other files only need telling apart.
  return place.file == 0 ? draft.lineAt(place.offset).number : -(place.file << 20 | place.line);
}

bool Version::isOpen(int item) const {
  return items[item].editable && usages[item].count > 0 && !usages[item].modified &&
         !usages[item].isGuard && !usages[item].feedsGuard;
}

bool Version::mayEditData(const Placement& placement) const {
  const bool allCodeRan =
      std::ranges::none_of(usages, [](const Usage& usage) { return usage.count == 0; });
  return allCodeRan ||
         (read[placement.runAddress] && read[placement.runAddress + placement.size - 1]);
}

bool Version::continuesBlock(int item) const {
  return item > 0 && items[item - 1].end() == items[item].address && !items[item].labelled &&
         !usages[item].jumpedTo && items[item - 1].instruction.form->flow == cpu::Flow::Next;
}

bool Version::study(const show::StartUp& startUp, const Pages& watched, Frames length,
                    const Licence* licence) {
  const show::Performance performance(performer, startUp);
  Emulator& machine = performance.machine();
  machine.watch(watched);
  processor = &machine.processor();
  items = itemsOf(program(), *processor);
  std::vector<int> lines(items.size());
  std::ranges::transform(items, lines.begin(), [&](const Item& item) { return lineOf(item); });

  for (const Placement& placement : program().source.placements) {
    for (int offset = 0; offset < placement.size; ++offset) {
      used.set((placement.runAddress + offset) % addressSpaceSize);
    }
  }

  Profiler profiler(items, machine);
  FootprintTracker tracker(program(), machine);
  const analysis::Walker::Visitor visit = [&](const analysis::Step& step) {
    if (!profiler.add(step)) return false;
    read.set(step.address());
    for (const cpu::Access& access : step.accesses) {
      if (access.kind == cpu::Access::Kind::Read) read.set(access.address);
      if (access.kind <= cpu::Access::Kind::Write) used.set(access.address);
    }
    const int item = profiler.itemAt(step.address());
    tracker.enter(step);
    if (item >= 0 && profiler.usageOf(item).count == 1) {
      profiler.usageOf(item).forbidden = tracker.forbiddenRegisters();
    }
    tracker.add(step, item >= 0 ? lines[item] : 0);
    return true;
  };
  analysis::Walker walker(machine);
  for (Frames stage{2}; walker.frame() < length; stage.count *= 4) {
    while (!walker.walkTo(std::min(stage, length), visit)) {
      profiler.takeCheckpoint();
    }
    footprint = tracker.footprint();
    if (licence != nullptr && !licence->allows(footprint, program().block())) return false;
  }
  lastDiscovery = profiler.lastDiscovery();
  usages = profiler.finish();
  return licence == nullptr || licence->keepsGuards(footprint);
}

std::shared_ptr<Version> edited(const Version& version, const Edit& edit) {
  std::optional<Draft> draft = version.draft.with(edit);
  if (!draft) return nullptr;
  const show::Performer& before = version.performer;
  assembler::Options options = before.options.assembly;
  options.dialect = version.program().source.dialect;
  assembler::Assembly assembly = assembler::assemble({before.loaded.path, draft->text()}, options);
  if (hasErrors(assembly.diagnostics) || assembly.program.size() == 0) return nullptr;

  // Less than a bit is not worth a change to the source.
  const double size = version.measure(assembly.program);
  if (version.size - size < 0.12) return nullptr;

  auto next = std::make_shared<Version>(
      Version{*std::move(draft),
              {launch::load(std::move(assembly.program), before.options), before.options},
              size,
              version.measure,
              version.edits});
  next->edits.push_back(edit);
  next->edits.back().saved = version.size - size;
  return next;
}

}  // namespace sizelab::squeeze
