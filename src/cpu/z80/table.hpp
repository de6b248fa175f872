#pragma once

#include "cpu/z80/instruction.hpp"

/// The one description of the Z80's encoding. Assembler, disassembler and core all derive from it.
namespace sizelab::z80 {
namespace decoding {

using enum Mnemonic;
using enum Operand;

/// An opcode's bits are xx yyy zzz, and yyy is pp q.
struct Fields {
  int x, y, z, p;
  bool q;

  constexpr explicit Fields(uint8_t opcode)
      : x(opcode >> 6), y(opcode >> 3 & 7), z(opcode & 7), p(y >> 1), q((y & 1) != 0) {}
};

template <class Enum>
constexpr Enum nth(Enum first, int index) {
  return static_cast<Enum>(static_cast<int>(first) + index);
}

constexpr Instruction numbered(Instruction instruction, int number) {
  instruction.number = number;
  return instruction;
}

constexpr Instruction load(Operand first, Operand second, bool reversed) {
  return reversed ? Instruction{Ld, second, first} : Instruction{Ld, first, second};
}

constexpr Instruction arithmetic(int operation, Operand source) {
  const Mnemonic mnemonic = nth(Add, operation);
  const bool namesA = mnemonic == Add || mnemonic == Adc || mnemonic == Sbc;
  return namesA ? Instruction{mnemonic, A, source} : Instruction{mnemonic, source};
}

constexpr Instruction firstQuarter(Fields f) {
  constexpr std::array<Instruction, 4> leaders{
      {{Nop}, {Ex, AF, ShadowAF}, {Djnz, Relative}, {Jr, Relative}}};
  constexpr std::array addresses{AtBC, AtDE, AtWord, AtWord};
  switch (f.z) {
    case 0: return f.y < 4 ? leaders[f.y] : Instruction{Jr, nth(IfNZ, f.y - 4), Relative};
    case 1: return f.q ? Instruction{Add, HL, nth(BC, f.p)} : Instruction{Ld, nth(BC, f.p), Word};
    case 2: return load(addresses[f.p], f.p == 2 ? HL : A, f.q);
    case 3: return {f.q ? Dec : Inc, nth(BC, f.p)};
    case 4: return {Inc, nth(B, f.y)};
    case 5: return {Dec, nth(B, f.y)};
    case 6: return {Ld, nth(B, f.y), Byte};
    default: return {nth(Rlca, f.y)};
  }
}

constexpr Instruction lastQuarter(Fields f) {
  constexpr std::array<Instruction, 4> column1{{{Ret}, {Exx}, {Jp, AtHL}, {Ld, SP, HL}}};
  constexpr std::array<Instruction, 8> column3{{{Jp, Word},
                                                {Prefix},
                                                {Out, AtByte, A},
                                                {In, A, AtByte},
                                                {Ex, AtSP, HL},
                                                {Ex, DE, HL},
                                                {Di},
                                                {Ei}}};
  constexpr std::array<Instruction, 4> column5{{{Call, Word}, {Prefix}, {Prefix}, {Prefix}}};
  constexpr std::array stacked{BC, DE, HL, AF};
  switch (f.z) {
    case 0: return {Ret, nth(IfNZ, f.y)};
    case 1: return f.q ? column1[f.p] : Instruction{Pop, stacked[f.p]};
    case 2: return {Jp, nth(IfNZ, f.y), Word};
    case 3: return column3[f.y];
    case 4: return {Call, nth(IfNZ, f.y), Word};
    case 5: return f.q ? column5[f.p] : Instruction{Push, stacked[f.p]};
    case 6: return arithmetic(f.y, Byte);
    default: return numbered({Rst, Number}, f.y * 8);
  }
}

constexpr Instruction mainPage(Fields f) {
  switch (f.x) {
    case 0: return firstQuarter(f);
    case 1:
      return f.y == 6 && f.z == 6 ? Instruction{Halt} : Instruction{Ld, nth(B, f.y), nth(B, f.z)};
    case 2: return arithmetic(f.y, nth(B, f.z));
    default: return lastQuarter(f);
  }
}

constexpr Instruction bitPage(Fields f, Operand target) {
  return f.x == 0 ? Instruction{nth(Rlc, f.y), target}
                  : numbered({nth(Bit, f.x - 1), Number, target}, f.y);
}

constexpr Instruction extendedPage(Fields f) {
  if (f.x == 2 && f.y >= 4 && f.z < 4) return {nth(Ldi, (f.y - 4) * 4 + f.z)};
  if (f.x != 1) return {Nop};
  constexpr std::array<Instruction, 8> column7{
      {{Ld, I, A}, {Ld, R, A}, {Ld, A, I}, {Ld, A, R}, {Rrd}, {Rld}, {Nop}, {Nop}}};
  constexpr std::array modes{0, 0, 1, 2};
  switch (f.z) {
    case 0: return {In, f.y == 6 ? F : nth(B, f.y), AtC};
    case 1: return {Out, AtC, f.y == 6 ? Number : nth(B, f.y)};
    case 2: return {f.q ? Adc : Sbc, HL, nth(BC, f.p)};
    case 3: return load(AtWord, nth(BC, f.p), f.q);
    case 4: return {Neg};
    case 5: return {f.y == 1 ? Reti : Retn};
    case 6: return numbered({Im, Number}, modes[f.y % 4]);
    default: return column7[f.y];
  }
}

/// A DD or FD prefix puts IX or IY in the place of HL, or else changes nothing.
constexpr Instruction indexPage(Fields f, bool iy) {
  const Instruction plain = mainPage(f);
  if (plain == Instruction{Ex, DE, HL}) return plain;
  const auto replace = [&](Operand operand) {
    if (operand == AtHL) return nth(plain.mnemonic == Jp ? AtIX : AtIXOffset, iy);
    if (operand == HL) return nth(IX, iy);
    if ((operand != H && operand != L) || plain.has(AtHL)) return operand;
    return nth(iy ? IYH : IXH, operand == L);
  };
  return {plain.mnemonic, replace(plain.first), replace(plain.second), None, plain.number};
}

constexpr Instruction indexBitPage(Fields f, bool iy) {
  Instruction instruction = bitPage(f, nth(AtIXOffset, iy));
  if (f.z != 6 && instruction.mnemonic != Bit) instruction.copy = nth(B, f.z);
  return instruction;
}

}  // namespace decoding

/// What the processor does for any opcode, undocumented ones included.
constexpr Instruction decode(Page page, uint8_t opcode) {
  using namespace decoding;
  const Fields fields(opcode);
  switch (page) {
    case Page::Main: return mainPage(fields);
    case Page::CB: return bitPage(fields, nth(B, fields.z));
    case Page::ED: return extendedPage(fields);
    case Page::DD:
    case Page::FD: return indexPage(fields, page == Page::FD);
    default: return indexBitPage(fields, page == Page::FDCB);
  }
}

/// The page that a Prefix opcode on `page` leads to.
constexpr Page pageAfter(Page page, uint8_t prefix) {
  switch (prefix) {
    case 0xDD: return Page::DD;
    case 0xED: return Page::ED;
    case 0xFD: return Page::FD;
    default: return page == Page::Main ? Page::CB : page == Page::DD ? Page::DDCB : Page::FDCB;
  }
}

}  // namespace sizelab::z80
