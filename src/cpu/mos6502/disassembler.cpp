#include "cpu/mos6502/disassembler.hpp"

#include <fmt/format.h>

#include "cpu/mos6502/encoding.hpp"
#include "cpu/mos6502/table.hpp"

namespace sizelab::mos6502 {
namespace {

std::string valueText(Mode mode, ByteView code, uint16_t address) {
  if (code.size() == 1) return {};
  if (mode == Mode::Relative) {
    const int distance = 2 + static_cast<int8_t>(code[1]);
    const int target = address + distance;
    const bool wraps = target < 0 || target >= addressSpaceSize;
    return wraps ? fmt::format("*{:+}", distance) : fmt::format("${:04x}", target);
  }
  if (code.size() == 2) return fmt::format("${:02x}", code[1]);
  const bool looksShort = code[2] == 0 && mode != Mode::Indirect;
  return fmt::format("{}${:04x}", looksShort ? "a:" : "", wordAt(code, 1));
}

std::string textOf(const Instruction& instruction, ByteView code, uint16_t address) {
  std::string text(nameOf(instruction.mnemonic));
  if (instruction.mode == Mode::Implied) return text;
  return text + ' ' +
         fmt::format(fmt::runtime(nameOf(instruction.mode)),
                     valueText(instruction.mode, code, address));
}

std::string asData(ByteView code) { return fmt::format("dta ${:02x}", fmt::join(code, ",$")); }

}  // namespace

bool assemblesBack(uint8_t opcode) {
  const Instruction instruction = decode(opcode);
  const Mnemonic mnemonic = instruction.mnemonic;
  if (instruction.status == Status::Documented) return true;
  if (instruction.status == Status::Unstable) return false;
  return mnemonic != Mnemonic::Nop && mnemonic != Mnemonic::Jam &&
         encode(mnemonic, instruction.mode)->opcode == opcode;
}

Disassembly disassemble(ByteView code, uint16_t address) {
  const Instruction instruction = decode(code[0]);
  const int size = instruction.size();
  if (size > std::ssize(code)) return {asData(code), static_cast<int>(code.size())};
  code = code.first(size);
  const std::string text = textOf(instruction, code, address);
  return {assemblesBack(code[0]) ? text : asData(code) + " ; " + text, size};
}

}  // namespace sizelab::mos6502
