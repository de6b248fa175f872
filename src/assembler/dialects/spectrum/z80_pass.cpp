#include "assembler/dialects/spectrum/z80_pass.hpp"

#include <fmt/format.h>

#include "assembler/dialects/dialects.hpp"

namespace sizelab::assembler {

std::optional<std::string> Z80Pass::acceptString(Scanner& scanner) {
  if (!isQuote(scanner.peek())) return std::nullopt;
  Scanner ahead = scanner;
  std::string text = string(ahead);
  if (text.size() == 1 && !ahead.atEndOfItem() && ahead.peek() != '}') return std::nullopt;
  scanner = ahead;
  return text;
}

bool Z80Pass::appendItem(Scanner& scanner, Bytes& bytes, int offset) {
  const auto text = acceptString(scanner);
  if (!text) {
    bytes.push_back(numberOfSize(scanner, 1) + offset);
    return false;
  }
  for (const char character : *text) {
    bytes.push_back(character + offset);
  }
  return true;
}

Bytes Z80Pass::items(Scanner& scanner) {
  Bytes bytes;
  bytes.reserve(scanner.rest().size());
  do {
    appendItem(scanner, bytes);
  } while (scanner.accept(','));
  return bytes;
}

int64_t Z80Pass::numberOfSize(Scanner& scanner, int size) {
  const char* start = scanner.position();
  const Value value = expression(scanner);
  if (instructions.style.relaxed) warnIfCut(*this, value, size, scanner.since(start));
  return value.number;
}

void Z80Pass::emitNumbers(Scanner& scanner, int size) {
  do {
    output.emitNumber(numberOfSize(scanner, size), size);
  } while (scanner.accept(','));
}

int64_t Z80Pass::parseNumber(std::string_view literal, bool hasBinaryPrefix) {
  const char prefix = literal.size() > 2 && literal[0] == '0' ? lowerCase(literal[1]) : '\0';
  const char suffix = lowerCase(literal.back());
  if (prefix == 'x') return parseDigits(literal.substr(2), 16, literal);
  if (hasBinaryPrefix && isAnyOf(prefix, 'b', 'q') && suffix != 'h') {
    return parseDigits(literal.substr(2), prefix == 'b' ? 2 : 8, literal);
  }
  const std::string_view digits = literal.substr(0, literal.size() - 1);
  switch (suffix) {
    case 'h': return parseDigits(digits, 16, literal);
    case 'b': return parseDigits(digits, 2, literal);
    case 'o':
    case 'q': return parseDigits(digits, 8, literal);
    case 'd': return parseDigits(digits, 10, literal);
    default: return parseDigits(literal, 10, literal);
  }
}

void Z80Pass::end(Scanner& scanner) {
  leave(Exit::Source);
  if (scanner.atEnd()) return;
  const int address = addressIn(scanner);
  if (!shipment.entry) shipment.entry = address;
}

void Z80Pass::unknownOperation(std::string_view word, Speller speller, std::string_view otherwise) {
  if (reporter.showsErrors()) speller.considerAll(Z80Instructions::mnemonics().words());
  throw Mistake{word,
                fmt::format("`{}` is not an instruction, a directive or a macro", excerpt(word)),
                speller.help(otherwise)};
}

bool isZ80Word(std::string_view word) {
  static const Keywords<bool> directives{
      {"db dw ds defb defw defs defm incbin include device", true}};
  return Z80Instructions::mnemonics().find(word) != nullptr || directives.find(word) != nullptr;
}

}  // namespace sizelab::assembler
