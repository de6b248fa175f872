#include "squeeze/draft.hpp"

#include <algorithm>
#include <utility>

#include "program/source_map.hpp"
#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

/// The file's own, for new lines.
std::string_view endingIn(std::string_view text) {
  for (const std::string_view ending : {"\r\n", "\n", "\r", "\x9B"}) {
    if (text.find(ending) != std::string_view::npos) return ending;
  }
  return "\n";
}

}  // namespace

Draft::Draft(std::string_view text) : ending_(endingIn(text)) {
  append(text, std::nullopt);
  for (bool keeps = false; Line & line : lines_) {
    const std::string lowered = lowerCase(textOf(line));
    const size_t mark = lowered.find("sizelab:");
    const size_t word =
        mark == std::string::npos ? mark : lowered.find_first_not_of(" \t", mark + 8);
    if (word != std::string::npos) {
      const std::string_view setting = std::string_view(lowered).substr(word);
      keeps = setting.starts_with("keep") || (keeps && !setting.starts_with("endkeep"));
    }
    line.isKept = keeps;
  }
}

void Draft::append(std::string_view text, std::optional<int> number) {
  while (!text.empty()) {
    const size_t end = text.find_first_of(lineEndsOf(ending_));
    const size_t length =
        end == std::string_view::npos ? text.size() : end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    lines_.push_back({number.value_or(static_cast<int>(lines_.size()) + 1),
                      static_cast<int>(text_.size()), static_cast<int>(length)});
    text_ += text.substr(0, length);
    text.remove_prefix(length);
  }
}

const Draft::Line& Draft::lineAt(int offset) const {
  return *std::prev(std::ranges::upper_bound(lines_, offset, {}, &Line::offset));
}

std::string_view Draft::textOf(const Line& line) const {
  return std::string_view(text_).substr(line.offset, line.length);
}

std::vector<LineChange> Draft::changesFor(std::vector<Splice> splices) const {
  // From the right, so that the offsets of those still to come hold.
  std::ranges::stable_sort(splices, std::greater(), &Splice::offset);
  std::vector<LineChange> changes;
  const Line* current = nullptr;
  for (int untouched = INT32_MAX; const Splice& splice : splices) {
    if (splice.offset + splice.length > std::exchange(untouched, splice.offset)) return {};
    const Line& line = lineAt(splice.offset);
    const std::string text(textOf(line));
    if (std::exchange(current, &line) != &line) changes.push_back({line.number, text, text});
    changes.back().after.replace(splice.offset - line.offset, splice.length, splice.text);
  }
  for (LineChange& change : changes) {
    if (change.after.find_first_not_of(" \t\r\n\x9B") == std::string::npos) change.after.clear();
  }
  std::erase_if(changes, [](const LineChange& change) { return change.before == change.after; });
  std::ranges::reverse(changes);
  return changes;
}

std::optional<Draft> Draft::with(const Edit& edit) const {
  Draft edited;
  edited.ending_ = ending_;
  auto change = edit.changes.begin();
  for (const Line& line : lines_) {
    const bool changes = change != edit.changes.end() && change->number == line.number &&
                         change->before == textOf(line);
    if (changes && line.isKept) return std::nullopt;
    edited.append(changes ? std::string_view((change++)->after) : textOf(line), line.number);
    if (line.isKept) edited.lines_.back().isKept = true;
  }
  if (change != edit.changes.end()) return std::nullopt;
  return edited;
}

}  // namespace sizelab::squeeze
