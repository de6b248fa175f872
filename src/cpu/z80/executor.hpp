#pragma once

#include <algorithm>
#include <utility>

#include "cpu/z80/datapath.hpp"

/// What each instruction does, bus cycle by bus cycle, after its opcode has been fetched.
namespace sizelab::z80::executor {

using enum Mnemonic;
using enum Operand;

template <Operand To, Operand From>
void loadPair(auto& cpu) {
  if constexpr (From == Word) {
    cpu.template setPair<To>(cpu.nextWord());
  } else if constexpr (From == AtWord) {
    const uint16_t address = cpu.nextWord();
    cpu.template setPair<To>(cpu.readWord(address));
    cpu.regs().memptr = address + 1;
  } else if constexpr (To == AtWord) {
    const uint16_t address = cpu.nextWord();
    const uint16_t value = cpu.template pair<From>();
    cpu.write(address, lowByte(value));
    cpu.write(cpu.regs().memptr = address + 1, highByte(value));
  } else {
    cpu.idle(2);
    cpu.regs().sp = cpu.template pair<From>();
  }
}

template <Operand To, Operand From>
void loadSpecial(auto& cpu) {
  cpu.idle(1);
  if constexpr (To == I) cpu.regs().i = cpu.a;
  // A bus may take an interest in R, which programs use as noise.
  constexpr bool busHearsOfR = requires { cpu.bus().refreshRead(cpu.a); };
  if constexpr (To == R) cpu.setRefresh(cpu.a);
  if constexpr (To == R && busHearsOfR) cpu.bus().refreshWritten();
  if constexpr (To == A) {
    cpu.a = From == I ? cpu.regs().i : cpu.refresh();
    if constexpr (From == R && busHearsOfR) cpu.a = cpu.bus().refreshRead(cpu.a);
    cpu.setFlags(alu::resultFlags[cpu.a] | (cpu.regs().f & flag::carry) |
                 (cpu.regs().iff2 ? flag::parity : 0));
    cpu.context.iff2ReadAt = cpu.fetches;
  }
}

template <Operand To, Operand From, class Cpu>
void load(Cpu& cpu) {
  constexpr auto latches = [](Operand place) {
    return place == AtBC || place == AtDE || place == AtWord;
  };
  if constexpr (isPair(To) || isPair(From)) {
    loadPair<To, From>(cpu);
  } else if constexpr (To == I || To == R || From == I || From == R) {
    loadSpecial<To, From>(cpu);
  } else if constexpr (isIndexed(To) && From == Byte) {
    const uint16_t address = cpu.template offsetAddress<To>();
    const uint8_t value = cpu.nextByte();
    cpu.idle(cpu.pc - 1, 2);
    cpu.write(address, value);
  } else if constexpr (Cpu::inMemory(To)) {
    const uint16_t address = cpu.template addressOf<To>();
    cpu.write(address, cpu.template valueOf<From>());
    if constexpr (latches(To)) cpu.regs().memptr = makeWord(address + 1, cpu.a);
  } else if constexpr (latches(From)) {
    const uint16_t address = cpu.template addressOf<From>();
    cpu.a = cpu.read(address);
    cpu.regs().memptr = address + 1;
  } else {
    cpu.setByte(To, cpu.template valueOf<From>());
  }
}

template <Instruction Op>
void arithmetic(auto& cpu) {
  if constexpr (isPair(Op.first)) {
    cpu.idle(7);
    const uint16_t left = cpu.template pair<Op.first>();
    cpu.regs().memptr = left + 1;
    cpu.template setPair<Op.first>(cpu.withFlags(
        alu::wordArithmetic(Op.mnemonic, left, cpu.template pair<Op.second>(), cpu.regs().f)));
  } else {
    const uint8_t operand = cpu.template valueOf<(Op.second == None ? Op.first : Op.second)>();
    cpu.a = cpu.withFlags(alu::arithmetic(Op.mnemonic, cpu.a, operand, cpu.regs().f));
  }
}

/// INC, DEC, shifts, RES and SET; BIT returns the byte as it was.
uint8_t modifyByte(auto& cpu, Instruction op, uint8_t value, uint8_t leak) {
  const uint8_t mask = 1 << op.number;
  switch (op.mnemonic) {
    case Bit: cpu.setFlags(alu::bitFlags(value & mask, leak, cpu.regs().f)); return value;
    case Res: return value & ~mask;
    case Set: return value | mask;
    default: return cpu.withFlags(alu::modify(op.mnemonic, value, cpu.regs().f));
  }
}

void modifyMemory(auto& cpu, Instruction op, uint16_t address) {
  const uint8_t old = cpu.read(address);
  cpu.idle(address, 1);
  const uint8_t result = modifyByte(cpu, op, old, highByte(cpu.regs().memptr));
  if (op.mnemonic != Bit) cpu.write(address, result);
  if (op.copy != None) cpu.setByte(op.copy, result);
}

template <Instruction Op, class Cpu>
void modify(Cpu& cpu) {
  constexpr Operand target = Op.first == Number ? Op.second : Op.first;
  if constexpr (isPair(target)) {
    cpu.idle(2);
    cpu.template setPair<target>(cpu.template pair<target>() + (Op.mnemonic == Inc ? 1 : -1));
  } else if constexpr (Cpu::inMemory(target)) {
    modifyMemory(cpu, Op, cpu.template addressOf<target>());
  } else {
    const uint8_t old = cpu.byte(target);
    cpu.setByte(target, modifyByte(cpu, Op, old, old));
  }
}

template <Mnemonic Direction>
void rotateDigits(auto& cpu) {
  const uint16_t address = cpu.regs().hl();
  const uint8_t old = cpu.read(address);
  cpu.idle(address, 4);
  cpu.write(address, Direction == Rld ? old << 4 | (cpu.a & 0x0F) : cpu.a << 4 | old >> 4);
  cpu.a = (cpu.a & 0xF0) | (Direction == Rld ? old >> 4 : old & 0x0F);
  cpu.setFlags(alu::logicFlags[cpu.a] | (cpu.regs().f & flag::carry));
  cpu.regs().memptr = address + 1;
}

template <Operand Pair>
void swapWith(auto& cpu, uint16_t& other) {
  cpu.template setPair<Pair>(std::exchange(other, cpu.template pair<Pair>()));
}

template <Instruction Op>
void exchange(auto& cpu) {
  Registers& regs = cpu.regs();
  if constexpr (Op.mnemonic == Exx) {
    swapWith<BC>(cpu, regs.shadowBC);
    swapWith<DE>(cpu, regs.shadowDE);
    swapWith<HL>(cpu, regs.shadowHL);
  } else if constexpr (Op.first == AF) {
    swapWith<AF>(cpu, regs.shadowAF);
  } else if constexpr (Op.first == DE) {
    std::swap(regs.d, regs.h);
    std::swap(regs.e, regs.l);
  } else {
    uint16_t top = regs.memptr = cpu.pop();
    cpu.idle(regs.sp - 1, 1);
    swapWith<Op.second>(cpu, top);
    cpu.push(top);
    cpu.idle(regs.sp, 2);
  }
}

template <Instruction Op>
void usePort(auto& cpu) {
  const uint16_t port = Op.has(AtC) ? cpu.regs().bc() : makeWord(cpu.nextByte(), cpu.a);
  cpu.regs().memptr = Op.first == AtByte ? makeWord(port + 1, cpu.a) : port + 1;
  if constexpr (Op.mnemonic == Out) {
    cpu.bus().out(port, Op.second == Number ? 0 : cpu.byte(Op.second), cpu.time);
  } else {
    const uint8_t value = cpu.bus().in(port, cpu.time);
    if constexpr (Op.first != F) cpu.setByte(Op.first, value);
    if constexpr (Op.has(AtC)) cpu.setFlags(alu::logicFlags[value] | (cpu.regs().f & flag::carry));
  }
}

/// One round of a block instruction.
struct Round {
  unsigned flags;
  bool unfinished;
  uint16_t lastAddress;
};

inline unsigned countDown(Registers& regs) {
  regs.setBC(regs.bc() - 1);
  return regs.bc() != 0 ? flag::parity : 0;
}

Round blockLoad(auto& cpu, uint16_t source, int step) {
  Registers& regs = cpu.regs();
  const uint16_t target = regs.de();
  const uint8_t value = cpu.read(source);
  cpu.write(target, value);
  cpu.idle(target, 2);
  regs.setDE(target + step);
  const unsigned more = countDown(regs);
  const unsigned kept = regs.f & (flag::sign | flag::zero | flag::carry);
  return {kept | more | alu::blockCopies(value + cpu.a), more != 0, target};
}

Round blockCompare(auto& cpu, uint16_t source, int step) {
  Registers& regs = cpu.regs();
  const auto [difference, flags] = alu::subtract(cpu.a, cpu.read(source));
  cpu.idle(source, 5);
  regs.memptr += step;
  const unsigned more = countDown(regs);
  const unsigned compared = flags & (flag::sign | flag::zero | flag::half | flag::subtract);
  const unsigned copies = alu::blockCopies(difference - ((flags & flag::half) != 0 ? 1 : 0));
  return {compared | more | copies | (regs.f & flag::carry), more != 0 && difference != 0, source};
}

Round blockIn(auto& cpu, uint16_t target, int step) {
  Registers& regs = cpu.regs();
  cpu.idle(1);
  const uint8_t value = cpu.bus().in(regs.bc(), cpu.time);
  cpu.write(target, value);
  regs.memptr = regs.bc() + step;
  --regs.b;
  return {alu::blockPortFlags(value, regs.c + step, regs.b), regs.b != 0, target};
}

Round blockOut(auto& cpu, uint16_t source, int step) {
  Registers& regs = cpu.regs();
  cpu.idle(1);
  const uint8_t value = cpu.read(source);
  --regs.b;
  cpu.bus().out(regs.bc(), value, cpu.time);
  regs.memptr = regs.bc() + step;
  return {alu::blockPortFlags(value, source + step, regs.b), regs.b != 0, regs.bc()};
}

template <Mnemonic Name>
void block(auto& cpu) {
  constexpr int index = static_cast<int>(Name) - static_cast<int>(Ldi);
  constexpr auto job = static_cast<Mnemonic>(static_cast<int>(Ldi) + index % 4);
  constexpr int step = (index & 4) != 0 ? -1 : 1;
  const uint16_t address = cpu.regs().hl();
  cpu.regs().setHL(address + step);
  Round round{};
  if constexpr (job == Ldi) round = blockLoad(cpu, address, step);
  if constexpr (job == Cpi) round = blockCompare(cpu, address, step);
  if constexpr (job == Ini) round = blockIn(cpu, address, step);
  if constexpr (job == Outi) round = blockOut(cpu, address, step);
  if (Name >= Ldir && round.unfinished) {
    cpu.idle(round.lastAddress, 5);
    cpu.pc -= 2;
    cpu.regs().memptr = cpu.pc + 1;
    round.flags = (round.flags & ~flag::copies) | (highByte(cpu.pc) & flag::copies);
    if constexpr (job >= Ini) round.flags = alu::repeatedPortFlags(round.flags, cpu.regs().b);
  }
  cpu.setFlags(round.flags);
}

/// Takes all the further rounds of a `jr $` or `djnz $` that start before the deadline at once.
template <Mnemonic Name>
void skipSpinning(auto& cpu) {
  constexpr int round = Name == Djnz ? 13 : 12;
  const auto& bus = cpu.bus();
  if (!bus.isQuiet(cpu.pc) || !bus.isQuiet(cpu.pc + 1) || !bus.isQuiet(cpu.regs().i << 8)) return;
  int rounds = std::max(0, bus.deadline - cpu.time) / round;
  if constexpr (Name == Djnz) {
    rounds = std::min(rounds, cpu.regs().b - 1);
    cpu.regs().b -= rounds;
  }
  cpu.time += rounds * round;
  cpu.fetches += rounds;
}

template <Mnemonic Name>
void jumpRelative(auto& cpu, bool taken) {
  const auto distance = static_cast<int8_t>(cpu.nextByte());
  if (!taken) return;
  cpu.idle(cpu.pc - 1, 5);
  cpu.regs().memptr = cpu.pc += distance;
  if (distance == -2) [[unlikely]] {
    skipSpinning<Name>(cpu);
  }
}

template <Instruction Op>
void branch(auto& cpu) {
  Registers& regs = cpu.regs();
  const bool taken = cpu.template holds<Op.first>();
  if constexpr (Op.mnemonic == Jr) {
    jumpRelative<Jr>(cpu, taken);
  } else if constexpr (Op.mnemonic == Djnz) {
    cpu.idle(1);
    jumpRelative<Djnz>(cpu, --regs.b != 0);
  } else if constexpr (Op.has(Word)) {
    const uint16_t target = regs.memptr = cpu.nextWord();
    if (!taken) return;
    if constexpr (Op.mnemonic == Call) {
      cpu.idle(cpu.pc - 1, 1);
      cpu.push(cpu.pc);
    }
    cpu.jump(target);
  } else if constexpr (Op.mnemonic == Jp) {
    cpu.jump(cpu.template pair<Op.first>());
  } else if constexpr (Op.mnemonic == Rst) {
    cpu.idle(1);
    cpu.push(cpu.pc);
    cpu.jump(regs.memptr = Op.number);
  } else {
    if constexpr (isCondition(Op.first)) cpu.idle(1);
    if constexpr (Op.mnemonic != Ret) regs.iff1 = regs.iff2;
    if (taken) cpu.jump(regs.memptr = cpu.pop());
  }
}

template <Instruction Op>
void control(auto& cpu) {
  Registers& regs = cpu.regs();
  if constexpr (Op.mnemonic == Halt) regs.halted = true;
  if constexpr (Op.mnemonic == Di || Op.mnemonic == Ei) regs.iff1 = regs.iff2 = Op.mnemonic == Ei;
  if constexpr (Op.mnemonic == Ei) cpu.context.enabledAt = cpu.fetches;
  if constexpr (Op.mnemonic == Im) regs.interruptMode = Op.number;
}

template <Instruction Op>
void execute(auto& cpu) {
  constexpr Mnemonic name = Op.mnemonic;
  if constexpr (name <= Cp) {
    arithmetic<Op>(cpu);
  } else if constexpr (name <= Srl || (name >= Bit && name <= Dec)) {
    modify<Op>(cpu);
  } else if constexpr (name <= Ccf) {
    const bool justSetFlags = cpu.context.flagsSetAt == cpu.fetches - 1;
    cpu.a = cpu.withFlags(alu::onAccumulator(name, cpu.a, cpu.regs().f, justSetFlags));
  } else if constexpr (name <= Otdr) {
    block<name>(cpu);
  } else if constexpr (name == Neg) {
    cpu.a = cpu.withFlags(alu::subtract(0, cpu.a));
  } else if constexpr (name <= Rld) {
    rotateDigits<name>(cpu);
  } else if constexpr (name == Ld) {
    load<Op.first, Op.second>(cpu);
  } else if constexpr (name == Push) {
    cpu.idle(1);
    cpu.push(cpu.template pair<Op.first>());
  } else if constexpr (name == Pop) {
    cpu.template setPair<Op.first>(cpu.pop());
  } else if constexpr (name <= Exx) {
    exchange<Op>(cpu);
  } else if constexpr (name <= Out) {
    usePort<Op>(cpu);
  } else if constexpr (name <= Reti) {
    branch<Op>(cpu);
  } else {
    control<Op>(cpu);
  }
}

/// Nothing drives the Spectrum's data bus during the acknowledgement, so it reads $FF: RST $38 in
/// mode 0, and the vector's low byte in mode 2.
void takeInterrupt(auto& cpu) {
  Registers& regs = cpu.regs();
  if (regs.justReadIff2) regs.f &= ~flag::parity;
  regs.iff1 = regs.iff2 = regs.halted = false;
  ++cpu.fetches;
  cpu.time += 7;
  cpu.push(cpu.pc);
  cpu.pc = regs.memptr = regs.interruptMode == 2 ? cpu.readWord(makeWord(0xFF, regs.i)) : 0x38;
}

}  // namespace sizelab::z80::executor
