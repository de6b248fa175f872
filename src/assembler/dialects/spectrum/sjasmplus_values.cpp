/// What stands between sjasmplus's operators.

#include <fmt/format.h>

#include "assembler/dialects/spectrum/sjasmplus.hpp"

namespace sizelab::assembler {
namespace {

constexpr Alphabet sjasmplusDigits("_'");

std::string withEscapesResolved(std::string_view text) {
  constexpr std::string_view letters = "\\?'\"0abdefnrtv";
  constexpr auto meanings = std::to_array("\\?'\"\0\a\b\x7F\x1B\f\n\r\t\v");
  std::string resolved;
  for (size_t index = 0; index < text.size(); ++index) {
    const bool escapes = text[index] == '\\' && index + 1 < text.size();
    const size_t known = escapes ? letters.find(lowerCase(text[index + 1])) : std::string::npos;
    resolved += known == std::string::npos ? text[index] : meanings[known];
    index += known != std::string::npos;
  }
  return resolved;
}

/// From Windows-1251 to code page 866.
char toDosCyrillic(uint8_t code) {
  if (isAnyOf(code, 0xA8, 0xB8)) return static_cast<char>(code == 0xA8 ? 0xF0 : 0xF1);
  return static_cast<char>(code >= 0xF0 ? code - 0x10 : code >= 0xC0 ? code - 0x40 : code);
}

}  // namespace

Value Sjasmplus::primary(Scanner& scanner) {
  const char first = scanner.peek();
  const char* start = scanner.position();
  if (isDigit(first)) return number(scanner);
  if (first == '%' || (isAnyOf(first, '$', '#') && alphanumerics.has(scanner.adjacent(1)))) {
    scanner.skip();
    const std::string_view digits = scanner.adjacentWord(sjasmplusDigits);
    return {parseDigits(digits, first == '%' ? 2 : 16, scanner.since(start))};
  }
  if (first == '$') return dollars(scanner);
  if (first == '{') return assembledMemory(scanner);
  if (isLetter(first) || isAnyOf(first, '_', '.', '@')) return namedValue(scanner);
  if (!isQuote(first)) scanner.missing("a value");
  uint32_t packed = 0;
  for (const uint8_t character : string(scanner)) {
    packed = packed << 8 | character;
  }
  return {packed};
}

Value Sjasmplus::number(Scanner& scanner) {
  const std::string_view literal = scanner.word(sjasmplusDigits);
  if (literal.empty()) scanner.missing("a number");
  const std::string_view suffix =
      literal.substr(std::min(literal.find_first_not_of("0123456789"), literal.size()));
  const bool mayBeLabel =
      suffix.size() == 2 ? suffix[0] == '_' : suffix.size() == 1 && instructions.isJump;
  if (!mayBeLabel || !isAnyOf(lowerCase(suffix.back()), 'b', 'f'))
    return {parseNumber(literal, true)};
  const int64_t label = parseDigits(literal.substr(0, literal.size() - suffix.size()), 10, literal);
  return valueOf(symbols.find(temporaryLabel(label, lowerCase(suffix.back()) == 'f')), literal);
}

/// The name of the latest label with this number, or of the one `ahead` of it.
std::string Sjasmplus::temporaryLabel(int64_t label, int ahead) {
  return fmt::format("{}{}{}", temporaryCounts_[label] + ahead, privateMark, label);
}

/// `$` is the address, `$$` a page and `$$$` the address outside DISP.
Value Sjasmplus::dollars(Scanner& scanner) {
  if (scanner.accept("$$$")) {
    return here().with(instructions.start - output.address() + output.loadAddress());
  }
  if (!scanner.accept("$$")) {
    scanner.skip();
    return here().with(instructions.start);
  }
  const std::string_view name = scanner.adjacentWord(names);
  if (name.empty()) return {pageAt(slot_ * Paging::bankSize)};
  Symbols::Entry* entry = lookUp(name);
  const Value address = valueOf(entry, name);
  const int* page = entry != nullptr ? std::any_cast<int>(&entry->detail) : nullptr;
  return address.with(page != nullptr ? *page : pageAt(static_cast<uint16_t>(address.number)));
}

Value Sjasmplus::namedValue(Scanner& scanner) {
  const std::string_view name = scanner.word(names);
  if (sameLetters(name, "exist")) {
    const bool isBracketed = scanner.accept('(');
    Symbols::Entry* entry = lookUp(scanner.name(names));
    if (isBracketed) scanner.expect(')');
    if (entry != nullptr) symbols.read(*entry);
    return {-(entry != nullptr)};
  }
  if (name == "__LINE__")
    return {reporter.statement != nullptr ? reporter.statement->place.line : 0};
  if (const auto value = builtIn(name)) return {*value};
  if (sameLetters(name, "pair") && scanner.accept('(')) {
    const Value high = expression(scanner);
    scanner.expect(',');
    const Value low = expression(scanner);
    scanner.expect(')');
    return {makeWord(low.number, high.number), low.isUnknown || high.isUnknown};
  }
  if (sameLetters(name, "sizeof") && scanner.peek() == '(') unsupported("SIZEOF");
  Symbols::Entry* entry = lookUp(name);
  if (entry == nullptr && name.front() != '.') symbols.noteUse(module_, name);
  return valueOf(entry, name);
}

std::optional<int> Sjasmplus::builtIn(std::string_view name) {
  constexpr int version = 0x011701;
  if (!name.starts_with('_')) return std::nullopt;
  if (name == "__SJASMPLUS__") return version;
  if (name == "_SJASMPLUS") return 1;
  if (isAnyOf(name, "__ERRORS__", "_ERRORS", "__WARNINGS__", "_WARNINGS")) return 0;
  return std::nullopt;
}

/// `{address}` is the word assembled there, and `{b address}` the byte.
Value Sjasmplus::assembledMemory(Scanner& scanner) {
  scanner.skip();
  const bool isByte = lowerCase(scanner.peek()) == 'b' && isBlank(scanner.adjacent(1));
  scanner.skip(isByte);
  const Value address = expression(scanner);
  scanner.expect('}');
  spend(std::ssize(output.pieces) / 32);
  const auto byteAt = [&](uint16_t at) { return assembledByte(output, at, paging_); };
  return address.with(makeWord(byteAt(address.number), isByte ? 0 : byteAt(address.number + 1)));
}

std::string Sjasmplus::string(Scanner& scanner) {
  std::string text;
  do {
    text +=
        scanner.peek() == '"' ? withEscapesResolved(scanner.quoted(true)) : scanner.plainString();
  } while (scanner.accept(".."));
  if (convertsToDos_) std::ranges::transform(text, text.begin(), toDosCyrillic);
  if (scanner.acceptAdjacent('Z')) text += '\0';
  if (scanner.acceptAdjacent('C') && !text.empty()) text.back() |= '\x80';
  return text;
}

}  // namespace sizelab::assembler
