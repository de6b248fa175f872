#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "squeeze/spelling.hpp"
#include "squeeze/workshop.hpp"
#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

using cpu::Flow;

/// The smallest plain form with this flow, and an operand of this size.
const cpu::Form& plainForm(const Version& version, Flow flow, int operandSize) {
  return *std::ranges::find_if(version.processor->forms(), [&](const cpu::Form& form) {
    return form.usable && form.flow == flow && !form.conditional && !form.special &&
           form.operandSize == operandSize;
  });
}

const SourcePlace& placeOf(const Version& version, int item) {
  return version.items[item].placement->place;
}

/// Puts a block's lines in the place of the only jump to it, or of the only call.
void moveBlock(Workshop& workshop, const Version& version, int jump, int first) {
  const std::span<const Item> items = version.items;
  int last = first;
  while (!items[last].leaves() && last + 1 < std::ssize(items) &&
         items[last + 1].address == items[last].end()) {
    ++last;
  }
  const bool inlines = items[jump].instruction.form->flow == Flow::Call;
  const auto label =
      std::ranges::find_if(version.program().source.symbols, [&](const Symbol& symbol) {
        return symbol.isLabel && symbol.value == items[first].address && symbol.place.file == 0;
      });
  const bool isMovable =
      std::ranges::all_of(items.subspan(first, last - first + 1), &Item::editable);
  if (!items[last].leaves() || !isMovable || (jump >= first && jump <= last) ||
      label == version.program().source.symbols.end() ||
      (inlines && items[last].instruction.form->flow != Flow::Return)) {
    return;
  }

  const Draft& draft = version.draft;
  Rewrite rewrite(version);
  rewrite.replace(placeOf(version, jump), {});
  std::string block;
  const Draft::Line* end = &draft.lineAt(placeOf(version, last).offset) + 1;
  for (const Draft::Line* line = &draft.lineAt(label->place.offset); line < end; ++line) {
    std::string text(draft.textOf(*line));
    if (inlines && line + 1 == end) {
      Rewrite withoutReturn(version);
      withoutReturn.replace(placeOf(version, last), {});
      text = withoutReturn.edit({}).changes.front().after;
    }
    block += text;
    rewrite.splice({line->offset, line->length});
  }
  rewrite.insertAfterLine(placeOf(version, jump).offset, block);
  workshop.offer(rewrite, {.reason = inlines ? "the routine is called only here"
                                             : "the block can follow directly",
                           .isRoutine = true});
}

void addMoves(const Version& version, std::vector<Idea>& ideas) {
  for (int jump = 0; jump < std::ssize(version.items); ++jump) {
    const auto& [form, target] = version.items[jump].instruction;
    const bool isAlwaysTaken = form->flow == Flow::Call
                                   ? !form->conditional
                                   : form->flow == Flow::Jump && !version.usages[jump].wentOn;
    if (!version.isOpen(jump) || !isAlwaysTaken || form->operandSize == 0) continue;
    const auto first = static_cast<int>(std::ranges::find(version.items, target, &Item::address) -
                                        version.items.begin());
    if (first == std::ssize(version.items)) continue;
    const bool followsUnseenCode = first > 0 && version.usages[first - 1].count == 0;
    if (version.usages[first].fallenInto || followsUnseenCode) continue;
    ideas.push_back({keyFor("move", version, jump, 1), [&version, jump, first](Workshop& workshop) {
                       moveBlock(workshop, version, jump, first);
                     }});
  }
}

/// Equal runs of instructions.
struct Repeat {
  std::vector<int> starts;
  int count = 0;
};

/// With a label that the source does not have yet.
std::string freshLabel(const Version& version) {
  const std::string text = lowerCase(version.draft.text());
  for (int number = 1;; ++number) {
    std::string name = fmt::format("shared{}", number);
    if (text.find(name) == std::string::npos) return name;
  }
}

/// A run that ends by leaving is kept once and jumped to; any other becomes a routine.
void factor(Workshop& workshop, const Version& version, const Repeat& repeat) {
  const int kept = repeat.starts.front();
  const bool isTail = version.items[kept + repeat.count - 1].leaves();
  const std::string label = freshLabel(version);
  const std::string ending(version.draft.lineEnding());
  const Speller speller(version, std::span(version.items).subspan(kept, repeat.count));
  const auto home = std::ranges::find_if(
      version.items, [](const Item& item) { return item.editable && item.leaves(); });
  if (home == version.items.end()) return;

  for (const int operandSize : {1, 2}) {
    if (operandSize == 1 && (!isTail || version.program().platform == Platform::Atari)) continue;
    Rewrite rewrite(version);
    const std::string reference =
        speller.spell(plainForm(version, isTail ? Flow::Jump : Flow::Call, operandSize), label);
    for (const int start : std::span(repeat.starts).subspan(isTail ? 1 : 0)) {
      for (int item = start; item < start + repeat.count; ++item) {
        rewrite.replace(placeOf(version, item),
                        item == start ? std::vector{reference} : std::vector<std::string>{});
      }
    }
    if (isTail) {
      rewrite.splice(
          {version.draft.lineAt(placeOf(version, kept).offset).offset, 0, label + ending});
    } else {
      std::string routine = label;
      const std::string newLine = ending + rewrite.indentOf(placeOf(version, kept));
      for (int item = kept; item < kept + repeat.count; ++item) {
        routine.append(newLine).append(rewrite.textOf(placeOf(version, item)));
      }
      rewrite.insertAfterLine(
          home->placement->place.offset,
          routine + newLine + speller.spell(plainForm(version, Flow::Return, 0), ""));
    }
    if (workshop.offer(
            rewrite, {.reason = fmt::format("the same code stands {} times", repeat.starts.size()),
                      .isRoutine = true}))
      return;
  }
}

void addRepeats(const Version& version, std::vector<Idea>& ideas) {
  const int size = static_cast<int>(version.items.size());
  const auto goesOn = [&](int start, int offset) {
    const int item = start + offset;
    if (item >= size || !version.isOpen(item)) return false;
    const bool followsCall = offset > 0 &&
                             version.items[item - 1].instruction.form->flow == Flow::Call &&
                             !version.items[item].labelled;
    return offset == 0 || followsCall || version.continuesBlock(item);
  };
  for (int start = 0; start < size; ++start) {
    Repeat repeat;
    for (int other = start; other < size; ++other) {
      repeat.starts.push_back(other);
    }
    for (int bytes = 0; repeat.starts.size() > 1 && goesOn(start, repeat.count);) {
      const Item& item = version.items[start + repeat.count];
      if (item.instruction.form->conditional) break;
      std::erase_if(repeat.starts, [&](int other) {
        const bool overlaps = other != start && other <= start + repeat.count;
        return overlaps || !goesOn(other, repeat.count) ||
               version.items[other + repeat.count].instruction != item.instruction;
      });
      ++repeat.count;
      bytes += item.instruction.size();
      const int copies = static_cast<int>(repeat.starts.size());
      const int gain =
          item.leaves() ? (copies - 1) * (bytes - 2) : (copies - 1) * bytes - 3 * copies - 1;
      if (gain <= 0) continue;
      ideas.push_back(
          {keyFor("repeat", version, start, repeat.count),
           [&version, repeat](Workshop& workshop) { factor(workshop, version, repeat); }});
    }
  }
}

using Renaming = std::vector<std::pair<std::string, std::string>>;

std::string renamed(std::string_view statement, const Renaming& swaps) {
  std::string result;
  while (!statement.empty()) {
    const auto isInWord = [](unsigned char each) {
      return std::isalnum(each) != 0 ||
             std::string_view("_$#.").find(each) != std::string_view::npos;
    };
    const size_t length =
        std::max<size_t>(1, std::ranges::find_if_not(statement, isInWord) - statement.begin());
    const std::string_view word = statement.substr(0, length);
    std::string replacement(word);
    for (const auto& [one, other] : swaps) {
      if (lowerCase(word) == one) replacement = other;
      if (lowerCase(word) == other) replacement = one;
    }
    if (lowerCase(word) != word && replacement != word) replacement = upperCase(replacement);
    result += replacement;
    statement.remove_prefix(length);
  }
  return result;
}

/// The swaps that can shorten instructions: away from the Z80's prefixed registers, and between
/// the 6502's index registers, of which only X reaches page zero in two bytes.
std::vector<Renaming> renamingsFor(Platform platform) {
  if (platform == Platform::Atari) {
    return {{{"x", "y"},
             {"ldx", "ldy"},
             {"stx", "sty"},
             {"inx", "iny"},
             {"dex", "dey"},
             {"cpx", "cpy"},
             {"tax", "tay"},
             {"txa", "tya"}}};
  }
  std::vector<Renaming> renamings;
  for (const std::string index : {"ix", "iy"}) {
    for (const std::string pair : {"bc", "de", "hl"}) {
      renamings.push_back(
          {{index, pair}, {index + 'h', pair.substr(0, 1)}, {index + 'l', pair.substr(1)}});
      for (const char half : pair) {
        renamings.push_back({{index + 'h', {half}}});
        renamings.push_back({{index + 'l', {half}}});
      }
    }
  }
  return renamings;
}

void rename(Workshop& workshop, const Version& version, const Renaming& swaps) {
  // The whole program, and then only the stretch in which the first register is used.
  std::vector<SourcePlace> places;
  for (int item = 0; item < std::ssize(version.items); ++item) {
    if (!version.items[item].editable || version.usages[item].count == 0) return;
    if (places.empty() || places.back() != placeOf(version, item))
      places.push_back(placeOf(version, item));
  }
  const Rewrite blank(version);
  const auto usesFirst = [&](const SourcePlace& place) {
    return lowerCase(blank.textOf(place)).find(swaps[0].first) != std::string::npos;
  };
  const auto first = std::ranges::find_if(places, usesFirst);
  const auto last = std::find_if(places.rbegin(), places.rend(), usesFirst).base();
  if (first == places.end()) return;
  for (const std::span<const SourcePlace> stretch : {std::span(places), std::span(first, last)}) {
    Rewrite rewrite(version);
    for (const SourcePlace& place : stretch) {
      const std::string text = renamed(blank.textOf(place), swaps);
      if (text != blank.textOf(place)) rewrite.replace(place, {text});
    }
    if (workshop.offer(rewrite,
                       {.reason = fmt::format("{} and {} can swap roles", upperCase(swaps[0].first),
                                              upperCase(swaps[0].second)),
                        .isRoutine = true}))
      return;
  }
}

}  // namespace

void addBlockIdeas(const Version& version, std::vector<Idea>& ideas) {
  addMoves(version, ideas);
  addRepeats(version, ideas);
  for (const Renaming& swaps : renamingsFor(version.program().platform)) {
    ideas.push_back({"rename " + swaps[0].first + swaps[0].second,
                     [&version, swaps](Workshop& workshop) { rename(workshop, version, swaps); }});
  }
}

}  // namespace sizelab::squeeze
