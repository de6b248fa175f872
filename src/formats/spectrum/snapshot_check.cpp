#include "formats/spectrum/snapshot_check.hpp"

#include <zlib.h>

#include <algorithm>
#include <bitset>

#include "formats/spectrum/snapshot.hpp"
#include "support/cursor.hpp"

namespace sizelab::spectrum {
namespace {

class PageCheck {
 public:
  explicit PageCheck(const Path& name) : name_(name) {}

  void add(uint8_t page, size_t size) {
    if (seen_[page] || size != bankSize) {
      throw InputError(fmt::format("this snapshot is damaged: its page {} {}", page,
                                   seen_[page] ? "comes twice" : "does not unpack to 16K"),
                       name_.string());
    }
    seen_[page] = true;
  }

 private:
  const Path& name_;
  std::bitset<256> seen_;
};

/// 0 if it is damaged or larger than a bank.
size_t inflatedSize(ByteView packed) {
  Bank bank;
  uLongf size = bank.size();
  return uncompress(bank.data(), &size, packed.data(), packed.size()) == Z_OK ? size : 0;
}

/// $ED $ED, a count and a byte stand for a run.
size_t expandedSize(ByteView packed) {
  constexpr size_t runCodeSize = 4;
  size_t size = 0;
  while (!packed.empty()) {
    const bool isRun = asText(packed).starts_with("\xED\xED");
    if (isRun && packed.size() < runCodeSize) return 0;
    size += isRun ? packed[2] : 1;
    packed = packed.subspan(isRun ? runCodeSize : 1);
  }
  return size;
}

void checkWholeRam(uint8_t flags, ByteView block, const Path& name) {
  constexpr std::string_view endMark{"\0\xED\xED\0", 4};
  const bool isPacked = (flags & 0x20) != 0;
  const size_t end = asText(block).find(endMark);
  if (!isPacked || (end != std::string::npos && expandedSize(block.first(end)) == 3 * bankSize))
    return;
  throw InputError("this snapshot is damaged or cut off: it does not unpack to 48K", name.string());
}

Bytes partsOfSzx(ByteView file, const Path& name) {
  constexpr size_t headerSize = 8;
  constexpr std::array<std::string_view, 5> used{"CRTR", "Z80R", "SPCR", {"AY\0\0", 4}, "RAMP"};
  Cursor cursor(file, "its header", name.string());
  Bytes parts;
  append(parts, cursor.take(headerSize));
  cursor.enter("a block");
  for (PageCheck pages(name); !cursor.atEnd();) {
    const ByteView start = cursor.rest();
    const std::string_view kind = asText(cursor.take(4));
    Cursor block(cursor.take(cursor.littleEndian(4)), "a RAM page", name.string());
    if (kind == "RAMP") {
      const bool isPacked = (block.littleEndian(2) & 1) != 0;
      const uint8_t page = block.byte();
      pages.add(page, isPacked ? inflatedSize(block.rest()) : block.rest().size());
    }
    if (std::ranges::count(used, kind) > 0) append(parts, cursor.takenSince(start));
  }
  return parts;
}

Bytes partsOfZ80(ByteView file, const Path& name) {
  constexpr size_t firstHeaderSize = 30;
  constexpr size_t programCounterField = 6;
  constexpr size_t flagsField = 12;
  constexpr size_t notPacked = 0xFFFF;
  constexpr int firstRamPage = 3;
  constexpr std::string_view levelData{"\0\0\0SLT", 6};
  Cursor cursor(file, "its header", name.string());
  Bytes parts;
  append(parts, cursor.take(firstHeaderSize));
  // The format says that 255 stands for 1 here, which the library does not know.
  if (parts[flagsField] == 0xFF) parts[flagsField] = 1;
  const ByteView afterHeader = cursor.rest();
  // Version 1 has its program counter here, and one block of 48K.
  if (wordAt(parts, programCounterField) != 0) {
    checkWholeRam(parts[flagsField], cursor.take(afterHeader.size()), name);
  } else {
    cursor.take(cursor.littleEndian(2));
  }
  append(parts, cursor.takenSince(afterHeader));
  cursor.enter("a RAM page");
  for (PageCheck pages(name); !cursor.atEnd() && !asText(cursor.rest()).starts_with(levelData);) {
    const ByteView start = cursor.rest();
    const size_t length = cursor.littleEndian(2);
    const uint8_t page = cursor.byte();
    const ByteView bytes = cursor.take(length == notPacked ? bankSize : length);
    if (page < firstRamPage) continue;
    pages.add(page, length == notPacked ? bankSize : expandedSize(bytes));
    append(parts, cursor.takenSince(start));
  }
  return parts;
}

}  // namespace

Bytes checkedPartsOf(ByteView file, const Path& name) {
  const std::string extension = extensionOf(name);
  if (extension == ".szx") return partsOfSzx(file, name);
  return extension == ".z80" ? partsOfZ80(file, name) : Bytes(file.begin(), file.end());
}

}  // namespace sizelab::spectrum
