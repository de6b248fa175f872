#include "squeeze/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sizelab::squeeze {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view lineEnds = "\r\n\x9B";

}  // namespace

std::string_view Rewrite::textOf(const SourcePlace& place) const {
  return std::string_view(study_->draft().text()).substr(place.offset, place.length);
}

std::string Rewrite::indentOf(const SourcePlace& place) const {
  const Draft::Line& line = study_->draft().lineAt(place.offset);
  std::string indent(study_->draft().textOf(line).substr(0, place.offset - line.offset));
  std::ranges::replace_if(
      indent, [](char character) { return character != '\t'; }, ' ');
  return indent.empty() ? " " : indent;
}

void Rewrite::replace(const Replacement& replacement) {
  const Speller speller(*study_,
                        std::span(study_->items).subspan(replacement.first, replacement.count));
  for (const Replacement& block : blocksOf(replacement, study_->items)) {
    replaceBlock(block, speller);
  }
}

void Rewrite::replaceBlock(const Replacement& replacement, const Speller& speller) {
  const std::span<const Item> items = study_->items;
  // A statement that makes several instructions is written out, those outside the window too.
  int first = replacement.first;
  int end = first + replacement.count;
  const auto sharesStatement = [&](int item) {
    return item > 0 && item < std::ssize(items) &&
           items[item].placement->place == items[item - 1].placement->place;
  };
  while (sharesStatement(first))
    --first;
  while (sharesStatement(end))
    ++end;
  Sequence sequence;
  for (int item = first; item < end; ++item) {
    if (item == replacement.first)
      sequence.insert(sequence.end(), replacement.with.begin(), replacement.with.end());
    if (item < replacement.first || item >= replacement.first + replacement.count)
      sequence.push_back(items[item].instruction);
  }

  // Statements that come again stay as they are, and the new instructions go into those between.
  auto next = sequence.begin();
  for (int item = first; item < end;) {
    int after = item + 1;
    while (sharesStatement(after))
      ++after;
    const auto instructions =
        items.subspan(item, after - item) | std::views::transform(&Item::instruction);
    const auto rest = items.subspan(after, end - after) | std::views::transform(&Item::instruction);
    const bool stays = std::ranges::mismatch(instructions, std::span(next, sequence.end())).in1 ==
                       instructions.end();
    auto until = stays ? next + instructions.size()
                       : std::find_first_of(next, sequence.end(), rest.begin(), rest.end());
    if (after == end) until = sequence.end();
    if (!stays || until - next != std::ssize(instructions)) {
      std::vector<std::string> statements;
      std::transform(next, until, std::back_inserter(statements),
                     [&](const Instruction& each) { return speller.spell(each); });
      replace(items[item].placement->place, statements);
    }
    next = until;
    item = after;
  }
}

void Rewrite::replace(const SourcePlace& statement, const std::vector<std::string>& statements) {
  const std::string_view text = study_->draft().text();
  const size_t end = statement.offset + statement.length;
  const size_t following = std::min(text.find_first_not_of(blanks, end), text.size());
  const bool endsLine =
      following == text.size() || lineEnds.find(text[following]) != std::string_view::npos;
  const bool isJoined = !endsLine && (text[following] == ':' || text[following] == '\\');
  const std::string separator =
      isJoined ? fmt::format(" {} ", text[following])
               : std::string(study_->draft().lineEnding()) + indentOf(statement);
  Splice made{statement.offset, statement.length,
              fmt::format("{}", fmt::join(statements, separator))};

  if (statements.empty() && endsLine) {
    // The blanks before it go too, and so does a mark that joined it to another statement.
    const size_t lineStart = study_->draft().lineAt(statement.offset).offset;
    std::string_view before = text.substr(lineStart, statement.offset - lineStart);
    before = before.substr(0, before.find_last_not_of(blanks) + 1);
    if (before.ends_with(" :") || before.ends_with('\\'))
      before = before.substr(0, before.find_last_not_of(" \t:\\") + 1);
    made = {static_cast<int>(lineStart + before.size()),
            static_cast<int>(following - lineStart - before.size())};
  } else if (statements.empty() && isJoined) {
    made.length =
        static_cast<int>(std::min(text.find_first_not_of(blanks, following + 1), text.size())) -
        made.offset;
  } else if (!endsLine && !isJoined) {
    // The comment keeps its column. One that nothing marks would be taken for the statement.
    const bool isMarked = text[following] == ';' || text[following] == '/';
    if (statements.empty() && !isMarked) made.text = ";";
    const bool hasTab = text.substr(end, following - end).find('\t') != std::string_view::npos;
    if (!hasTab && statements.size() <= 1) {
      made.length = static_cast<int>(following) - made.offset;
      made.text.resize(std::max<size_t>(made.length, made.text.size() + 1), ' ');
    }
  }
  splices_.push_back(made);
}

void Rewrite::remove(const SourcePlace& place) {
  const std::string_view text = study_->draft().text();
  const size_t following = text.find_first_not_of(blanks, place.offset + place.length);
  const bool hasColon = following != std::string_view::npos && text[following] == ':';
  const int length = hasColon ? static_cast<int>(following) + 1 - place.offset : place.length;
  // A label's place is that of its whole statement.
  const auto holds = [](int offset, int size, int other) {
    return other >= offset && other < offset + size;
  };
  std::erase_if(splices_,
                [&](const Splice& each) { return holds(place.offset, length, each.offset); });
  if (std::ranges::none_of(splices_, [&](const Splice& each) {
        return holds(each.offset, each.length, place.offset);
      }))
    splices_.push_back({place.offset, length, std::string(length, ' ')});
}

void Rewrite::insertAfterLine(int offset, std::string_view lines) {
  const Draft::Line& line = study_->draft().lineAt(offset);
  const std::string_view text = study_->draft().textOf(line);
  const size_t contents = text.find_last_not_of(lineEnds) + 1;
  lines = lines.substr(0, lines.find_last_not_of(lineEnds) + 1);
  splices_.push_back({line.offset + static_cast<int>(contents), 0,
                      fmt::format("{}{}", study_->draft().lineEnding(), lines)});
}

Edit Rewrite::edit(std::string reason) const {
  return {.changes = study_->draft().changesFor(splices_),
          .line = splices_.empty() ? 0 : study_->draft().lineAt(splices_.front().offset).number,
          .reason = std::move(reason)};
}

}  // namespace sizelab::squeeze
