#include "data/number_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "data/rounding.hpp"
#include "data/table.hpp"
#include "support/encoding.hpp"
#include "support/size_limit.hpp"
#include "support/text.hpp"

namespace sizelab::data {
namespace {

constexpr std::string_view separators = " \t,;\"'[]{}\x1A";

std::optional<double> wholeNumber(std::string_view digits, int base) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  return error == std::errc() && end == digits.end() ? std::optional<double>(value) : std::nullopt;
}

std::optional<double> magnitudeOf(std::string_view word) {
  if (word.starts_with("0x")) return wholeNumber(word.substr(2), 16);
  if (word.starts_with('$') || word.starts_with('#')) return wholeNumber(word.substr(1), 16);
  if (word.starts_with('%')) return wholeNumber(word.substr(1), 2);
  if (word.find_first_of("0123456789.") != 0) return std::nullopt;
  if (word.ends_with('h')) return wholeNumber(word.substr(0, word.size() - 1), 16);
  if (word.starts_with("0b")) return wholeNumber(word.substr(2), 2);
  double value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return error == std::errc() && end == word.end() ? std::optional(value) : std::nullopt;
}

std::optional<int> numberOf(std::string_view word) {
  const bool isNegative = word.starts_with('-');
  const auto magnitude = magnitudeOf(word.substr(isNegative || word.starts_with('+') ? 1 : 0));
  if (!magnitude || !isCountable(*magnitude)) return std::nullopt;
  return nearestInteger(isNegative ? -*magnitude : *magnitude);
}

bool isDirective(std::string_view word) {
  constexpr std::array<std::string_view, 7> names{"db", "defb", "dta", "byte",
                                                  "by", "dc.b", "data"};
  return std::ranges::count(names, word.substr(word.starts_with('.') ? 1 : 0)) > 0;
}

/// A semicolon starts a comment, except in a spreadsheet's row: one with nothing but decimals.
std::string_view withoutComment(std::string_view line) {
  const bool isRow = line.find_first_not_of("0123456789+-.,;\" \t") == std::string_view::npos &&
                     line.find(" ;") == std::string_view::npos && !line.starts_with(';');
  line = line.substr(0, std::min(line.find("//"), isRow ? line.size() : line.find(';')));
  if (line == "#" || line.starts_with("##")) return {};
  return line.substr(0, line.find("# "));
}

/// Where a comma or a semicolon has no value before it, though the line goes on to have one.
std::optional<size_t> emptyCell(std::string_view line) {
  bool hasValue = false;
  const size_t end = line.find_last_not_of(separators) + 1;
  for (size_t index = 0; index < end; ++index) {
    const bool endsCell = line[index] == ',' || line[index] == ';';
    if (endsCell && !hasValue) return index;
    hasValue = !endsCell && (hasValue || separators.find(line[index]) == std::string_view::npos);
  }
  return std::nullopt;
}

void readLine(Location place, std::vector<int>& numbers) {
  const std::string line = lowerCase(withoutComment(place.lineText));
  const auto fail = [&](size_t from, size_t to, std::string message, std::string help) {
    place.column = static_cast<int>(from) + 1;
    place.length = static_cast<int>(to - from);
    throw InputError({{.message = std::move(message), .location = place, .help = std::move(help)}});
  };
  if (const size_t comma = line.find(',');
      comma != std::string::npos && line.find(';') != std::string::npos) {
    fail(comma, comma + 1, "this line has both commas and semicolons",
         "write fractions with a point, and a space before a comment");
  }
  if (const std::optional<size_t> cell = emptyCell(line)) {
    fail(*cell, *cell + 1, "a value is missing here", "");
  }
  size_t end = 0;
  for (size_t start = line.find_first_not_of(separators); start != std::string::npos;
       start = line.find_first_not_of(separators, end)) {
    end = std::min(line.find_first_of(separators, start), line.size());
    const std::string_view word = std::string_view(line).substr(start, end - start);
    if (const std::optional<int> number = numberOf(word)) {
      numbers.push_back(*number);
    } else if (!isDirective(word) && !word.ends_with(':')) {
      fail(start, end, fmt::format("`{}` is not a number", printable(word.substr(0, 40))),
           "start a heading or a comment with `;`, and end a label with `:`");
    }
    if (numbers.size() > longestTable) {
      fail(start, end, fmt::format("a table has at most {} values", longestTable), "");
    }
  }
}

}  // namespace

std::vector<int> readNumbers(ByteView contents, const std::string& fileName) {
  limitSize("a table's text", contents.size(), megabytes(1), fileName);
  std::string_view text = withoutByteOrderMark(asText(contents));
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("this is not plain text", fileName,
                     "save UTF-16 as UTF-8, and name a file of raw bytes .bin");
  }
  std::vector<int> numbers;
  for (int line = 1; !text.empty(); ++line) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    readLine({.file = fileName, .line = line, .lineText = std::string(text.substr(0, end))},
             numbers);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  if (numbers.empty()) throw InputError("there are no numbers in it", fileName);
  return numbers;
}

}  // namespace sizelab::data
