#pragma once

#include <algorithm>
#include <utility>

#include "cpu/z80/executor.hpp"
#include "cpu/z80/table.hpp"

namespace sizelab::z80 {

/// A Z80 on a bus. Each instruction of the table is compiled into a function that ends by jumping
/// to the next instruction's, so the host's branch predictor learns the emulated program.
template <Bus Board>
class Core {
 public:
  Core(const Registers& registers, Board bus)
      : context_{.registers = registers, .bus = std::move(bus)} {}

  Registers& registers() { return context_.registers; }
  Board& bus() { return context_.bus; }

  /// Runs whole instructions from `time` until it reaches `end` or the bus stops the run, and
  /// returns the time then.
  int32_t run(int32_t time, int32_t end) {
    // Builds that turn no tail call into a jump use stack for each instruction of a slice.
    constexpr int32_t slice = 4096;
    while (time < end) {
      const int32_t deadline = bus().deadline = std::min(end, time + slice);
      const Cpu cpu = resume(time);
      time = registers().halted ? stayHalted(cpu) : next(cpu);
      if (bus().deadline != deadline) break;
    }
    return time;
  }

  /// Offers the maskable interrupt, and returns the time afterwards: the same if it is not taken.
  int32_t interrupt(int32_t time) {
    if (!registers().iff1 || registers().justEnabled) return time;
    Cpu cpu = resume(time);
    executor::takeInterrupt(cpu);
    return suspend(cpu);
  }

 private:
  using Cpu = Datapath<Board>;
  using Handler = int32_t (*)(Context<Board>&, int32_t, uint32_t, uint16_t, uint8_t);

  Cpu resume(int32_t time) {
    constexpr uint32_t now = 1;
    const Registers& regs = registers();
    Cpu cpu{context_, time, now, regs.pc, regs.a};
    cpu.setRefresh(regs.r);
    context_.flagsSetAt = regs.justSetFlags ? now : 0;
    context_.enabledAt = regs.justEnabled ? now : 0;
    context_.iff2ReadAt = regs.justReadIff2 ? now : 0;
    return cpu;
  }

  static int32_t suspend(const Cpu& cpu) {
    Registers& regs = cpu.regs();
    regs.pc = cpu.pc;
    regs.a = cpu.a;
    regs.r = cpu.refresh();
    regs.justSetFlags = cpu.context.flagsSetAt == cpu.fetches;
    regs.justEnabled = cpu.context.enabledAt == cpu.fetches;
    regs.justReadIff2 = cpu.context.iff2ReadAt == cpu.fetches;
    return cpu.time;
  }

  static int32_t stayHalted(Cpu cpu) {
    const int32_t left = std::max(0, cpu.bus().deadline - cpu.time);
    if (cpu.bus().isQuiet(cpu.pc)) {
      const int fetches = (left + 3) / 4;
      cpu.fetches += fetches;
      cpu.time += 4 * fetches;
    }
    for (; cpu.time < cpu.bus().deadline; ++cpu.fetches) {
      cpu.bus().fetch(cpu.pc, cpu.time);
    }
    return suspend(cpu);
  }

  static int32_t goTo(Handler handler, const Cpu& cpu) {
    return handler(cpu.context, cpu.time, cpu.fetches, cpu.pc, cpu.a);
  }

  template <Page Current>
  static int32_t dispatch(Cpu cpu) {
    const uint8_t opcode = cpu.fetch();
    return goTo(handlers<Current>[opcode], cpu);
  }

  static int32_t next(const Cpu& cpu) {
    if (cpu.time >= cpu.bus().deadline) [[unlikely]] {
      return goTo(stop, cpu);
    }
    return dispatch<Page::Main>(cpu);
  }

  [[gnu::noinline]] static int32_t stop(Context<Board>& context, int32_t time, uint32_t fetches,
                                        uint16_t pc, uint8_t a) {
    return suspend({context, time, fetches, pc, a});
  }

  template <Instruction Op>
  [[gnu::flatten]] static int32_t step(Context<Board>& context, int32_t time, uint32_t fetches,
                                       uint16_t pc, uint8_t a) {
    Cpu cpu{context, time, fetches, pc, a};
    executor::execute<Op>(cpu);
    return Op.mnemonic == Mnemonic::Halt ? stayHalted(cpu) : next(cpu);
  }

  template <Page From, Page To>
  [[gnu::flatten]] static int32_t prefix(Context<Board>& context, int32_t time, uint32_t fetches,
                                         uint16_t pc, uint8_t a) {
    Cpu cpu{context, time, fetches, pc, a};
    if constexpr (To == Page::DDCB || To == Page::FDCB) {
      // These are rare, so they share one function and are decoded as they run.
      const uint16_t address = cpu.template offsetAddress<decode(To, 0).first>();
      const Instruction instruction = decode(To, cpu.nextByte());
      cpu.idle(cpu.pc - 1, 2);
      executor::modifyMemory(cpu, instruction, address);
      return next(cpu);
    } else if constexpr (From != Page::Main && To != Page::ED) {
      // A run of prefixes can fill all memory, so it must be able to stop. The last one is fetched
      // again when the run goes on, and no interrupt comes between.
      if (time < cpu.bus().deadline + longestPrefixRun) return dispatch<To>(cpu);
      context.enabledAt = fetches - 1;
      return stop(context, time - 4, fetches - 1, pc - 1, a);
    } else {
      return dispatch<To>(cpu);
    }
  }

  template <Page Current, uint8_t Opcode>
  static constexpr Handler handlerOf() {
    constexpr Instruction instruction = decode(Current, Opcode);
    if constexpr (instruction.mnemonic == Mnemonic::Prefix) {
      return prefix<Current, pageAfter(Current, Opcode)>;
    } else {
      return step<instruction>;
    }
  }

  template <Page Current, size_t... Opcodes>
  static constexpr std::array<Handler, 256> listHandlers(std::index_sequence<Opcodes...>) {
    return {handlerOf<Current, Opcodes>()...};
  }

  static constexpr int32_t longestPrefixRun = 24;

  template <Page Current>
  static constexpr std::array<Handler, 256> handlers =
      listHandlers<Current>(std::make_index_sequence<256>());

  Context<Board> context_;
};

}  // namespace sizelab::z80
