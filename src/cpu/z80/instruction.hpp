#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sizelab::z80 {

// clang-format off
enum class Mnemonic : uint8_t {
  Add, Adc, Sub, Sbc, And, Xor, Or, Cp,
  Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl,
  Rlca, Rrca, Rla, Rra, Daa, Cpl, Scf, Ccf,
  Ldi, Cpi, Ini, Outi, Ldd, Cpd, Ind, Outd, Ldir, Cpir, Inir, Otir, Lddr, Cpdr, Indr, Otdr,
  Bit, Res, Set, Inc, Dec, Neg, Rrd, Rld,
  Ld, Push, Pop, Ex, Exx, In, Out,
  Jp, Jr, Djnz, Call, Rst, Ret, Retn, Reti,
  Nop, Halt, Di, Ei, Im,
  Prefix,  ///< Not an instruction: the next byte is looked up on another page.
};

enum class Operand : uint8_t {
  None,
  B, C, D, E, H, L, AtHL, A,  // In the order of their encoding.
  IXH, IXL, IYH, IYL, I, R, F,
  BC, DE, HL, SP, AF, ShadowAF, IX, IY,
  AtBC, AtDE, AtSP, AtIX, AtIY, AtC,
  AtIXOffset, AtIYOffset,
  IfNZ, IfZ, IfNC, IfC, IfPO, IfPE, IfP, IfM,
  Byte, Word, AtByte, AtWord, Relative,  // These follow the opcode.
  Number,  ///< Part of the opcode: a bit, a restart address, an interrupt mode or OUT's 0.
};
// clang-format on

/// The prefix bytes before an opcode. On the last two pages the offset precedes the opcode.
enum class Page : uint8_t { Main, CB, ED, DD, FD, DDCB, FDCB };

inline constexpr std::array allPages{Page::Main, Page::CB,   Page::ED,  Page::DD,
                                     Page::FD,   Page::DDCB, Page::FDCB};

/// Operands stand as in Zilog's syntax: `add a,b` has two and `sub b` has one.
struct Instruction {
  Mnemonic mnemonic = Mnemonic::Nop;
  Operand first = Operand::None;
  Operand second = Operand::None;
  /// The register that also gets the result in `rlc (ix+0),b` or `set 0,(ix+0),b`.
  Operand copy = Operand::None;
  uint8_t number = 0;

  constexpr bool operator==(const Instruction&) const = default;
  constexpr bool has(Operand operand) const { return first == operand || second == operand; }
};

constexpr bool isCondition(Operand operand) {
  return operand >= Operand::IfNZ && operand <= Operand::IfM;
}
constexpr bool isPair(Operand operand) { return operand >= Operand::BC && operand <= Operand::IY; }
constexpr bool isIndexed(Operand operand) {
  return operand == Operand::AtIXOffset || operand == Operand::AtIYOffset;
}

/// How many bytes the operand adds to the instruction.
constexpr int sizeOf(Operand operand) {
  using enum Operand;
  if (operand == Word || operand == AtWord) return 2;
  return isIndexed(operand) || operand == Byte || operand == AtByte || operand == Relative ? 1 : 0;
}

std::string_view nameOf(Mnemonic mnemonic);

/// In lower case, with `{}` where a value goes: "hl", "(ix{})", "({})".
std::string_view nameOf(Operand operand);

}  // namespace sizelab::z80
