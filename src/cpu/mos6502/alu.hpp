#pragma once

#include "cpu/mos6502/instruction.hpp"
#include "cpu/mos6502/registers.hpp"
#include "support/bytes.hpp"

/// The arithmetic, on a Datapath. In decimal mode it is the NMOS chip's, for invalid digits too.
namespace sizelab::mos6502::alu {

using enum Mnemonic;

constexpr bool overflows(uint8_t first, uint8_t second, unsigned sum) {
  return ((first ^ sum) & (second ^ sum) & 0x80) != 0;
}

void addBinary(auto& cpu, uint8_t value) {
  const unsigned sum = cpu.a + value + cpu.regs().carry;
  cpu.regs().overflow = overflows(cpu.a, value, sum);
  cpu.regs().carry = sum >> 8;
  cpu.a = cpu.test(sum);
}

/// Z comes from the binary sum, and N and V from the sum with only its low digit corrected.
void addDecimal(auto& cpu, uint8_t value) {
  const bool zero = isZero(cpu.a + value + cpu.regs().carry);
  int low = (cpu.a & 0x0F) + (value & 0x0F) + cpu.regs().carry;
  if (low > 9) low = ((low + 6) & 0x0F) + 0x10;
  const int sum = (cpu.a & 0xF0) + (value & 0xF0) + low;
  cpu.result = resultWith((sum & 0x80) != 0, zero);
  cpu.regs().overflow = overflows(cpu.a, value, sum);
  cpu.regs().carry = sum >= 0xA0;
  cpu.a = lowByte(cpu.regs().carry ? sum + 0x60 : sum);
}

/// All flags come from the binary difference.
void subtractDecimal(auto& cpu, uint8_t value) {
  int low = (cpu.a & 0x0F) - (value & 0x0F) - !cpu.regs().carry;
  if (low < 0) low = ((low - 6) & 0x0F) - 0x10;
  const int difference = (cpu.a & 0xF0) - (value & 0xF0) + low;
  addBinary(cpu, ~value);
  cpu.a = lowByte(difference < 0 ? difference - 0x60 : difference);
}

void add(auto& cpu, uint8_t value) {
  if (cpu.regs().decimal) [[unlikely]] {
    return addDecimal(cpu, value);
  }
  addBinary(cpu, value);
}

void subtract(auto& cpu, uint8_t value) {
  if (cpu.regs().decimal) [[unlikely]] {
    return subtractDecimal(cpu, value);
  }
  addBinary(cpu, ~value);
}

uint8_t compare(auto& cpu, uint8_t first, uint8_t second) {
  cpu.regs().carry = first >= second;
  return cpu.test(first - second);
}

/// A shift, a rotation or a step by one.
template <Mnemonic Name>
uint8_t modify(auto& cpu, uint8_t value) {
  if constexpr (Name == Inc || Name == Dec) return cpu.test(Name == Inc ? value + 1 : value - 1);
  constexpr bool leftwards = Name == Asl || Name == Rol;
  const bool incoming = (Name == Rol || Name == Ror) && cpu.regs().carry;
  cpu.regs().carry = leftwards ? value >> 7 : value & 1;
  return cpu.test(leftwards ? value << 1 | incoming : value >> 1 | incoming << 7);
}

/// ARR: AND, then ROR, with the adder setting C and V and correcting decimal digits.
void andThenRotate(auto& cpu, uint8_t value) {
  const uint8_t both = cpu.a & value;
  cpu.a = modify<Ror>(cpu, both);
  cpu.regs().overflow = ((both ^ cpu.a) & 0x40) != 0;
  cpu.regs().carry = both >= 0x80;
  if (!cpu.regs().decimal) return;
  if ((both & 0x0F) >= 0x05) cpu.a = (cpu.a & 0xF0) | ((cpu.a + 6) & 0x0F);
  cpu.regs().carry = both >= 0x50;
  if (cpu.regs().carry) cpu.a = lowByte(cpu.a + 0x60);
}

}  // namespace sizelab::mos6502::alu
