#pragma once

#include <cstdint>
#include <string_view>

namespace sizelab::mos6502 {

// clang-format off
enum class Mnemonic : uint8_t {
  Lda, Ldx, Ldy, Ora, And, Eor, Adc, Sbc, Cmp, Cpx, Cpy, Bit, Nop,
  Sta, Stx, Sty,
  Asl, Rol, Lsr, Ror, Dec, Inc,
  Tax, Tay, Txa, Tya, Tsx, Txs, Inx, Iny, Dex, Dey, Clc, Sec, Cli, Sei, Cld, Sed, Clv,
  Pha, Php, Pla, Plp,
  Bpl, Bmi, Bvc, Bvs, Bcc, Bcs, Bne, Beq, Jmp, Jsr, Rts, Rti, Brk,
  // Undocumented from here on.
  Lax, Las, Anc, Alr, Arr, Sbx, Ane,
  Sax, Sha, Shx, Shy, Shs,
  Slo, Rla, Sre, Rra, Dcp, Isb,
  Jam,
};

enum class Mode : uint8_t {
  Implied, Accumulator,
  Immediate, Relative, ZeroPage, ZeroPageX, ZeroPageY, IndirectX, IndirectY,  // A byte follows.
  Absolute, AbsoluteX, AbsoluteY, Indirect,                                   // A word follows.
};
// clang-format on

enum class Status : uint8_t {
  Documented,
  Undocumented,  ///< Every NMOS chip does the same.
  Unstable,      ///< The result depends on the chip or on DMA, so tools must never generate it.
};

/// What an instruction does with the memory that its operand names.
enum class Access : uint8_t { None, Read, Write, Modify };

struct Instruction {
  Mnemonic mnemonic = Mnemonic::Nop;
  Mode mode = Mode::Implied;
  Status status = Status::Documented;

  constexpr bool operator==(const Instruction&) const = default;

  /// With the opcode.
  constexpr int size() const {
    return mode >= Mode::Absolute ? 3 : mode >= Mode::Immediate ? 2 : 1;
  }

  constexpr bool usesStack() const {
    using enum Mnemonic;
    return (mnemonic >= Pha && mnemonic <= Plp) || (mnemonic >= Jsr && mnemonic <= Brk);
  }

  constexpr Access access() const {
    using enum Mnemonic;
    const auto within = [&](Mnemonic first, Mnemonic last) {
      return mnemonic >= first && mnemonic <= last;
    };
    if (mode < Mode::ZeroPage) return Access::None;
    if (within(Lda, Nop) || within(Lax, Ane)) return Access::Read;
    if (within(Sta, Sty) || within(Sax, Shs)) return Access::Write;
    return within(Asl, Inc) || within(Slo, Isb) ? Access::Modify : Access::None;
  }
};

std::string_view nameOf(Mnemonic mnemonic);

/// The operand as MADS and xasm write it, with `{}` where a value goes: "@", "#{}", "({}),y".
std::string_view nameOf(Mode mode);

}  // namespace sizelab::mos6502
