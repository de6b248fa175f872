#pragma once

#include <concepts>

#include "cpu/mos6502/instruction.hpp"
#include "cpu/mos6502/registers.hpp"
#include "support/bytes.hpp"

namespace sizelab::mos6502 {

inline constexpr uint16_t stackPage = 0x0100;
inline constexpr uint16_t nmiVector = 0xFFFA;
inline constexpr uint16_t resetVector = 0xFFFC;
inline constexpr uint16_t irqVector = 0xFFFE;

/// What the processor is wired to. Every cycle is exactly one call of the first five functions.
/// Time counts the processor's own cycles, and `from` lies within the current instruction.
template <class Board>
concept Bus = requires(Board bus, uint16_t address, uint16_t from, uint8_t value, int32_t time) {
  /// An opcode or an operand.
  { bus.fetch(address) } -> std::same_as<uint8_t>;
  /// A read whose value is thrown away.
  bus.idle(address);
  { bus.read(address, time, from) } -> std::same_as<uint8_t>;
  /// Returns the time of the next cycle: `time + 1`, unless the write holds the processor up.
  { bus.write(address, value, time) } -> std::same_as<int32_t>;
  /// A read-modify-write instruction first puts the old value back.
  bus.rewrite(address, value, time);

  bus.branched(from, address);
  bus.jumped(from, address, Mnemonic::Jmp);
  /// Asked just before an interrupt or BRK reads its vector, which an NMI can still take over.
  { bus.acknowledgeNmi(time) } -> std::same_as<bool>;
  /// No instruction starts at or after this time. Any of the above may change it.
  { bus.deadline() } -> std::same_as<int32_t>;
  { bus.registers() } -> std::same_as<Registers&>;
};

/// The processor at work. The busiest registers live here, which keeps them in the host's.
template <Bus Board>
struct Datapath {
  Board& bus;
  int32_t time;
  uint16_t pc;
  /// These two are wider than their values, which spares the host from extending them again and
  /// again.
  uint32_t a;
  uint32_t result;

  /// Its PC, A and result are stale.
  Registers& regs() const { return bus.registers(); }

  uint8_t status() const {
    regs().result = result;
    return regs().status();
  }

  void setStatus(uint8_t status) {
    regs().setStatus(status);
    result = regs().result;
  }

  /// Sets N and Z.
  uint8_t test(uint8_t value) {
    result = value;
    return value;
  }

  uint8_t nextByte() {
    ++time;
    return bus.fetch(pc++);
  }

  uint16_t nextWord() {
    const uint8_t low = nextByte();
    return makeWord(low, nextByte());
  }

  void idle(uint16_t address) {
    ++time;
    bus.idle(address);
  }

  uint8_t read(uint16_t address) { return bus.read(address, time++, pc - 1); }
  void rewrite(uint16_t address, uint8_t value) { bus.rewrite(address, value, time++); }
  void write(uint16_t address, uint8_t value) { time = bus.write(address, value, time); }

  /// The high byte comes from the same page as the low one.
  uint16_t readPointer(uint16_t address) {
    const uint8_t low = read(address);
    return makeWord(low, read(makeWord(address + 1, highByte(address))));
  }

  void push(uint8_t value) { write(stackPage | regs().s--, value); }
  uint8_t pull() { return read(stackPage | ++regs().s); }
  void idleOnStack() { idle(stackPage | regs().s); }

  void pushPc() {
    push(highByte(pc));
    push(lowByte(pc));
  }

  uint16_t pullWord() {
    const uint8_t low = pull();
    return makeWord(low, pull());
  }

  /// Spends the cycles of an addressing mode, up to the access itself.
  template <Instruction Op>
  uint16_t address() {
    using enum Mode;
    if constexpr (Op.mode == ZeroPage) return nextByte();
    if constexpr (Op.mode == ZeroPageX) return indexInPageZero(regs().x);
    if constexpr (Op.mode == ZeroPageY) return indexInPageZero(regs().y);
    if constexpr (Op.mode == IndirectX) return readPointer(indexInPageZero(regs().x));
    if constexpr (Op.mode == IndirectY) return indexed<Op>(readPointer(nextByte()));
    if constexpr (Op.mode == AbsoluteX || Op.mode == AbsoluteY) return indexed<Op>(nextWord());
    if constexpr (Op.mode == Indirect) return readPointer(nextWord());
    return nextWord();
  }

  uint8_t index(Mode mode) const { return mode == Mode::AbsoluteX ? regs().x : regs().y; }

 private:
  uint8_t indexInPageZero(uint8_t offset) {
    const uint8_t base = nextByte();
    idle(base);
    return base + offset;
  }

  /// The carry into the high byte takes a cycle, which only a read without one can skip.
  template <Instruction Op>
  uint16_t indexed(uint16_t base) {
    const uint16_t sum = base + index(Op.mode);
    const bool carries = lowByte(base) + index(Op.mode) > 0xFF;
    if (carries || Op.access() != Access::Read) idle(makeWord(lowByte(sum), highByte(base)));
    return sum;
  }
};

}  // namespace sizelab::mos6502
