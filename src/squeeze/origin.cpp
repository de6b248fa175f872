#include "squeeze/origin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <ranges>

#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

std::string_view withoutComment(std::string_view line) {
  return line.substr(0, std::min(line.find_first_of(";\r\n\x9B"), line.find("//")));
}

std::string_view hexPrefixOf(std::string_view word) {
  for (const std::string_view prefix : {"$", "#", "0x"}) {
    if (word.starts_with(prefix)) return prefix;
  }
  return {};
}

std::optional<int> valueOf(std::string_view word) {
  const size_t prefix = hexPrefixOf(word).size();
  int value = 0;
  const auto [end, error] =
      std::from_chars(word.begin() + prefix, word.end(), value, prefix > 0 ? 16 : 10);
  return error == std::errc() && end == word.end() ? std::optional(value) : std::nullopt;
}

/// The operand of an ORG statement in a line, or nothing.
std::string_view originIn(std::string_view line) {
  constexpr std::string_view spaces = " \t";
  line = withoutComment(line);
  const size_t word = lowerCase(line).find("org");
  if (word == std::string::npos || (word > 0 && line.find_first_of(" \t.:", word - 1) != word - 1))
    return {};
  const size_t start = line.find_first_not_of(spaces, word + 3);
  if (start == std::string_view::npos || start == word + 3) return {};
  const std::string_view operand = line.substr(start, line.find_first_of(",:", start) - start);
  return operand.substr(0, operand.find_last_not_of(spaces) + 1);
}

}  // namespace

std::vector<Number> numbersIn(std::string_view line) {
  const auto isInWord = [](unsigned char each) {
    return std::isalnum(each) != 0 ||
           std::string_view("_$#.%?@").find(each) != std::string_view::npos;
  };
  std::vector<Number> numbers;
  line = withoutComment(line);
  for (const auto* start = line.begin();
       (start = std::find_if(start, line.end(), isInWord)) != line.end();) {
    if (std::string_view(start, line.end()).starts_with("#$")) ++start;
    const auto* end = std::find_if_not(start, line.end(), isInWord);
    if (const std::optional<int> value = valueOf({start, end}))
      numbers.push_back(
          {static_cast<int>(start - line.begin()), static_cast<int>(end - start), *value});
    start = end;
  }
  return numbers;
}

std::string shifted(std::string_view expression, int distance) {
  if (const std::optional<int> value = valueOf(expression)) {
    const std::string_view prefix = hexPrefixOf(expression);
    if (prefix.empty()) return fmt::to_string(*value + distance);
    const std::string_view digits = expression.substr(prefix.size());
    const std::string text = fmt::format("{:0{}X}", *value + distance, digits.size());
    return std::string(prefix) + (lowerCase(digits) == digits ? lowerCase(text) : text);
  }
  const size_t plus = expression.rfind('+');
  const auto term =
      plus == std::string_view::npos ? std::nullopt : valueOf(expression.substr(plus + 1));
  return term ? fmt::format("{}{:+}", expression.substr(0, plus), *term + distance)
              : fmt::format("{}{:+}", expression, distance);
}

std::optional<Edit> withShiftedOrigin(Edit edit, const Draft& draft, int distance) {
  for (const Draft::Line& line : std::views::reverse(draft.lines())) {
    const std::string_view origin = line.number < edit.line ? originIn(draft.textOf(line)) : "";
    if (origin.empty()) continue;
    if (std::ranges::count(edit.changes, line.number, &LineChange::number) > 0) break;
    const Splice splice{static_cast<int>(origin.data() - draft.text().data()),
                        static_cast<int>(origin.size()), shifted(origin, distance)};
    const std::vector<LineChange> move = draft.changesFor({splice});
    edit.changes.insert(
        std::ranges::upper_bound(edit.changes, line.number, {}, &LineChange::number), move.begin(),
        move.end());
    return edit;
  }
  return std::nullopt;
}

}  // namespace sizelab::squeeze
