/// The data directives that MADS adds to `dta`, and the buffer of .get and .sav.

#include <fmt/format.h>

#include "assembler/dialects/atari/mads.hpp"

namespace sizelab::assembler {

void Mads::emitDataOrZero(Scanner& scanner, char type) {
  Scanner zero("0");
  emitData(scanner.atEnd() ? zero : scanner, type);
}

/// `.by` and its kin, whose items have blanks or commas between them.
void Mads::emitSpaced(Scanner& scanner, char directive) {
  std::vector<std::string_view> items = arguments(scanner);
  const auto cut = std::ranges::find_if(items, [](auto item) { return item[0] == '.'; });
  if (cut != items.end() && directive != 'f') {
    reporter.warn(
        {*cut, "MADS ignores this item and those after it", "`dta` and `.byte` take them"});
    items.erase(cut, items.end());
  }
  if (items.empty()) scanner.missing("a value");
  const bool hasOffset =
      isAnyOf(directive, 'b', 's', 'c') && items.size() > 1 && isAnyOf(items[0][0], '+', '-');
  const uint8_t offset = hasOffset ? evaluate(items[0]).number : 0;
  unit([&] {
    for (const std::string_view text : std::span(items).subspan(hasOffset)) {
      Bytes bytes = spacedItem(text, directive);
      std::ranges::for_each(bytes, [&](uint8_t& byte) { byte += offset; });
      output.emit(Output::Kind::Data, bytes);
    }
  });
}

Bytes Mads::spacedItem(std::string_view text, char directive) {
  Bytes bytes;
  if (directive == 'f') {
    appendReal(text, bytes);
  } else if (Scanner item(text); isQuote(item.peek())) {
    appendString(item, directive == 's', bytes);
    item.expectEnd();
    if (directive == 'c' && !bytes.empty()) bytes.back() += 0x80;
  } else {
    const Value value = directive == 'h' ? evaluate(fmt::format("${}", text)) : evaluate(text);
    appendNumber(value, isAnyOf(directive, 'w', 'd') ? 'a' : 'b', text, bytes);
    if (directive == 's') bytes[0] = screenCode(bytes[0]);
    if (directive == 'd') std::swap(bytes[0], bytes[1]);
  }
  return bytes;
}

/// `.bi 0110 1001*`, where `*` inverts its group.
void Mads::emitBits(Scanner& scanner) {
  Bytes bytes;
  int count = 0;
  for (const std::string_view group : arguments(scanner)) {
    const bool inverts = group.ends_with('*');
    for (size_t index = 0; index + inverts < group.size(); ++index, ++count) {
      if (count % 8 == 0) bytes.push_back(0);
      bytes.back() |= (parseDigits(group.substr(index, 1), 2, group) ^ inverts) << (7 - count % 8);
    }
  }
  unit([&] { output.emit(Output::Kind::Data, bytes); });
}

void Mads::get(Scanner& scanner) {
  const size_t start = isAnyOf(scanner.peek(), '[', '(') ? subscriptIn(scanner) : 0;
  const Bytes bytes = binaryFile(scanner);
  growTable(buffer_, start + bytes.size());
  std::ranges::copy(bytes, buffer_.begin() + start);
}

/// `.sav [start] length` puts part of the buffer into the program. With a file name it does
/// nothing.
void Mads::save(Scanner& scanner) {
  size_t start = isAnyOf(scanner.peek(), '[', '(') ? subscriptIn(scanner) : 0;
  if (isQuote(scanner.peek())) {
    scanner.takeRest();
    return;
  }
  size_t length = addressIn(scanner);
  if (scanner.accept(',')) start += std::exchange(length, addressIn(scanner));
  growTable(buffer_, start + length);
  unit([&] { output.emit(Output::Kind::Data, ByteView(buffer_).subspan(start, length)); });
}

}  // namespace sizelab::assembler
