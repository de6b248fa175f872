#include <fmt/format.h>

#include <algorithm>

#include "squeeze/renaming.hpp"
#include "squeeze/spelling.hpp"
#include "squeeze/workshop.hpp"
#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

using cpu::Flow;

/// Puts a block's lines in the place of the only jump to it, or of the only call.
void moveBlock(Workshop& workshop, const Study& study, int jump, int first) {
  const std::span<const Item> items = study.items;
  int last = first;
  while (!items[last].leaves() && last + 1 < std::ssize(items) &&
         items[last + 1].address == items[last].end()) {
    ++last;
  }
  const bool inlines = items[jump].instruction.form->flow == Flow::Call;
  const Symbol* label = labelAt(study.program(), items[first].address);
  const bool isMovable =
      std::ranges::all_of(items.subspan(first, last - first + 1), &Item::editable);
  if (!items[last].leaves() || !isMovable || (jump >= first && jump <= last) || label == nullptr ||
      (inlines && items[last].instruction.form->flow != Flow::Return)) {
    return;
  }

  const Draft& draft = study.draft();
  Rewrite rewrite(study);
  rewrite.replace(study.placeOf(jump), {});
  std::string block;
  const Draft::Line* end = &draft.lineAt(study.placeOf(last).offset) + 1;
  for (const Draft::Line* line = &draft.lineAt(label->place.offset); line < end; ++line) {
    std::string text(draft.textOf(*line));
    if (inlines && line + 1 == end) {
      Rewrite withoutReturn(study);
      withoutReturn.replace(study.placeOf(last), {});
      text = withoutReturn.edit({}).changes.front().after;
    }
    block += text;
    rewrite.splice({line->offset, line->length});
  }
  rewrite.insertAfterLine(study.placeOf(jump).offset, block);
  workshop.offer(rewrite, {.reason = inlines ? "the routine is called only here"
                                             : "the block can follow directly"});
}

void addMoves(const Study& study, std::vector<Idea>& ideas) {
  for (int jump = 0; jump < study.itemCount(); ++jump) {
    const auto& [form, target] = study.items[jump].instruction;
    const bool isAlwaysTaken = form->flow == Flow::Call
                                   ? !form->conditional
                                   : form->flow == Flow::Jump && !study.usages[jump].wentOn;
    if (!study.isOpen(jump) || !isAlwaysTaken || form->operandSize == 0) continue;
    const int first = study.itemAt(target);
    if (first < 0) continue;
    const bool followsUnseenCode = first > 0 && study.usages[first - 1].count == 0;
    if (study.usages[first].fallenInto || followsUnseenCode) continue;
    ideas.push_back({keyFor("move", study, jump, 1), [&study, jump, first](Workshop& workshop) {
                       moveBlock(workshop, study, jump, first);
                     }});
  }
}

/// Equal runs of instructions.
struct Repeat {
  std::vector<int> starts;
  int count = 0;
};

/// A run that ends by leaving is kept once and jumped to; any other becomes a routine.
void factor(Workshop& workshop, const Study& study, const Repeat& repeat) {
  const int kept = repeat.starts.front();
  const bool isTail = study.items[kept + repeat.count - 1].leaves();
  const std::string label = freshLabel(study.draft(), "shared");
  const std::string ending(study.draft().lineEnding());
  const Speller speller(study, std::span(study.items).subspan(kept, repeat.count));
  const auto home = std::ranges::find_if(
      study.items, [](const Item& item) { return item.editable && item.leaves(); });
  if (home == study.items.end()) return;

  for (const int operandSize : {1, 2}) {
    if (operandSize == 1 && (!isTail || study.program().platform == Platform::Atari)) continue;
    Rewrite rewrite(study);
    const std::string reference = speller.spell(
        *plainForm(*study.processor, isTail ? Flow::Jump : Flow::Call, operandSize), label);
    for (const int start : std::span(repeat.starts).subspan(isTail ? 1 : 0)) {
      for (int item = start; item < start + repeat.count; ++item) {
        rewrite.replace(study.placeOf(item),
                        item == start ? std::vector{reference} : std::vector<std::string>{});
      }
    }
    if (isTail) {
      rewrite.splice({study.draft().lineAt(study.placeOf(kept).offset).offset, 0, label + ending});
    } else {
      std::string routine = label;
      const std::string newLine = ending + rewrite.indentOf(study.placeOf(kept));
      for (int item = kept; item < kept + repeat.count; ++item) {
        routine.append(newLine).append(rewrite.textOf(study.placeOf(item)));
      }
      rewrite.insertAfterLine(
          home->placement->place.offset,
          routine + newLine + speller.spell(*plainForm(*study.processor, Flow::Return, 0), ""));
    }
    if (workshop.offer(rewrite, {.reason = fmt::format("the same code stands {} times",
                                                       repeat.starts.size())}))
      return;
  }
}

void addRepeats(const Study& study, std::vector<Idea>& ideas) {
  const int size = study.itemCount();
  const auto goesOn = [&](int start, int offset) {
    const int item = start + offset;
    if (item >= size || !study.isOpen(item)) return false;
    const bool followsCall = offset > 0 &&
                             study.items[item - 1].instruction.form->flow == Flow::Call &&
                             !study.items[item].labelled;
    return offset == 0 || followsCall || study.continuesBlock(item);
  };
  for (int start = 0; start < size; ++start) {
    Repeat repeat;
    for (int other = start; other < size; ++other) {
      repeat.starts.push_back(other);
    }
    for (int bytes = 0; repeat.starts.size() > 1 && goesOn(start, repeat.count);) {
      const Item& item = study.items[start + repeat.count];
      if (item.instruction.form->conditional) break;
      std::erase_if(repeat.starts, [&](int other) {
        const bool overlaps = other != start && other <= start + repeat.count;
        return overlaps || !goesOn(other, repeat.count) ||
               study.items[other + repeat.count].instruction != item.instruction;
      });
      ++repeat.count;
      bytes += item.instruction.size();
      const int copies = static_cast<int>(repeat.starts.size());
      const int gain =
          item.leaves() ? (copies - 1) * (bytes - 2) : (copies - 1) * bytes - 3 * copies - 1;
      if (gain <= 0) continue;
      ideas.push_back({keyFor("repeat", study, start, repeat.count),
                       [&study, repeat](Workshop& workshop) { factor(workshop, study, repeat); }});
    }
  }
}

void rename(Workshop& workshop, const Study& study, const Renaming& swaps) {
  // The whole program, and then only the stretch in which the first register is used.
  std::vector<SourcePlace> places;
  for (int item = 0; item < study.itemCount(); ++item) {
    if (!study.items[item].editable || study.usages[item].count == 0) return;
    if (places.empty() || places.back() != study.placeOf(item))
      places.push_back(study.placeOf(item));
  }
  const Rewrite blank(study);
  const auto usesFirst = [&](const SourcePlace& place) {
    return lowerCase(blank.textOf(place)).find(swaps[0].first) != std::string::npos;
  };
  const auto first = std::ranges::find_if(places, usesFirst);
  const auto last = std::find_if(places.rbegin(), places.rend(), usesFirst).base();
  if (first == places.end()) return;
  for (const std::span<const SourcePlace> stretch : {std::span(places), std::span(first, last)}) {
    Rewrite rewrite(study);
    for (const SourcePlace& place : stretch) {
      const std::string text = renamed(blank.textOf(place), swaps);
      if (text != blank.textOf(place)) rewrite.replace(place, {text});
    }
    if (workshop.offer(rewrite,
                       {.reason = fmt::format("{} and {} can swap roles", upperCase(swaps[0].first),
                                              upperCase(swaps[0].second))}))
      return;
  }
}

}  // namespace

void addBlockIdeas(const Study& study, std::vector<Idea>& ideas) {
  addMoves(study, ideas);
  addRepeats(study, ideas);
  for (const Renaming& swaps : shorteningSwaps(study.program().platform)) {
    ideas.push_back({"rename " + swaps[0].first + swaps[0].second,
                     [&study, swaps](Workshop& workshop) { rename(workshop, study, swaps); }});
  }
}

}  // namespace sizelab::squeeze
