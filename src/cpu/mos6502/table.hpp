#pragma once

#include <array>

#include "cpu/mos6502/instruction.hpp"

/// The one description of the 6502's encoding. Assembler, disassembler and core all derive from it.
namespace sizelab::mos6502 {
namespace decoding {

using enum Mnemonic;
using enum Mode;

// clang-format off
inline constexpr std::array<Mnemonic, 256> mnemonics{
//  x0   x1   x2   x3   x4   x5   x6   x7   x8   x9   xA   xB   xC   xD   xE   xF
    Brk, Ora, Jam, Slo, Nop, Ora, Asl, Slo, Php, Ora, Asl, Anc, Nop, Ora, Asl, Slo,  // 0x
    Bpl, Ora, Jam, Slo, Nop, Ora, Asl, Slo, Clc, Ora, Nop, Slo, Nop, Ora, Asl, Slo,  // 1x
    Jsr, And, Jam, Rla, Bit, And, Rol, Rla, Plp, And, Rol, Anc, Bit, And, Rol, Rla,  // 2x
    Bmi, And, Jam, Rla, Nop, And, Rol, Rla, Sec, And, Nop, Rla, Nop, And, Rol, Rla,  // 3x
    Rti, Eor, Jam, Sre, Nop, Eor, Lsr, Sre, Pha, Eor, Lsr, Alr, Jmp, Eor, Lsr, Sre,  // 4x
    Bvc, Eor, Jam, Sre, Nop, Eor, Lsr, Sre, Cli, Eor, Nop, Sre, Nop, Eor, Lsr, Sre,  // 5x
    Rts, Adc, Jam, Rra, Nop, Adc, Ror, Rra, Pla, Adc, Ror, Arr, Jmp, Adc, Ror, Rra,  // 6x
    Bvs, Adc, Jam, Rra, Nop, Adc, Ror, Rra, Sei, Adc, Nop, Rra, Nop, Adc, Ror, Rra,  // 7x
    Nop, Sta, Nop, Sax, Sty, Sta, Stx, Sax, Dey, Nop, Txa, Ane, Sty, Sta, Stx, Sax,  // 8x
    Bcc, Sta, Jam, Sha, Sty, Sta, Stx, Sax, Tya, Sta, Txs, Shs, Shy, Sta, Shx, Sha,  // 9x
    Ldy, Lda, Ldx, Lax, Ldy, Lda, Ldx, Lax, Tay, Lda, Tax, Lax, Ldy, Lda, Ldx, Lax,  // Ax
    Bcs, Lda, Jam, Lax, Ldy, Lda, Ldx, Lax, Clv, Lda, Tsx, Las, Ldy, Lda, Ldx, Lax,  // Bx
    Cpy, Cmp, Nop, Dcp, Cpy, Cmp, Dec, Dcp, Iny, Cmp, Dex, Sbx, Cpy, Cmp, Dec, Dcp,  // Cx
    Bne, Cmp, Jam, Dcp, Nop, Cmp, Dec, Dcp, Cld, Cmp, Nop, Dcp, Nop, Cmp, Dec, Dcp,  // Dx
    Cpx, Sbc, Nop, Isb, Cpx, Sbc, Inc, Isb, Inx, Sbc, Nop, Sbc, Cpx, Sbc, Inc, Isb,  // Ex
    Beq, Sbc, Jam, Isb, Nop, Sbc, Inc, Isb, Sed, Sbc, Nop, Isb, Nop, Sbc, Inc, Isb,  // Fx
};

/// By an opcode's low five bits.
inline constexpr std::array<Mode, 32> usualModes{
    Immediate, IndirectX, Immediate,   IndirectX, ZeroPage,  ZeroPage,  ZeroPage,  ZeroPage,
    Implied,   Immediate, Accumulator, Immediate, Absolute,  Absolute,  Absolute,  Absolute,
    Relative,  IndirectY, Implied,     IndirectY, ZeroPageX, ZeroPageX, ZeroPageX, ZeroPageX,
    Implied,   AbsoluteY, Implied,     AbsoluteY, AbsoluteX, AbsoluteX, AbsoluteX, AbsoluteX,
};
// clang-format on

constexpr Mode modeOf(uint8_t opcode) {
  const Mnemonic mnemonic = mnemonics[opcode];
  const Mode usual = usualModes[opcode % 32];
  if (mnemonic == Jsr) return Absolute;
  if (opcode == 0x6C) return Indirect;
  if (mnemonic == Brk || mnemonic == Rti || mnemonic == Rts || mnemonic == Jam) return Implied;
  if (usual == Accumulator && opcode >= 0x80) return Implied;
  const bool movesX = (opcode & 0xC2) == 0x82;
  if (movesX && usual == ZeroPageX) return ZeroPageY;
  return movesX && usual == AbsoluteX ? AbsoluteY : usual;
}

constexpr Status statusOf(uint8_t opcode) {
  const Mnemonic mnemonic = mnemonics[opcode];
  if (mnemonic == Ane || opcode == 0xAB || (mnemonic >= Sha && mnemonic <= Shs)) {
    return Status::Unstable;
  }
  const bool undocumented = mnemonic > Brk || (mnemonic == Nop && opcode != 0xEA) || opcode == 0xEB;
  return undocumented ? Status::Undocumented : Status::Documented;
}

}  // namespace decoding

/// What the processor does for any opcode, undocumented ones included.
constexpr Instruction decode(uint8_t opcode) {
  return {decoding::mnemonics[opcode], decoding::modeOf(opcode), decoding::statusOf(opcode)};
}

}  // namespace sizelab::mos6502
