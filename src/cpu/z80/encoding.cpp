#include "cpu/z80/encoding.hpp"

#include <vector>

#include "cpu/z80/table.hpp"

namespace sizelab::z80 {
namespace {

constexpr bool isIndexBitPage(Page page) { return page == Page::DDCB || page == Page::FDCB; }

/// Whether another opcode, shorter or documented, does the same.
bool isAlias(Page page, uint8_t opcode) {
  const Instruction instruction = decode(page, opcode);
  if (page == Page::DD || page == Page::FD) return instruction == decode(Page::Main, opcode);
  if (isIndexBitPage(page)) return instruction.mnemonic == Mnemonic::Bit && opcode % 8 != 6;
  if (page != Page::ED) return false;
  if (instruction.mnemonic == Mnemonic::Nop) return true;
  if (instruction.mnemonic == Mnemonic::Ld && instruction.has(Operand::HL)) return true;
  for (int earlier = opcode % 8; earlier < opcode; earlier += 8) {
    if (decode(page, earlier) == instruction) return true;
  }
  return false;
}

std::vector<Encoding> listEncodings() {
  std::vector<Encoding> all;
  for (const Page page : allPages) {
    for (int opcode = 0; opcode < 256; ++opcode) {
      const Instruction instruction = decode(page, opcode);
      if (instruction.mnemonic == Mnemonic::Prefix || isAlias(page, opcode)) continue;
      all.push_back({instruction, page, static_cast<uint8_t>(opcode)});
    }
  }
  return all;
}

}  // namespace

int Encoding::size() const {
  const int prefixes = page == Page::Main ? 0 : isIndexBitPage(page) ? 2 : 1;
  return prefixes + 1 + sizeOf(instruction.first) + sizeOf(instruction.second);
}

std::array<uint8_t, 4> Encoding::bytes(int value, int offset) const {
  constexpr std::array<uint8_t, allPages.size()> prefixes{0, 0xCB, 0xED, 0xDD, 0xFD, 0xDD, 0xFD};
  const uint8_t prefix = prefixes[static_cast<size_t>(page)];
  if (page == Page::Main) return {opcode, lowByte(value), highByte(value)};
  if (isIndexBitPage(page)) return {prefix, 0xCB, lowByte(offset), opcode};
  if (isIndexed(instruction.first) || isIndexed(instruction.second)) {
    return {prefix, opcode, lowByte(offset), lowByte(value)};
  }
  return {prefix, opcode, lowByte(value), highByte(value)};
}

std::span<const Encoding> encodings() {
  static const std::vector<Encoding> all = listEncodings();
  return all;
}

}  // namespace sizelab::z80
