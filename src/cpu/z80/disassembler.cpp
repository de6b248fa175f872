#include "cpu/z80/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cpu/z80/encoding.hpp"
#include "cpu/z80/table.hpp"

namespace sizelab::z80 {
namespace {

struct Decoded {
  Encoding encoding;
  int value = 0;
  int8_t offset = 0;
};

Decoded decodeBytes(const std::array<uint8_t, 4>& bytes) {
  const auto at = [](Page page, uint8_t opcode) {
    return Encoding{decode(page, opcode), page, opcode};
  };
  Encoding encoding = at(Page::Main, bytes[0]);
  if (encoding.instruction.mnemonic != Mnemonic::Prefix) return {encoding, wordAt(bytes, 1)};
  encoding = at(pageAfter(Page::Main, bytes[0]), bytes[1]);
  const auto offset = static_cast<int8_t>(bytes[2]);
  if (encoding.instruction.mnemonic == Mnemonic::Prefix && bytes[1] == 0xCB) {
    return {at(pageAfter(encoding.page, bytes[1]), bytes[3]), 0, offset};
  }
  const bool indexed = isIndexed(encoding.instruction.first);
  return {encoding, indexed ? bytes[3] : wordAt(bytes, 2), offset};
}

std::string valueText(Operand operand, const Decoded& decoded, uint16_t address) {
  const Instruction& instruction = decoded.encoding.instruction;
  if (isIndexed(operand)) return fmt::format("{:+}", decoded.offset);
  if (operand == Operand::Relative) {
    const int distance = decoded.encoding.size() + static_cast<int8_t>(decoded.value);
    const int target = address + distance;
    const bool wraps = target < 0 || target >= addressSpaceSize;
    return wraps ? fmt::format("${:+}", distance) : fmt::format("${:04x}", target);
  }
  if (instruction.mnemonic == Mnemonic::Rst) return fmt::format("${:02x}", instruction.number);
  if (operand == Operand::Number) return fmt::to_string(instruction.number);
  return sizeOf(operand) == 2 ? fmt::format("${:04x}", decoded.value)
                              : fmt::format("${:02x}", lowByte(decoded.value));
}

std::string textOf(const Decoded& decoded, uint16_t address) {
  const Instruction& instruction = decoded.encoding.instruction;
  std::string text(nameOf(instruction.mnemonic));
  char separator = ' ';
  for (const Operand operand : {instruction.first, instruction.second, instruction.copy}) {
    if (operand == Operand::None) continue;
    text += separator;
    text += fmt::format(fmt::runtime(nameOf(operand)), valueText(operand, decoded, address));
    separator = ',';
  }
  return text;
}

Disassembly asData(ByteView code) {
  return {fmt::format("db ${:02x}", fmt::join(code, ",$")), static_cast<int>(code.size())};
}

}  // namespace

Disassembly disassemble(ByteView code, uint16_t address) {
  std::array<uint8_t, 4> bytes{};
  std::copy_n(code.begin(), std::min(code.size(), bytes.size()), bytes.begin());
  const Decoded decoded = decodeBytes(bytes);
  const Encoding& encoding = decoded.encoding;
  const bool usual = std::ranges::any_of(encodings(), [&](const Encoding& each) {
    return each.page == encoding.page && each.opcode == encoding.opcode;
  });
  if (!usual && (encoding.page == Page::DD || encoding.page == Page::FD)) {
    return asData(code.first(1));
  }
  const size_t size = encoding.size();
  if (size > code.size()) return asData(code);
  if (usual) return {textOf(decoded, address), encoding.size()};
  Disassembly data = asData(code.first(size));
  data.text += " ; " + textOf(decoded, address);
  return data;
}

}  // namespace sizelab::z80
