/// sjasmplus's directives for data and messages.

#include <fmt/format.h>

#include <bit>

#include "assembler/dialects/spectrum/sjasmplus.hpp"

namespace sizelab::assembler {

std::string Sjasmplus::fileName(Scanner& scanner) {
  if (scanner.accept('<')) {
    const std::string_view name = scanner.field(">");
    scanner.expect('>');
    return std::string(name);
  }
  if (!isQuote(scanner.peek())) return std::string(scanner.field(" ,"));
  std::string name;
  do {
    name += scanner.quoted();
  } while (scanner.accept(".."));
  return name;
}

void Sjasmplus::emitText(Scanner& scanner, int offset, bool marksEnds, bool endsInZero) {
  Bytes bytes;
  do {
    const size_t start = bytes.size();
    const size_t shortestString = scanner.peek() == '\'' ? 2 : 1;
    const bool isString = appendItem(scanner, bytes, offset);
    if (marksEnds && isString && bytes.size() - start >= shortestString) bytes.back() |= 0x80;
  } while (scanner.accept(','));
  if (endsInZero) bytes.push_back(0);
  output.emit(Output::Kind::Data, bytes);
}

void Sjasmplus::emitHexadecimal(Scanner& scanner) {
  while (!scanner.atEnd()) {
    if (scanner.accept(',') || scanner.accept('"') || scanner.accept('\'')) continue;
    const std::string_view pair = scanner.rest().substr(0, 2);
    if (pair.size() < 2) throw Mistake{pair, "each byte needs two digits"};
    output.emitNumber(parseDigits(pair, 16, pair), 1);
    scanner.skip(2);
  }
}

void Sjasmplus::emitGraphics(Scanner& scanner) {
  int count = 0;
  uint8_t byte = 0;
  for (const char pixel : isQuote(scanner.peek()) ? scanner.quoted() : scanner.takeRest()) {
    if (isBlank(pixel)) continue;
    byte = byte << 1 | !isAnyOf(pixel, '-', '.', '_');
    if (++count % 8 == 0) output.emitNumber(byte, 1);
  }
  if (count % 8 != 0)
    throw Mistake{{}, fmt::format("a byte has 8 pixels, but {} are left over", count % 8)};
}

void Sjasmplus::reserve(Scanner& scanner) {
  const int count = countIn(scanner);
  Bytes start = scanner.accept(',') ? items(scanner) : Bytes();
  const uint8_t filler = start.empty() ? 0 : start.back();
  start.resize(start.size() > 1 ? std::min<size_t>(start.size(), count) : 0);
  output.emit(Output::Kind::Data, start);
  output.fill(Output::Kind::Padding, count - std::ssize(start), filler);
}

int Sjasmplus::paddingToAlign(Scanner& scanner, int address) {
  const int step = scanner.atEnd() ? 4 : numberIn(scanner, 1, 0x8000, "an alignment");
  if (!std::has_single_bit(static_cast<unsigned>(step))) {
    reporter.error({{}, fmt::format("an alignment is a power of two, but this is {}", step)});
  }
  return (step - address % step) % step;
}

void Sjasmplus::align(Scanner& scanner) {
  const int count = paddingToAlign(scanner, output.address());
  output.fill(Output::Kind::Padding, count, scanner.accept(',') ? numberOfSize(scanner, 1) : 0);
}

void Sjasmplus::includeBinary(Scanner& scanner, int headerSize) {
  ByteView bytes = job.sources.binary(fileName(scanner), currentFile());
  if (headerSize > 0 && std::ssize(bytes) >= headerSize) {
    constexpr size_t hobetaLength = 11;
    const size_t length = wordAt(bytes, hobetaLength);
    bytes = bytes.subspan(headerSize, std::min(length, bytes.size() - headerSize));
  }
  // Negative numbers count from the end.
  const auto position = [&](std::string_view what) {
    const int number = numberIn(scanner, -std::ssize(bytes), std::ssize(bytes), what);
    return number < 0 ? number + bytes.size() : number;
  };
  if (scanner.accept(',') && scanner.peek() != ',')
    bytes = bytes.subspan(position("an offset in this file"));
  if (scanner.accept(',')) bytes = bytes.first(position("a length in this file"));
  output.emit(Output::Kind::Data, bytes);
}

void Sjasmplus::display(Scanner& scanner) {
  std::string text;
  char format = 'h';
  do {
    if (scanner.accept('/')) {
      const std::string_view letter = scanner.name(alphanumerics);
      if (!isAnyOf(lowerCase(letter[0]), 'l', 't')) format = lowerCase(letter[0]);
    } else if (const auto literal = acceptString(scanner)) {
      text += *literal;
    } else {
      const auto value = static_cast<uint32_t>(expression(scanner).number);
      if (isAnyOf(format, 'h', 'a'))
        text += fmt::format("0x{:04X}{}", value, format == 'a' ? ", " : "");
      if (isAnyOf(format, 'd', 'a')) text += fmt::to_string(value);
      if (format == 'b') text += fmt::format("%{:08b}", lowByte(value));
      if (format == 'c') text += fmt::format("'{}'", static_cast<char>(value));
    }
  } while (scanner.accept(','));
  reporter.print(text);
}

void Sjasmplus::check(Scanner& scanner) {
  const std::string_view claim = trimmed(scanner.rest());
  const Value value = expression(scanner);
  if (scanner.accept(',')) scanner.takeRest();
  if (value.number != 0 || value.isUnknown) return;
  reporter.error({claim, fmt::format("this assertion fails: {}", excerpt(claim))});
}

}  // namespace sizelab::assembler
