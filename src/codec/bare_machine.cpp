#include "codec/bare_machine.hpp"

#include <algorithm>

#include "cpu/mos6502/core.hpp"
#include "cpu/z80/core.hpp"

namespace sizelab::codec {
namespace {

// The real machines have ROM at these addresses, so no routine can want them.
constexpr uint16_t z80StackPage = 0x3F00;
constexpr uint16_t z80Caller = 0x0000;
constexpr uint16_t mos6502Caller = 0xFFF0;

struct BareZ80Bus {
  BareMachine* machine;
  bool returned = false;
  int32_t deadline = 0;

  uint8_t load(uint16_t address, int32_t& time, int cycles) const {
    time += cycles;
    return machine->memory[address];
  }
  uint8_t fetch(uint16_t address, int32_t& time) const { return load(address, time, 4); }
  uint8_t readOperand(uint16_t address, int32_t& time) const { return load(address, time, 3); }
  uint8_t read(uint16_t address, uint16_t, int32_t& time) const { return load(address, time, 3); }
  void write(uint16_t address, uint8_t value, int32_t& time) const {
    time += 3;
    machine->memory[address] = value;
    machine->written[address] = (address & 0xFF00) != z80StackPage;
  }
  static uint8_t in(uint16_t, int32_t& time) {
    time += 4;
    return 0xFF;
  }
  [[gnu::noinline]] void out(uint16_t port, uint8_t value, int32_t& time) const {
    time += 4;
    machine->chipWrites.push_back({port, value});
  }
  static void idle(uint16_t, int count, int32_t& time) { time += count; }
  void jump(uint16_t, uint16_t target) {
    if (target == z80Caller) {
      returned = true;
      deadline = 0;
    }
  }
  static bool isQuiet(uint16_t) { return true; }
};

struct Bare6502Bus {
  BareMachine* machine;
  mos6502::Registers state;
  bool returned = false;
  int32_t end = 0;

  uint8_t fetch(uint16_t address) const { return machine->memory[address]; }
  static void idle(uint16_t) {}
  uint8_t read(uint16_t address, int32_t, uint16_t) const { return fetch(address); }
  [[gnu::noinline]] int32_t write(uint16_t address, uint8_t value, int32_t time) const {
    if (address >= 0xD000 && address < 0xD800) {
      machine->chipWrites.push_back({address, value});
    } else {
      machine->memory[address] = value;
      machine->written[address] = (address & 0xFF00) != mos6502::stackPage;
    }
    return time + 1;
  }
  static void rewrite(uint16_t, uint8_t, int32_t) {}
  static void branched(uint16_t, uint16_t) {}
  void jumped(uint16_t, uint16_t target, mos6502::Mnemonic) {
    if (target == mos6502Caller) {
      returned = true;
      end = 0;
    }
  }
  static bool acknowledgeNmi(int32_t) { return false; }
  int32_t deadline() const { return end; }
  mos6502::Registers& registers() { return state; }
};

}  // namespace

BareMachine::BareMachine(const Program& program, Fill fill)
    : memory(addressSpaceSize), platform_(program.platform) {
  if (fill == Fill::Noise) std::ranges::generate(memory, [this] { return noise(); });
  for (const Segment& segment : program.segments) {
    std::ranges::copy(segment.bytes, memory.begin() + segment.address);
  }
}

std::optional<Cycles> BareMachine::call(uint16_t address, Cycles limit, uint8_t accumulator) {
  chipWrites.clear();
  const auto cycles = static_cast<int32_t>(limit.count);
  return platform_ == Platform::Atari ? call6502(address, cycles, accumulator)
                                      : callZ80(address, cycles, accumulator);
}

uint8_t BareMachine::noise() {
  noise_ = noise_ * 1664525 + 1013904223;
  return noise_ >> 24;
}

std::optional<Cycles> BareMachine::callZ80(uint16_t address, int32_t limit, uint8_t accumulator) {
  z80::Registers state{.a = accumulator, .sp = z80StackPage + 0xFE, .pc = address};
  for (uint8_t* reg : {&state.f, &state.b, &state.c, &state.d, &state.e, &state.h, &state.l,
                       &state.ixh, &state.ixl, &state.iyh, &state.iyl}) {
    *reg = noise();
  }
  for (uint16_t* pair : {&state.shadowAF, &state.shadowBC, &state.shadowDE, &state.shadowHL}) {
    *pair = noise() * 0x101;
  }
  memory[state.sp] = lowByte(z80Caller);
  memory[state.sp + 1] = highByte(z80Caller);
  z80::Core core(state, BareZ80Bus{this});
  const int32_t time = core.run(0, limit);
  return core.bus().returned ? std::optional(Cycles{time}) : std::nullopt;
}

std::optional<Cycles> BareMachine::call6502(uint16_t address, int32_t limit, uint8_t accumulator) {
  constexpr int32_t slice = 1024;
  Bare6502Bus bus{this, {.pc = address, .a = accumulator, .x = noise(), .y = noise(), .s = 0xFD}};
  bus.state.setStatus(noise() & ~mos6502::flag::decimal);
  memory[mos6502::stackPage + 0xFE] = lowByte(mos6502Caller - 1);
  memory[mos6502::stackPage + 0xFF] = highByte(mos6502Caller - 1);
  int32_t time = 0;
  while (!bus.returned && time < limit && bus.state.ending != mos6502::Ending::Jam) {
    bus.end = time + slice;
    time = mos6502::Core<Bare6502Bus>::run(bus, time);
  }
  return bus.returned ? std::optional(Cycles{time}) : std::nullopt;
}

}  // namespace sizelab::codec
