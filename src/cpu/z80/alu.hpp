#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "cpu/z80/instruction.hpp"

/// The Z80's arithmetic as pure functions from operands and old flags to a result and new flags.
namespace sizelab::z80 {

namespace flag {
inline constexpr unsigned carry = 0x01;
inline constexpr unsigned subtract = 0x02;
inline constexpr unsigned parity = 0x04;  ///< Also overflow.
inline constexpr unsigned half = 0x10;
inline constexpr unsigned zero = 0x40;
inline constexpr unsigned sign = 0x80;
inline constexpr unsigned copies = 0x28;  ///< Bits 3 and 5, undocumented, mostly of the result.
inline constexpr unsigned signZeroParity = sign | zero | parity;
}  // namespace flag

namespace alu {

struct Result {
  unsigned value;  ///< May have bits set above its width.
  unsigned flags;
};

template <size_t Size, class Function>
constexpr std::array<uint8_t, Size> tabulate(Function function) {
  std::array<uint8_t, Size> table{};
  for (unsigned index = 0; index < Size; ++index) {
    table[index] = function(index);
  }
  return table;
}

/// Sign, zero, the copied bits and carry of a 9-bit result.
inline constexpr auto resultFlags = tabulate<512>([](unsigned result) {
  return (result & (flag::sign | flag::copies)) | (result % 256 == 0 ? flag::zero : 0) |
         result >> 8;
});

inline constexpr auto logicFlags = tabulate<512>([](unsigned result) {
  return resultFlags[result] | (std::popcount(result % 256) % 2 == 0 ? flag::parity : 0);
});

/// Half carry and overflow from the carries into bits 4 to 8.
inline constexpr auto carryFlags = tabulate<32>([](unsigned carries) {
  return (carries & 1) * flag::half | ((carries >> 3 ^ carries >> 4) & 1) * flag::parity;
});

constexpr unsigned sumFlags(unsigned left, unsigned right, unsigned sum) {
  return resultFlags[sum] | carryFlags[(left ^ right ^ sum) >> 4];
}

constexpr Result add(uint8_t left, uint8_t right, unsigned carry = 0) {
  const unsigned sum = left + right + carry;
  return {sum, sumFlags(left, right, sum)};
}

constexpr Result subtract(uint8_t left, uint8_t right, unsigned borrow = 0) {
  const unsigned difference = (left - right - borrow) & 0x1FF;
  return {difference, sumFlags(left, right, difference) | flag::subtract};
}

constexpr Result logic(unsigned result, unsigned more = 0) {
  return {result, logicFlags[result] | more};
}

constexpr Result arithmetic(Mnemonic mnemonic, uint8_t a, uint8_t operand, unsigned flags) {
  switch (mnemonic) {
    case Mnemonic::Add: return add(a, operand);
    case Mnemonic::Adc: return add(a, operand, flags & flag::carry);
    case Mnemonic::Sub: return subtract(a, operand);
    case Mnemonic::Sbc: return subtract(a, operand, flags & flag::carry);
    case Mnemonic::And: return logic(a & operand, flag::half);
    case Mnemonic::Xor: return logic(a ^ operand);
    case Mnemonic::Or: return logic(a | operand);
    default: return {a, (subtract(a, operand).flags & ~flag::copies) | (operand & flag::copies)};
  }
}

inline constexpr auto incrementFlags =
    tabulate<256>([](unsigned old) { return add(old, 1).flags & ~flag::carry; });
inline constexpr auto decrementFlags =
    tabulate<256>([](unsigned old) { return subtract(old, 1).flags & ~flag::carry; });

/// INC, DEC and the shifts and rotations of the CB page.
constexpr Result modify(Mnemonic mnemonic, unsigned value, unsigned flags) {
  const unsigned carry = flags & flag::carry;
  const unsigned lowBit = value & 1;
  switch (mnemonic) {
    case Mnemonic::Inc: return {value + 1, incrementFlags[value] | carry};
    case Mnemonic::Dec: return {value - 1, decrementFlags[value] | carry};
    case Mnemonic::Rlc: return logic(value << 1 | value >> 7);
    case Mnemonic::Rl: return logic(value << 1 | carry);
    case Mnemonic::Sla: return logic(value << 1);
    case Mnemonic::Sll: return logic(value << 1 | 1);
    case Mnemonic::Rrc: return logic(value >> 1 | lowBit << 7 | lowBit << 8);
    case Mnemonic::Rr: return logic(value >> 1 | carry << 7 | lowBit << 8);
    case Mnemonic::Sra: return logic(value >> 1 | (value & 0x80) | lowBit << 8);
    default: return logic(value >> 1 | lowBit << 8);
  }
}

constexpr Result decimalAdjust(uint8_t a, unsigned flags) {
  const bool carry = (flags & flag::carry) != 0 || a > 0x99;
  const bool half = (flags & flag::half) != 0 || (a & 0x0F) > 9;
  const int correction = (carry ? 0x60 : 0) + (half ? 0x06 : 0);
  const uint8_t result = (flags & flag::subtract) != 0 ? a - correction : a + correction;
  return logic(result, (flags & flag::subtract) | ((a ^ result) & flag::half) | (carry ? 1 : 0));
}

/// The one-byte instructions that work on A and the flags alone.
constexpr Result onAccumulator(Mnemonic mnemonic, uint8_t a, unsigned flags, bool justSetFlags) {
  using enum Mnemonic;
  const unsigned kept = flags & flag::signZeroParity;
  const unsigned carry = flags & flag::carry;
  const unsigned leaked = (justSetFlags ? a : a | flags) & flag::copies;
  const auto rotate = [&](Mnemonic longForm) {
    const unsigned result = modify(longForm, a, flags).value;
    return Result{result, kept | (result & flag::copies) | result >> 8};
  };
  switch (mnemonic) {
    case Rlca: return rotate(Rlc);
    case Rrca: return rotate(Rrc);
    case Rla: return rotate(Rl);
    case Rra: return rotate(Rr);
    case Daa: return decimalAdjust(a, flags);
    case Cpl: return {a ^ 0xFFU, kept | carry | flag::half | flag::subtract | (~a & flag::copies)};
    case Scf: return {a, kept | leaked | flag::carry};
    default: return {a, kept | leaked | (carry != 0 ? flag::half : flag::carry)};
  }
}

/// ADD, ADC and SBC on a pair.
constexpr Result wordArithmetic(Mnemonic mnemonic, unsigned left, unsigned right, unsigned flags) {
  const unsigned carry = mnemonic == Mnemonic::Add ? 0 : flags & flag::carry;
  const bool subtracts = mnemonic == Mnemonic::Sbc;
  const unsigned sum = (subtracts ? left - right - carry : left + right + carry) & 0x1FFFF;
  const unsigned high = sumFlags(left >> 8, right >> 8, sum >> 8);
  if (mnemonic == Mnemonic::Add) {
    return {sum, (high & ~flag::signZeroParity) | (flags & flag::signZeroParity)};
  }
  return {sum, (high & ~(sum % 256 != 0 ? flag::zero : 0)) | (subtracts ? flag::subtract : 0)};
}

/// `leak` supplies flag bits 3 and 5.
constexpr unsigned bitFlags(uint8_t maskedValue, uint8_t leak, unsigned flags) {
  return (logicFlags[maskedValue] & flag::signZeroParity) | (leak & flag::copies) | flag::half |
         (flags & flag::carry);
}

/// LDI and CPI show bits 1 and 3 of an internal sum as flag bits 5 and 3.
constexpr unsigned blockCopies(unsigned sum) { return (sum & 0x08) | (sum & 0x02) << 4; }

/// INI, OUTI and their kin add the byte to `addend`; `b` is already counted down.
constexpr unsigned blockPortFlags(uint8_t value, uint8_t addend, uint8_t b) {
  const unsigned sum = value + addend;
  return resultFlags[b] | (value >> 6 & flag::subtract) | (sum >> 8) * (flag::half | flag::carry) |
         (logicFlags[(sum & 7) ^ b] & flag::parity);
}

/// While INIR, OTIR and their kin repeat, B passes through the adder once more.
constexpr unsigned repeatedPortFlags(unsigned flags, uint8_t b) {
  uint8_t counted = b;
  if ((flags & flag::carry) != 0) {
    counted += (flags & flag::subtract) != 0 ? -1 : 1;
    flags = (flags & ~flag::half) | ((b ^ counted) & flag::half);
  }
  return flags ^ (~logicFlags[counted & 7] & flag::parity);
}

}  // namespace alu
}  // namespace sizelab::z80
