/// sjasmplus's directives for addresses, paging and saving.

#include <fmt/format.h>

#include <charconv>

#include "assembler/dialects/spectrum/sjasmplus.hpp"

namespace sizelab::assembler {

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
