#include "squeeze/draft.hpp"

#include <algorithm>
#include <utility>

namespace sizelab::squeeze {
namespace {

constexpr std::string_view atasciiEnding = "\x9B";

std::string_view endingIn(std::string_view text) {
  for (const std::string_view ending : {std::string_view("\r\n"), {"\n"}, {"\r"}, atasciiEnding}) {
    if (text.find(ending) != std::string_view::npos) return ending;
  }
  return "\n";
}

}  // namespace

Draft::Draft(std::string_view text) : ending_(endingIn(text)) { append(text, std::nullopt); }

void Draft::append(std::string_view text, std::optional<int> number) {
  while (!text.empty()) {
    const size_t end = text.find_first_of(ending_ == atasciiEnding ? ending_ : "\r\n");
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
  for (const Splice& splice : splices) {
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
    edited.append(changes ? std::string_view((change++)->after) : textOf(line), line.number);
  }
  if (change != edit.changes.end()) return std::nullopt;
  return edited;
}

}  // namespace sizelab::squeeze
