/// `dta`, and the numbers and strings in it.

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <numbers>

#include "assembler/dialects/atari/atari_pass.hpp"

namespace sizelab::assembler {

uint8_t AtariPass::screenCode(uint8_t atascii) {
  constexpr std::array rows{0x40, 0x00, 0x20, 0x60};
  return (atascii & 0x9F) | rows[atascii >> 5 & 3];
}

/// Item by item, since `*` moves on between them.
void AtariPass::emitData(Scanner& scanner, char type) {
  unit([&] {
    item_.clear();
    appendData(scanner, type, item_);
  });
}

void AtariPass::appendData(Scanner& scanner, char type, Bytes& bytes) {
  const Deeper deeper(*this);
  do {
    appendItem(scanner, type, bytes);
    if (&bytes != &item_) continue;
    bytes.size() == 1 ? output.emitNumber(bytes[0], 1) : output.emit(Output::Kind::Data, bytes);
    bytes.clear();
  } while (scanner.accept(','));
}

void AtariPass::appendItem(Scanner& scanner, char type, Bytes& bytes) {
  const char first = scanner.peek();
  const bool isPlain = isDigit(first) || first == '$' ||
                       (isLetter(first) && Scanner(scanner).word(wordCharacters).size() > 3);
  isPlain ? appendExpression(scanner, type, bytes) : appendComposite(scanner, type, bytes);
}

/// An item that may be a string, a series or a list in brackets.
void AtariPass::appendComposite(Scanner& scanner, char type, Bytes& bytes) {
  const char first = scanner.peek();
  Scanner ahead = scanner;
  const std::string_view written = isLetter(first) ? ahead.word(wordCharacters) : "";
  const std::string word = lowerCase(written);
  const std::string_view types = isMads ? "abefghlmrtv" : "abhlr";
  if (isAnyOf(word, "c", "d") ? isQuote(ahead.peek()) : isMads && isQuote(first)) {
    scanner = ahead;
    return appendString(scanner, word.empty() ? first == '"' : word == "d", bytes);
  }
  if (isAnyOf(word, "sin", "cos", "rnd") && ahead.acceptAdjacent('(')) {
    scanner = ahead;
    return appendSeries(word, scanner, type, bytes);
  }
  if (word.size() == 1 && types.find(word) != std::string::npos && ahead.accept('(')) {
    scanner = ahead;
    appendData(scanner, word[0], bytes);
    return scanner.expect(')');
  }

  if (isMads && first == '(' && ahead.field(",").ends_with(')')) {
    Scanner inside = scanner;
    inside.skip();
    inside.field(",)");
    if (inside.peek() == ',') {
      scanner.skip();
      appendData(scanner, type, bytes);
      return scanner.expect(')');
    }
  }
  appendExpression(scanner, type, bytes);
}

void AtariPass::appendExpression(Scanner& scanner, char type, Bytes& bytes) {
  if (type == 'r' && !isMads) return appendReal(scanner.field(",)"), bytes);
  const char* start = scanner.position();
  const Value value = expression(scanner);
  appendNumber(value, type, scanner.since(start), bytes);
}

void AtariPass::appendNumber(const Value& value, char type, std::string_view text, Bytes& bytes) {
  const auto appendByte = [&](int number) { bytes.push_back(value.number >> 8 * number); };
  const auto appendWithin = [&](int size, std::string_view what) {
    const int64_t most = (int64_t{1} << 8 * size) - 1;
    if (size < 4) checkRange(value, -most, most, what, text);
    for (int number = 0; number < size; ++number) {
      appendByte(type == 'r' ? size - 1 - number : number);
    }
  };
  switch (type) {
    case 'b': return appendWithin(1, "a byte");
    case 'a':
    case 'v': return appendWithin(2, "a word");
    case 'e':
    case 't': return appendWithin(3, "a long word");
    case 'l': return appendByte(0);
    case 'h': return appendByte(1);
    case 'm': return appendByte(2);
    case 'g': return appendByte(3);
    default: return appendWithin(4, {});
  }
}

/// `sin(centre,amplitude,period[,first,last])`, `cos` likewise, and `rnd(least,most,count)`.
void AtariPass::appendSeries(std::string_view function, Scanner& scanner, char type, Bytes& bytes) {
  const Value centre = expression(scanner);
  scanner.expect(',');
  const Value amplitude = expression(scanner);
  scanner.expect(',');
  const int period = numberIn(scanner, 1, addressSpaceSize, "a period");
  int first = 0;
  int last = period - 1;
  if (scanner.accept(',')) {
    first = numberIn(scanner, -0xFFFF, 0xFFFF, "a place in the table");
    scanner.expect(',');
    last = numberIn(scanner, -0xFFFF, 0xFFFF, "a place in the table");
  }
  scanner.expect(')');
  spend(std::max(last - first, 0));
  mayVary = true;
  const auto low = static_cast<int32_t>(centre.number);
  const auto size = static_cast<int32_t>(amplitude.number);
  for (int step = first; step <= last; ++step) {
    // Both assemblers work in 80 bits, which decides how halves round.
    const long double angle = step * 2 * std::numbers::pi_v<long double> / period;
    const int64_t swing =
        function == "rnd"
            ? static_cast<int64_t>(random_() % (std::abs(int64_t{size} - low) + 1))
            : std::llrint(size * (function == "sin" ? std::sin(angle) : std::cos(angle)));
    appendNumber(centre.with(low + swing), type, {}, bytes);
  }
}

void AtariPass::appendString(Scanner& scanner, bool isScreenCode, Bytes& bytes) {
  const std::string text = scanner.plainString();
  bool marksEnd = isMads && scanner.acceptAdjacent('^');
  const int added = stringOffset(scanner);
  marksEnd = marksEnd || (isMads && scanner.acceptAdjacent('^'));
  for (size_t index = 0; index < text.size(); ++index) {
    const uint8_t code = text[index] | (marksEnd && index + 1 == text.size() ? 0x80 : 0);
    bytes.push_back((isScreenCode ? screenCode(code) : code) + added);
  }
}

/// What to add to each byte: `*` gives inverse video, and MADS also takes `+n` and `-n`.
int AtariPass::stringOffset(Scanner& scanner) {
  if (scanner.accept('*')) return 0x80;
  if (!isMads || !isAnyOf(scanner.peek(), '+', '-')) return 0;
  return lowByte(expression(scanner).number);
}

/// The OS's six bytes: a sign and a power of 100, then ten decimal digits.
void AtariPass::appendReal(std::string_view text, Bytes& bytes) {
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.begin() + text.starts_with('+'), text.end(), number);
  const double size = std::abs(number);
  if (end != text.end() || error != std::errc() || !std::isless(size, 1e98)) {
    throw Mistake{text, fmt::format("`{}` is not a real number below 1e98", excerpt(text))};
  }
  if (size < 1e-98) return append(bytes, Bytes(6));
  const std::string scientific = fmt::format("{:.9e}", size);
  const int power = std::stoi(scientific.substr(scientific.find('e') + 1));
  std::string digits = power % 2 != 0 ? scientific : "0" + fmt::format("{:.8e}", size);
  std::erase(digits, '.');
  bytes.push_back((number < 0 ? 0xC0 : 0x40) + (power >> 1));
  for (size_t index = 0; index < 10; index += 2) {
    bytes.push_back((digits[index] - '0') << 4 | (digits[index + 1] - '0'));
  }
}

}  // namespace sizelab::assembler
