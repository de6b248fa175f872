#pragma once

#include <array>

#include "cpu/mos6502/executor.hpp"
#include "cpu/mos6502/shortcut.hpp"
#include "cpu/mos6502/table.hpp"

namespace sizelab::mos6502 {

/// An NMOS 6502 on a bus, which holds its registers. Each instruction of the table is compiled into
/// a function that ends by jumping to the next instruction's.
template <Bus Board>
class Core {
 public:
  /// Runs at least one instruction, and returns the time afterwards. It stops at the bus's deadline
  /// and after whatever may call for an interrupt: a change of I, RTI, BRK or a JAM.
  /// A build without tail calls needs stack for every instruction, so keep deadlines near.
  static int32_t run(Board& bus, int32_t time) { return dispatch(bus, resume(bus, time)); }

  /// The seven cycles that lead into the IRQ handler, or the NMI's if the bus acknowledges one.
  static int32_t interrupt(Board& bus, int32_t time) {
    Cpu cpu = resume(bus, time);
    cpu.idle(cpu.pc);
    cpu.idle(cpu.pc);
    executor::enterHandler(cpu, 0);
    return suspend(cpu, Ending::Interrupt);
  }

 private:
  using Cpu = Datapath<Board>;
  using Handler = int32_t (*)(Board&, int32_t, uint16_t, uint32_t, uint32_t);

  static Cpu resume(Board& bus, int32_t time) {
    const Registers& regs = bus.registers();
    return {bus, time, regs.pc, regs.a, regs.result};
  }

  static int32_t suspend(const auto& cpu, Ending ending) {
    Registers& regs = cpu.regs();
    regs.pc = cpu.pc;
    regs.a = cpu.a;
    regs.result = cpu.result;
    regs.ending = ending;
    return cpu.time;
  }

  static int32_t dispatch(Board& bus, const auto& cpu) {
    return handlers[bus.fetch(cpu.pc)](bus, cpu.time, cpu.pc, cpu.a, cpu.result);
  }

  /// Executes an instruction by way of `path`, and goes on to the next.
  template <Instruction Op, class Path>
  static int32_t perform(Board& bus, Path& path, int32_t time, uint16_t pc, uint32_t a,
                         uint32_t result) {
    Datapath<Path> cpu{path, time + 1, static_cast<uint16_t>(pc + 1), a, result};
    const Ending ending = executor::execute<Op>(cpu);
    const bool stops = ending > Ending::QuickBranch || Op.mnemonic == Mnemonic::Rti;
    if (stops || cpu.time >= bus.deadline()) [[unlikely]] {
      return suspend(cpu, ending);
    }
    return dispatch(bus, cpu);
  }

  template <Instruction Op>
  [[gnu::flatten, gnu::noinline]] static int32_t stepOnBus(Board& bus, int32_t time, uint16_t pc,
                                                           uint32_t a, uint32_t result) {
    return perform<Op>(bus, bus, time, pc, a, result);
  }

  template <Instruction Op>
  [[gnu::flatten]] static int32_t step(Board& bus, int32_t time, uint16_t pc, uint32_t a,
                                       uint32_t result) {
    if constexpr (HasPlainMemory<Board>) {
      Rehearsal<Board> rehearsal{{bus}};
      Datapath<Rehearsal<Board>> cpu{rehearsal, time + 1, static_cast<uint16_t>(pc + 1), a, result};
      executor::execute<Op>(cpu);
      if (rehearsal.plain) [[likely]] {
        Shortcut<Board> shortcut{bus};
        return perform<Op>(bus, shortcut, time, pc, a, result);
      }
    }
    return stepOnBus<Op>(bus, time, pc, a, result);
  }

  template <size_t... Opcodes>
  static constexpr std::array<Handler, 256> listHandlers(std::index_sequence<Opcodes...>) {
    return {step<decode(Opcodes)>...};
  }

  static constexpr std::array<Handler, 256> handlers =
      listHandlers(std::make_index_sequence<256>());
};

}  // namespace sizelab::mos6502
