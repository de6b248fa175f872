#pragma once

#include <concepts>

#include "cpu/z80/alu.hpp"
#include "cpu/z80/instruction.hpp"
#include "cpu/z80/registers.hpp"

namespace sizelab::z80 {

/// What the processor is plugged into. Each access moves `time` on by the cycles that it takes,
/// waits included.
template <class Candidate>
concept Bus = requires(Candidate bus, uint16_t address, uint8_t value, int count, int32_t& time) {
  { bus.fetch(address, time) } -> std::same_as<uint8_t>;
  { bus.readOperand(address, time) } -> std::same_as<uint8_t>;
  /// The second address lies within the instruction that reads.
  { bus.read(address, address, time) } -> std::same_as<uint8_t>;
  bus.write(address, value, time);
  { bus.in(address, time) } -> std::same_as<uint8_t>;
  bus.out(address, value, time);
  /// Internal cycles, during which an address stays on the bus.
  bus.idle(address, count, time);
  /// A jump, call or return other than a relative one, from within one instruction to another.
  bus.jump(address, address);
  /// Whether cycles at this address never wait and need not be seen one by one.
  { bus.isQuiet(address) } -> std::same_as<bool>;
  /// No instruction starts at or after this time. The bus may bring it forward to stop the run.
  { bus.deadline } -> std::convertible_to<int32_t>;
};

/// What stays in memory while instructions run.
template <Bus Board>
struct Context {
  Registers registers;
  // Counting fetches gives R, and dates the rare events that the next instruction can notice.
  // That spares every other instruction from clearing a mark.
  uint32_t refreshBase = 0;
  uint32_t flagsSetAt = 0;
  uint32_t enabledAt = 0;
  uint32_t iff2ReadAt = 0;
  Board bus;
};

/// Moves values between registers and the bus. It lives for one instruction, in host registers:
/// its PC and A stand in for those of `Registers`.
template <Bus Board>
struct Datapath {
  using enum Operand;

  Context<Board>& context;
  int32_t time;
  uint32_t fetches;
  uint16_t pc;
  uint8_t a;

  Registers& regs() const { return context.registers; }
  Board& bus() const { return context.bus; }

  uint8_t refresh() const { return (regs().r & 0x80) | ((context.refreshBase + fetches) & 0x7F); }
  void setRefresh(uint8_t value) {
    regs().r = value;
    context.refreshBase = value - fetches;
  }

  void setFlags(unsigned flags) {
    regs().f = flags;
    context.flagsSetAt = fetches;
  }
  unsigned withFlags(alu::Result result) {
    setFlags(result.flags);
    return result.value;
  }

  uint8_t fetch() {
    ++fetches;
    return bus().fetch(pc++, time);
  }
  uint8_t nextByte() { return bus().readOperand(pc++, time); }
  uint16_t nextWord() {
    const uint8_t low = nextByte();
    return makeWord(low, nextByte());
  }
  uint8_t read(uint16_t address) { return bus().read(address, pc - 1, time); }
  uint16_t readWord(uint16_t address) {
    const uint8_t low = read(address);
    return makeWord(low, read(address + 1));
  }
  void write(uint16_t address, uint8_t value) { bus().write(address, value, time); }
  void idle(uint16_t address, int count) { bus().idle(address, count, time); }
  /// Internal cycles that follow a fetch leave the refresh address on the bus.
  void idle(int count) { idle(makeWord(refresh(), regs().i), count); }

  void push(uint16_t value) {
    const uint16_t top = regs().sp;
    regs().sp = top - 2;
    write(top - 1, highByte(value));
    write(top - 2, lowByte(value));
  }
  uint16_t pop() {
    const uint16_t top = regs().sp;
    regs().sp = top + 2;
    return readWord(top);
  }
  void jump(uint16_t target) {
    bus().jump(pc - 1, target);
    pc = target;
  }

  static constexpr bool inMemory(Operand operand) {
    return operand == AtHL || operand == AtBC || operand == AtDE || operand == AtWord ||
           isIndexed(operand);
  }

  uint8_t& byteRegister(Operand operand) {
    switch (operand) {
      case B: return regs().b;
      case C: return regs().c;
      case D: return regs().d;
      case E: return regs().e;
      case H: return regs().h;
      case L: return regs().l;
      case IXH: return regs().ixh;
      case IXL: return regs().ixl;
      case IYH: return regs().iyh;
      case IYL: return regs().iyl;
      default: return regs().i;
    }
  }
  uint8_t byte(Operand operand) { return operand == A ? a : byteRegister(operand); }
  void setByte(Operand operand, uint8_t value) {
    if (operand == A) {
      a = value;
    } else {
      byteRegister(operand) = value;
    }
  }

  /// A pair's value, or the value of the pair in a bracketed operand.
  template <Operand Pair>
  uint16_t pair() const {
    if constexpr (Pair == BC || Pair == AtBC) return regs().bc();
    if constexpr (Pair == DE || Pair == AtDE) return regs().de();
    if constexpr (Pair == HL || Pair == AtHL) return regs().hl();
    if constexpr (Pair == IX || Pair == AtIX || Pair == AtIXOffset) return regs().ix();
    if constexpr (Pair == IY || Pair == AtIY || Pair == AtIYOffset) return regs().iy();
    return Pair == AF ? makeWord(regs().f, a) : regs().sp;
  }

  template <Operand Pair>
  void setPair(uint16_t value) {
    if constexpr (Pair == BC) regs().setBC(value);
    if constexpr (Pair == DE) regs().setDE(value);
    if constexpr (Pair == HL) regs().setHL(value);
    if constexpr (Pair == IX) regs().setIX(value);
    if constexpr (Pair == IY) regs().setIY(value);
    if constexpr (Pair == SP) regs().sp = value;
    if constexpr (Pair == AF) {
      a = highByte(value);
      regs().f = lowByte(value);
    }
  }

  template <Operand Indexed>
  uint16_t offsetAddress() {
    const auto offset = static_cast<int8_t>(nextByte());
    return regs().memptr = pair<Indexed>() + offset;
  }

  template <Operand Place>
  uint16_t addressOf() {
    if constexpr (isIndexed(Place)) {
      const uint16_t address = offsetAddress<Place>();
      idle(pc - 1, 5);
      return address;
    }
    return Place == AtWord ? nextWord() : pair<Place>();
  }

  template <Operand Source>
  uint8_t valueOf() {
    if constexpr (inMemory(Source)) return read(addressOf<Source>());
    return Source == Byte ? nextByte() : byte(Source);
  }

  template <Operand Condition>
  bool holds() const {
    if constexpr (isCondition(Condition)) {
      constexpr std::array masks{flag::zero, flag::carry, flag::parity, flag::sign};
      constexpr int index = static_cast<int>(Condition) - static_cast<int>(IfNZ);
      return ((regs().f & masks[index / 2]) != 0) == (index % 2 != 0);
    }
    return true;
  }
};

}  // namespace sizelab::z80
