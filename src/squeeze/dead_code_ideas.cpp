#include <algorithm>
#include <ranges>

#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

using Operand = cpu::Form::Operand;

/// Then no reading of the source can tell what it may reach.
bool computesJumps(const Study& study) {
  for (size_t item = 0; item < study.items.size(); ++item) {
    const cpu::Form& form = *study.items[item].instruction.form;
    const bool isIndirect =
        form.operand == Operand::None || study.processor->effectsOf(form).accessesData;
    if (form.flow == cpu::Flow::Jump && isIndirect) return true;
    if (form.flow != cpu::Flow::Next && study.usages[item].modified) return true;
  }
  return false;
}

/// The labels go too, so the result assembles only if nothing else names the code.
void removeUnreachable(Workshop& workshop, const Study& study, std::span<const Item> dead) {
  const int start = dead.front().address;
  const int end = dead.back().end();
  const auto isWithin = [&](int64_t address) { return address >= start && address < end; };
  const auto refersByNumber = [&](const Item& item) {
    return !isWithin(item.address) && item.instruction.form->operand != Operand::Byte &&
           isWithin(item.instruction.value);
  };
  if (std::ranges::any_of(study.items, refersByNumber)) return;

  Rewrite rewrite(study);
  for (const Item& item : dead) {
    if (item.address == item.placement->runAddress) rewrite.remove(item.placement->place);
  }
  for (const Symbol& symbol : study.program().source.symbols) {
    if (symbol.isLabel && isWithin(symbol.value) && symbol.place.file == 0)
      rewrite.remove(symbol.place);
  }
  workshop.offer(rewrite, {.reason = "nothing leads to this code"});
}

}  // namespace

void addDeadCodeIdeas(const Study& study, std::vector<Idea>& ideas) {
  if (computesJumps(study)) return;
  const std::span<const Item> items = study.items;
  const int count = static_cast<int>(items.size());
  const auto isUnused = [&](int item) {
    return item < count && items[item].editable && study.usages[item].count == 0 &&
           !study.read[items[item].address];
  };
  const auto isFallenInto = [&](int item) {
    return item > 0 && items[item - 1].end() == items[item].address && !items[item - 1].leaves();
  };
  for (int first = 0; first < count; ++first) {
    if (!isUnused(first) || isFallenInto(first)) continue;
    // All the routines in a row, and failing that the first alone.
    std::vector<int> ends;
    for (int item = first;
         isUnused(item) && (item == first || items[item - 1].end() == items[item].address);
         ++item) {
      if (item + 1 == count || !isFallenInto(item + 1) || !isUnused(item + 1))
        ends.push_back(item + 1);
    }
    if (ends.size() > 2) ends.erase(ends.begin() + 1, ends.end() - 1);
    for (const int end : std::views::reverse(ends)) {
      const std::span<const Item> dead = items.subspan(first, end - first);
      ideas.push_back(
          {keyFor("dead", study, first, end - first),
           [&study, dead](Workshop& workshop) { removeUnreachable(workshop, study, dead); }});
    }
  }
}

}  // namespace sizelab::squeeze
