/// sjasmplus's directives for data, addresses, paging and saving.

#include <fmt/format.h>

#include <bit>
#include <charconv>

#include "assembler/dialects/sjasmplus.hpp"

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

void Sjasmplus::setOrigin(Scanner& scanner) {
  const int address = addressIn(scanner);
  if (scanner.accept(',')) selectPage(slot_, countIn(scanner));
  if (isDisplacing_) return output.runAt(address);
  output.moveTo(address);
}

void Sjasmplus::displace(Scanner& scanner) {
  if (std::exchange(isDisplacing_, true))
    throw Mistake{{}, "DISP blocks cannot nest", "end the last with ENT"};
  output.runAt(addressIn(scanner));
  if (scanner.accept(',')) countIn(scanner);
}

void Sjasmplus::setDevice(Scanner& scanner) {
  static const Keywords<bool> devices{
      {"ZXSPECTRUM48 NOSLOT64K NONE", true},
      {"ZXSPECTRUM128 ZXSPECTRUM256 ZXSPECTRUM512 ZXSPECTRUM1024 ZXSPECTRUM2048 ZXSPECTRUM4096 "
       "ZXSPECTRUM8192 PENTAGON128 SCORPION256 ATMTURBO512 PENTAGON1024",
       false}};
  const std::string_view name = scanner.name(names);
  const bool* hasNoBanks = devices.find(name);
  if (hasNoBanks == nullptr) {
    throw Mistake{name, fmt::format("the device `{}` is not supported", name),
                  "use ZXSPECTRUM48 or ZXSPECTRUM128", true};
  }
  is48K_ = *hasNoBanks;
  if (scanner.accept(',')) expression(scanner);
}

int Sjasmplus::slotIn(Scanner& scanner) {
  const int slot = addressIn(scanner);
  if (slot % Paging::bankSize == 0) return slot / Paging::bankSize;
  return checkRange({slot}, 0, 3, "a slot", {}) ? slot : 3;
}

void Sjasmplus::selectPage(int slot, int page) {
  if (!checkRange({page}, 0, is48K_ ? 3 : Paging::bankCount - 1, "a page of RAM", {})) return;
  // The 48K device numbers its pages by their place.
  paging_.select(slot, is48K_ ? Paging().bankIn(page) : page);
  output.setMode(paging_.mode());
}

void Sjasmplus::mapPages(Scanner& scanner) {
  const int first = slotIn(scanner);
  if (scanner.accept("n")) unsupported("wrapping into the next page");
  const bool isSingle = scanner.accept("e") || scanner.accept("w") || scanner.peek() == ',';
  const int last = isSingle ? first : slotIn(scanner);
  scanner.expect(',');
  const int page = numberIn(scanner, 0, Paging::bankCount - 1, "a page of RAM");
  for (int slot = first; slot <= last; ++slot) {
    selectPage(slot, page + slot - first);
  }
  if (scanner.accept(',')) setOrigin(scanner);
}

int Sjasmplus::pageAt(int address) const {
  const int slot = address / Paging::bankSize % 4;
  return is48K_ ? slot : paging_.bankIn(slot) & (Paging::bankCount - 1);
}

/// `,start,length`, of which the length may be left out.
void Sjasmplus::saveBlock(Scanner& scanner) {
  scanner.expect(',');
  const int start = addressIn(scanner);
  const int length = scanner.accept(',') ? countIn(scanner) : addressSpaceSize;
  shipment.blocks.push_back({start, start + std::min(length, addressSpaceSize - start), paging_});
  scanner.takeRest();
}

void Sjasmplus::saveSnapshot(Scanner& scanner) {
  if (scanner.accept(',')) shipment.entry = addressIn(scanner);
}

void Sjasmplus::saveTape(Scanner& scanner) {
  fileName(scanner);
  Scanner typed = scanner;
  const std::string type = typed.accept(',') ? lowerCase(typed.word(names)) : "";
  if (!isAnyOf(type, "code", "headless", "basic", "numbers", "chars") || typed.peek() != ',') {
    return saveSnapshot(scanner);
  }
  scanner = typed;
  if (type != "headless") {
    scanner.skip();
    fileName(scanner);
  }
  saveBlock(scanner);
  if (isAnyOf(type, "code", "headless")) return;
  dropBasicBlock();
}

void Sjasmplus::saveToDisk(Scanner& scanner) {
  fileName(scanner);
  scanner.expect(',');
  if (!scanner.accept('|')) scanner.accept('&');
  const bool isBasic = fileName(scanner).ends_with(".B");
  saveBlock(scanner);
  if (isBasic) dropBasicBlock();
}

/// The last saved block is a loader. It is not shipped, but its USR tells the entry point.
void Sjasmplus::dropBasicBlock() {
  constexpr char usrToken = '\xC0';
  constexpr char valToken = '\xB0';
  constexpr char numberMark = '\x0E';
  const Shipment::Block block = shipment.blocks.back();
  shipment.blocks.pop_back();
  spend((block.end - block.start) * (1 + std::ssize(output.pieces)) / 32);
  std::string basic;
  for (int address = block.start; address < block.end; ++address) {
    basic += static_cast<char>(assembledByte(output, address, block.paging));
  }
  for (size_t usr = basic.find(usrToken); usr != std::string::npos;) {
    Scanner call(std::string_view(basic).substr(usr + 1));
    const bool isText = call.accept(valToken) && call.accept('"');
    const std::string_view digits = call.word(alphanumerics).substr(0, 5);
    int address = 0;
    if (isText) std::from_chars(digits.begin(), digits.end(), address);
    if (call.accept(numberMark) && call.rest().size() >= 4)
      address = wordAt(asBytes(call.rest()), 2);
    if (address >= Paging::bankSize) shipment.entry = address;
    usr = basic.find(usrToken, usr + 1);
  }
}

void Sjasmplus::beginRecording(bool isTape, Scanner& scanner) {
  endRecording();
  fileName(scanner);
  const bool isHeader = isTape && scanner.accept(',') && expression(scanner).number == 0;
  scanner.takeRest();
  recording_ = Recording{output.placements.size(), output.bytesKept(), isTape, isHeader};
}

void Sjasmplus::endRecording() {
  const auto recording = std::exchange(recording_, std::nullopt);
  if (!recording || recording->firstPlacement == output.placements.size()) return;
  const auto written = static_cast<int>(output.bytesKept() - recording->bytesBefore);
  if (fileSize_ > 0) output.fill(Output::Kind::Padding, std::exchange(fileSize_, 0) - written, 0);
  const auto placements = std::span(output.placements).subspan(recording->firstPlacement);
  const Shipment::Block whole{placements.front().address,
                              placements.back().address + placements.back().size, paging_};
  if (recording->isTapeHeader) {
    nextTapeBlockIsBasic_ = assembledByte(output, whole.start, paging_) == 0;
  } else if (recording->isTape && std::exchange(nextTapeBlockIsBasic_, false)) {
    shipment.blocks.push_back(whole);
    dropBasicBlock();
  } else {
    for (const Placement& placement : placements) {
      const Paging paging(output.pieces[placement.segment].mode);
      shipment.blocks.push_back({placement.address, placement.address + placement.size, paging});
    }
  }
}

}  // namespace sizelab::assembler
