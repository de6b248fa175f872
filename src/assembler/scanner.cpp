#include "assembler/scanner.hpp"

#include <fmt/format.h>

namespace sizelab::assembler {
namespace {

constexpr auto digitValues = [] {
  std::array<uint8_t, 256> values{};
  for (int code = 0; code < 256; ++code) {
    const char character = lowerCase(static_cast<char>(code));
    values[code] = isDigit(character)    ? character - '0'
                   : isLetter(character) ? character - 'a' + 10
                                         : UINT8_MAX;
  }
  return values;
}();

[[noreturn]] void refuseDigits(std::string_view literal, int base) {
  throw Mistake{literal, fmt::format("`{}` is not a number in base {}", excerpt(literal), base)};
}

[[noreturn]] void refuseSize(std::string_view literal) {
  throw Mistake{literal, fmt::format("`{}` does not fit in 32 bits", excerpt(literal))};
}

}  // namespace

bool Scanner::acceptRest(std::string_view text) {
  if (!sameLetters(rest().substr(0, text.size()), text)) return false;
  static constexpr Alphabet continuations("_.");
  if (alphanumerics.has(text.back()) && continuations.has(adjacent(std::ssize(text)))) return false;
  skip(text.size());
  return true;
}

std::string_view Scanner::name(const Alphabet& alphabet) {
  if (isDigit(peek()) || !alphabet.has(peek())) missing("a name");
  return word(alphabet);
}

std::string_view Scanner::quoted(bool backslashEscapes) {
  const char quote = peek();
  if (!isQuote(quote)) missing("text in quotes");
  const std::string_view whole = rest().substr(0, lengthOfString(rest(), backslashEscapes));
  if (whole.size() < 2 || whole.back() != quote) {
    throw Mistake{whole, fmt::format("this string has no closing {}", quote)};
  }
  skip(whole.size());
  return whole.substr(1, whole.size() - 2);
}

std::string Scanner::plainString() {
  const char quote = peek();
  std::string text(quoted());
  while (adjacent() == quote) {
    text += quote;
    text += quoted();
  }
  return text;
}

std::string_view Scanner::field(std::string_view stops, bool backslashEscapes) {
  peek();
  const char* start = at_;
  int depth = 0;
  for (adjacentWord(alphanumerics); at_ != end_; adjacentWord(alphanumerics)) {
    const char character = *at_ == '\t' ? ' ' : *at_;
    if (depth <= 0 && std::ranges::find(stops, character) != stops.end()) break;
    depth += character == '(' || character == '[' || character == '{';
    depth -= character == ')' || character == ']' || character == '}';
    skip(isQuote(character) ? lengthOfString(rest(), backslashEscapes) : 1);
  }
  return trimmed(since(start));
}

void Scanner::missing(char character) { missing(fmt::format("`{}`", character)); }

void Scanner::missing(std::string_view what) {
  if (atEnd()) throw Mistake{rest(), fmt::format("expected {}, but the statement ends", what)};
  throw Mistake{rest(), fmt::format("expected {}, but found `{}`", what, excerpt(rest()))};
}

size_t lengthOfString(std::string_view text, bool backslashEscapes) {
  const char quote = text.front();
  for (size_t index = 1; index < text.size(); ++index) {
    if (text[index] == quote) return index + 1;
    index += backslashEscapes && quote == '"' && text[index] == '\\';
  }
  return text.size();
}

int64_t parseDigits(std::string_view digits, int base, std::string_view literal) {
  if (digits.empty()) refuseDigits(literal, base);
  int64_t number = 0;
  for (const char character : digits) {
    if (const int digit = digitValues[static_cast<uint8_t>(character)]; digit < base) {
      number = number * base + digit;
      if (number > UINT32_MAX) refuseSize(literal);
    } else if (!isAnyOf(character, '_', '\'', '$')) {
      refuseDigits(literal, base);
    }
  }
  return number;
}

std::string withoutControls(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(
      shown, [](uint8_t code) { return code < ' '; }, ' ');
  return shown;
}

std::string excerpt(std::string_view text) {
  constexpr size_t longest = 60;
  const std::string shown = withoutControls(trimmed(text).substr(0, longest));
  return trimmed(text).size() > longest ? shown + "..." : shown;
}

}  // namespace sizelab::assembler
