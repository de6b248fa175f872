#pragma once

#include <array>

#include "cpu/mos6502/executor.hpp"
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
  static int32_t run(Board& bus, int32_t time) { return dispatch(resume(bus, time)); }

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
  using Handler = int32_t (*)(Board&, int32_t, uint16_t, uint8_t, Result);

  static Cpu resume(Board& bus, int32_t time) {
    const Registers& regs = bus.registers();
    return {bus, time, regs.pc, regs.a, regs.result};
  }

  static int32_t suspend(const Cpu& cpu, Ending ending) {
    Registers& regs = cpu.regs();
    regs.pc = cpu.pc;
    regs.a = cpu.a;
    regs.result = cpu.result;
    regs.ending = ending;
    return cpu.time;
  }

  static int32_t dispatch(const Cpu& cpu) {
    return handlers[cpu.bus.fetch(cpu.pc)](cpu.bus, cpu.time, cpu.pc, cpu.a, cpu.result);
  }

  template <Instruction Op>
  [[gnu::flatten]] static int32_t step(Board& bus, int32_t time, uint16_t pc, uint8_t a,
                                       Result result) {
    Cpu cpu{bus, time + 1, static_cast<uint16_t>(pc + 1), a, result};
    const Ending ending = executor::execute<Op>(cpu);
    const bool stops = ending > Ending::QuickBranch || Op.mnemonic == Mnemonic::Rti;
    if (stops || cpu.time >= bus.deadline()) [[unlikely]] {
      return suspend(cpu, ending);
    }
    return dispatch(cpu);
  }

  template <size_t... Opcodes>
  static constexpr std::array<Handler, 256> listHandlers(std::index_sequence<Opcodes...>) {
    return {step<decode(Opcodes)>...};
  }

  static constexpr std::array<Handler, 256> handlers =
      listHandlers(std::make_index_sequence<256>());
};

}  // namespace sizelab::mos6502
