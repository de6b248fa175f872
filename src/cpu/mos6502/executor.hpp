#pragma once

#include <utility>

#include "cpu/mos6502/alu.hpp"
#include "cpu/mos6502/datapath.hpp"

/// What each instruction does, bus cycle by bus cycle, after its opcode has been fetched.
namespace sizelab::mos6502::executor {

using enum Mnemonic;

/// The bits of A that ANE and `lax #` take as set. It differs from chip to chip.
inline constexpr uint8_t floatingBits = 0xEE;

template <Mnemonic Name>
void consumeUndocumented(auto& cpu, uint8_t value) {
  Registers& regs = cpu.regs();
  if constexpr (Name == Lax) cpu.a = regs.x = cpu.test(value);
  if constexpr (Name == Las) cpu.a = regs.x = regs.s = cpu.test(value & regs.s);
  if constexpr (Name == Anc) regs.carry = (cpu.a = cpu.test(cpu.a & value)) >> 7;
  if constexpr (Name == Alr) cpu.a = alu::modify<Lsr>(cpu, cpu.a & value);
  if constexpr (Name == Arr) alu::andThenRotate(cpu, value);
  if constexpr (Name == Sbx) regs.x = alu::compare(cpu, cpu.a & regs.x, value);
  if constexpr (Name == Ane) cpu.a = cpu.test((cpu.a | floatingBits) & regs.x & value);
}

/// The instructions that read a value.
template <Mnemonic Name>
void consume(auto& cpu, uint8_t value) {
  Registers& regs = cpu.regs();
  if constexpr (Name == Lda) cpu.a = cpu.test(value);
  if constexpr (Name == Ldx) regs.x = cpu.test(value);
  if constexpr (Name == Ldy) regs.y = cpu.test(value);
  if constexpr (Name == Ora) cpu.a = cpu.test(cpu.a | value);
  if constexpr (Name == And) cpu.a = cpu.test(cpu.a & value);
  if constexpr (Name == Eor) cpu.a = cpu.test(cpu.a ^ value);
  if constexpr (Name == Adc) alu::add(cpu, value);
  if constexpr (Name == Sbc) alu::subtract(cpu, value);
  if constexpr (Name == Cmp) alu::compare(cpu, cpu.a, value);
  if constexpr (Name == Cpx) alu::compare(cpu, regs.x, value);
  if constexpr (Name == Cpy) alu::compare(cpu, regs.y, value);
  if constexpr (Name == Bit) {
    cpu.result = (value & cpu.a) | (value & flag::negative) << 1;
    regs.overflow = (value & flag::overflow) != 0;
  }
  consumeUndocumented<Name>(cpu, value);
}

template <Instruction Op>
void store(auto& cpu) {
  constexpr Mnemonic name = Op.mnemonic;
  Registers& regs = cpu.regs();
  uint16_t address = cpu.template address<Op>();
  uint8_t value = cpu.a & regs.x;
  if constexpr (name == Sta) value = cpu.a;
  if constexpr (name == Stx || name == Shx) value = regs.x;
  if constexpr (name == Sty || name == Shy) value = regs.y;
  if constexpr (name == Shs) regs.s = value;
  if constexpr (Op.status == Status::Unstable) {
    // The value meets the incremented high byte of the address on an internal bus.
    const uint8_t page = highByte(address - cpu.index(Op.mode));
    value &= page + 1;
    if (page != highByte(address)) address = makeWord(lowByte(address), value);
  }
  cpu.write(address, value);
}

/// An undocumented read-modify-write instruction is two documented ones at once.
constexpr std::pair<Mnemonic, Mnemonic> halvesOf(Mnemonic mnemonic) {
  switch (mnemonic) {
    case Slo: return {Asl, Ora};
    case Rla: return {Rol, And};
    case Sre: return {Lsr, Eor};
    case Rra: return {Ror, Adc};
    case Dcp: return {Dec, Cmp};
    case Isb: return {Inc, Sbc};
    default: return {mnemonic, Nop};
  }
}

template <Instruction Op>
void modifyMemory(auto& cpu) {
  constexpr auto halves = halvesOf(Op.mnemonic);
  const uint16_t address = cpu.template address<Op>();
  const uint8_t old = cpu.read(address);
  cpu.rewrite(address, old);
  const uint8_t value = alu::modify<halves.first>(cpu, old);
  consume<halves.second>(cpu, value);
  cpu.write(address, value);
}

template <Mnemonic Name>
bool branchHolds(const auto& cpu) {
  if constexpr (Name == Bpl || Name == Bmi) return isNegative(cpu.result) == (Name == Bmi);
  if constexpr (Name == Bvc || Name == Bvs) return cpu.regs().overflow == (Name == Bvs);
  if constexpr (Name == Bcc || Name == Bcs) return cpu.regs().carry == (Name == Bcs);
  return isZero(cpu.result) == (Name == Beq);
}

template <Mnemonic Name>
Ending branch(auto& cpu) {
  const auto distance = static_cast<int8_t>(cpu.nextByte());
  if (!branchHolds<Name>(cpu)) return Ending::Plain;
  const uint16_t after = cpu.pc;
  cpu.idle(after);
  cpu.pc += distance;
  cpu.bus.branched(after - 1, cpu.pc);
  if ((cpu.pc ^ after) <= 0xFF) [[likely]] {
    return Ending::QuickBranch;
  }
  cpu.idle(makeWord(lowByte(cpu.pc), highByte(after)));
  return Ending::Plain;
}

template <Mnemonic Name>
void jump(auto& cpu, uint16_t target) {
  cpu.bus.jumped(std::exchange(cpu.pc, target) - 1, target, Name);
}

/// The high byte of the target is read last, so the pushes can overwrite it.
void call(auto& cpu) {
  const uint8_t low = cpu.nextByte();
  cpu.idleOnStack();
  cpu.pushPc();
  jump<Jsr>(cpu, makeWord(low, cpu.nextByte()));
}

/// The last five cycles of BRK and of an interrupt.
void enterHandler(auto& cpu, uint8_t extraFlags) {
  cpu.pushPc();
  cpu.push(cpu.status() | extraFlags);
  cpu.regs().masked = true;
  const uint16_t vector = cpu.bus.acknowledgeNmi(cpu.time) ? nmiVector : irqVector;
  cpu.pc = vector;
  cpu.pc = cpu.nextWord();
}

template <Mnemonic Name>
void useStack(auto& cpu) {
  if constexpr (Name == Pha) return cpu.push(cpu.a);
  if constexpr (Name == Php) return cpu.push(cpu.status() | flag::software);
  cpu.idleOnStack();
  if constexpr (Name == Pla) cpu.a = cpu.test(cpu.pull());
  if constexpr (Name == Plp || Name == Rti) cpu.setStatus(cpu.pull());
  if constexpr (Name == Rti) jump<Rti>(cpu, cpu.pullWord());
  if constexpr (Name == Rts) {
    const uint16_t last = cpu.pullWord();
    cpu.idle(last);
    jump<Rts>(cpu, last + 1);
  }
}

template <Mnemonic Name>
void changeRegisters(auto& cpu) {
  Registers& regs = cpu.regs();
  if constexpr (Name == Tax) regs.x = cpu.test(cpu.a);
  if constexpr (Name == Tay) regs.y = cpu.test(cpu.a);
  if constexpr (Name == Txa) cpu.a = cpu.test(regs.x);
  if constexpr (Name == Tya) cpu.a = cpu.test(regs.y);
  if constexpr (Name == Tsx) regs.x = cpu.test(regs.s);
  if constexpr (Name == Txs) regs.s = regs.x;
  if constexpr (Name == Inx) regs.x = cpu.test(regs.x + 1);
  if constexpr (Name == Iny) regs.y = cpu.test(regs.y + 1);
  if constexpr (Name == Dex) regs.x = cpu.test(regs.x - 1);
  if constexpr (Name == Dey) regs.y = cpu.test(regs.y - 1);
  if constexpr (Name == Clc || Name == Sec) regs.carry = Name == Sec;
  if constexpr (Name == Cli || Name == Sei) regs.masked = Name == Sei;
  if constexpr (Name == Cld || Name == Sed) regs.decimal = Name == Sed;
  if constexpr (Name == Clv) regs.overflow = false;
}

/// The one-byte instructions, which all read the next byte in vain.
template <Instruction Op>
Ending executeImplied(auto& cpu) {
  constexpr Mnemonic name = Op.mnemonic;
  const bool wasMasked = cpu.regs().masked;
  cpu.idle(cpu.pc);
  if constexpr (name == Jam) {
    --cpu.pc;
    return Ending::Jam;
  } else if constexpr (name == Brk) {
    ++cpu.pc;
    enterHandler(cpu, flag::software);
    return Ending::Break;
  } else if constexpr (Op.usesStack()) {
    useStack<name>(cpu);
  } else if constexpr (Op.mode == Mode::Accumulator) {
    cpu.a = alu::modify<name>(cpu, cpu.a);
  } else {
    changeRegisters<name>(cpu);
  }
  constexpr bool changesMaskLate = name == Cli || name == Sei || name == Plp;
  return changesMaskLate && wasMasked != cpu.regs().masked ? Ending::MaskChange : Ending::Plain;
}

template <Instruction Op>
Ending execute(auto& cpu) {
  constexpr Mnemonic name = Op.mnemonic;
  if constexpr (Op.size() == 1) {
    return executeImplied<Op>(cpu);
  } else if constexpr (Op.mode == Mode::Relative) {
    return branch<name>(cpu);
  } else if constexpr (Op.mode == Mode::Immediate) {
    const uint8_t value = cpu.nextByte();
    consume<name>(cpu, name == Lax ? value & (cpu.a | floatingBits) : value);
  } else if constexpr (Op.access() == Access::Read) {
    consume<name>(cpu, cpu.read(cpu.template address<Op>()));
  } else if constexpr (Op.access() == Access::Write) {
    store<Op>(cpu);
  } else if constexpr (Op.access() == Access::Modify) {
    modifyMemory<Op>(cpu);
  } else if constexpr (name == Jsr) {
    call(cpu);
  } else {
    jump<Jmp>(cpu, cpu.template address<Op>());
  }
  return Ending::Plain;
}

}  // namespace sizelab::mos6502::executor
