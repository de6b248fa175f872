/// sjasmplus's fake instructions, such as `ld de,hl`: each stands for a few real ones.

#include "assembler/dialects/spectrum/z80_instructions.hpp"

namespace sizelab::assembler {

std::pair<z80::Operand, z80::Operand> Z80Instructions::halvesOf(Operand pair) {
  using enum z80::Operand;
  switch (pair) {
    case BC: return {B, C};
    case DE: return {D, E};
    case HL: return {H, L};
    case IX: return {IXH, IXL};
    case IY: return {IYH, IYL};
    default: return {None, None};
  }
}

bool Z80Instructions::emitFake(Mnemonic mnemonic, const Argument& first, const Argument& second) {
  using enum z80::Mnemonic;
  if (!style.fakes) return false;
  if (isAnyOf(mnemonic, Rl, Rr, Sla, Sll, Sra, Srl)) return fakeShift(mnemonic, first.kind);
  if (isAnyOf(mnemonic, Add, Adc, Sub, Sbc))
    return fakeArithmetic(mnemonic, first.kind, second.kind);
  if (mnemonic == Ld && isPair(first.kind) && isPair(second.kind)) {
    return fakePairLoad(first.kind, second.kind);
  }
  return isAnyOf(mnemonic, Ld, Ldi, Ldd) && fakeMemoryLoad(mnemonic, first, second);
}

bool Z80Instructions::fakeShift(Mnemonic mnemonic, Operand pair) {
  using enum z80::Mnemonic;
  if (!isAnyOf(pair, Operand::BC, Operand::DE, Operand::HL)) return false;
  if (mnemonic == Sla && pair == Operand::HL) return emit(Add, pair, pair);
  const auto [high, low] = halvesOf(pair);
  const bool goesLeft = isAnyOf(mnemonic, Rl, Sla, Sll);
  return emit(mnemonic, goesLeft ? low : high) && emit(goesLeft ? Rl : Rr, goesLeft ? high : low);
}

bool Z80Instructions::fakeArithmetic(Mnemonic mnemonic, Operand target, Operand source) {
  using enum z80::Mnemonic;
  using enum z80::Operand;
  if (!isAnyOf(target, DE, HL) || !isAnyOf(source, BC, DE, HL, SP)) return false;
  if (mnemonic == Sub) emit(Or, A);
  const Mnemonic real = mnemonic == Sub ? Sbc : mnemonic;
  if (target == HL) return emit(real, HL, source);
  const Operand swapped = source == DE ? HL : source == HL ? DE : source;
  return emit(Ex, DE, HL) && emit(real, HL, swapped) && emit(Ex, DE, HL);
}

bool Z80Instructions::fakePairLoad(Operand target, Operand source) {
  using enum z80::Mnemonic;
  using enum z80::Operand;
  const auto [targetHigh, targetLow] = halvesOf(target);
  const auto [sourceHigh, sourceLow] = halvesOf(source);
  if (targetHigh == None || sourceHigh == None) return false;
  // No instruction has halves of two of HL, IX and IY.
  if (!emit(Ld, targetHigh, sourceHigh)) return emit(Push, source) && emit(Pop, target);
  return emit(Ld, targetLow, sourceLow);
}

/// Words through (hl) or (ix+n), and the `ldi` and `ldd` that step their pointer.
bool Z80Instructions::fakeMemoryLoad(Mnemonic mnemonic, const Argument& first,
                                     const Argument& second) {
  using enum z80::Mnemonic;
  using enum z80::Operand;
  constexpr std::array places{AtBC, AtDE, AtHL, AtIXOffset, AtIYOffset};
  constexpr std::array pointers{BC, DE, HL, IX, IY};
  const bool stores = std::ranges::count(places, first.kind) != 0;
  Argument memory = stores ? first : second;
  const Argument& other = stores ? second : first;
  const auto* place = std::ranges::find(places, memory.kind);
  if (place == places.end()) return false;
  const Operand pointer = pointers[place - places.begin()];
  const auto move = [&](const Argument& what) {
    return stores ? emit(Ld, memory, what) : emit(Ld, what, memory);
  };
  if (!isPair(other.kind)) {
    return mnemonic != Ld && move(other) && emit(mnemonic == Ldi ? Inc : Dec, pointer);
  }
  if (mnemonic == Ldd || !isAnyOf(other.kind, BC, DE, HL) || other.kind == pointer) return false;
  const auto [high, low] = halvesOf(other.kind);
  if (!move(low)) return false;
  if (mnemonic == Ld && pointer != HL) {
    ++memory.value.number;
    return move(high);
  }
  return emit(Inc, pointer) && move(high) && emit(mnemonic == Ldi ? Inc : Dec, pointer);
}

}  // namespace sizelab::assembler
