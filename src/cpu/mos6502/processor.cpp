#include "cpu/mos6502/processor.hpp"

#include "cpu/mos6502/core.hpp"
#include "cpu/mos6502/disassembler.hpp"
#include "cpu/mos6502/encoding.hpp"

namespace sizelab::mos6502 {
namespace {

using cpu::Form;

enum Cell : uint8_t { CellA, CellX, CellY, CellS, CellP };

constexpr auto registerList = std::to_array<cpu::Register>({
    {"A", "A", CellA},
    {"X", "X", CellX},
    {"Y", "Y", CellY},
    {"S", "S", CellS},
    {"negative", "P", CellP, flag::negative},
    {"overflow", "P", CellP, flag::overflow},
    {"decimal", "P", CellP, flag::decimal},
    {"zero", "P", CellP, flag::zero},
    {"carry", "P", CellP, flag::carry},
});

struct SandboxBus {
  cpu::Sandbox sandbox;
  Registers current;

  uint8_t fetch(uint16_t address) const {
    // BRK reads its vector this way too.
    const bool inCode = static_cast<uint16_t>(address - sandbox.start) < sandbox.code.size();
    return inCode ? sandbox.codeAt(address) : sandbox.memory.peek(address);
  }
  static void idle(uint16_t /*address*/) {}
  [[gnu::noinline]] uint8_t read(uint16_t address, int32_t /*time*/, uint16_t /*from*/) const {
    return sandbox.load(address);
  }
  int32_t write(uint16_t address, uint8_t value, int32_t time) const {
    sandbox.store(address, value);
    return time + 1;
  }
  static void rewrite(uint16_t /*address*/, uint8_t /*value*/, int32_t /*time*/) {}
  static void branched(uint16_t /*from*/, uint16_t /*to*/) {}
  static void jumped(uint16_t /*from*/, uint16_t /*to*/, Mnemonic /*how*/) {}
  static bool acknowledgeNmi(int32_t /*time*/) { return false; }
  static int32_t deadline() { return 0; }
  Registers& registers() { return current; }
};

cpu::Flow flowOf(Mnemonic mnemonic) {
  using enum Mnemonic;
  if (mnemonic >= Bpl && mnemonic <= Jmp) return cpu::Flow::Jump;
  if (mnemonic == Jsr || mnemonic == Brk) return cpu::Flow::Call;
  if (mnemonic == Rts || mnemonic == Rti) return cpu::Flow::Return;
  return mnemonic == Jam ? cpu::Flow::Stop : cpu::Flow::Next;
}

Form::Operand operandKindOf(Mode mode) {
  if (mode == Mode::Immediate) return Form::Operand::Byte;
  if (mode == Mode::Relative) return Form::Operand::Relative;
  if (mode >= Mode::Absolute) return Form::Operand::Word;
  return mode >= Mode::ZeroPage ? Form::Operand::Address : Form::Operand::None;
}

Form describe(uint8_t opcode) {
  using enum Mnemonic;
  const Instruction instruction = decode(opcode);
  const Mnemonic name = instruction.mnemonic;
  return {.code = {opcode},
          .index = opcode,
          .size = static_cast<uint8_t>(instruction.size()),
          .operandAt = 1,
          .operandSize = static_cast<uint8_t>(instruction.size() - 1),
          .operand = operandKindOf(instruction.mode),
          .flow = flowOf(name),
          .conditional = instruction.mode == Mode::Relative,
          .documented = instruction.status == Status::Documented,
          .usable = assemblesBack(opcode),
          .special = name == Cli || name == Sei || name == Plp || name == Rti || name == Brk};
}

class Mos6502 final : public cpu::Processor {
 public:
  Mos6502() : Processor(256) {
    for (int opcode = 0; opcode < 256; ++opcode) {
      forms_[opcode] = describe(opcode);
    }
  }

  std::span<const cpu::Register> registers() const override { return registerList; }
  cpu::RegisterSet stackRegisters() const override { return stack_; }
  uint16_t stackTop(const cpu::State& state) const override {
    return stackPage + state.cells[CellS] + 1;
  }
  std::span<const Form> forms() const override { return forms_; }
  const Form& formOf(const cpu::Code& code) const override { return forms_[code[0]]; }

  std::string disassemble(const cpu::Code& code, uint16_t address) const override {
    return mos6502::disassemble(code, address).text;
  }

  int step(cpu::State& state, const cpu::Code& code, const cpu::AddressSpace& memory,
           cpu::Accesses& accesses) const override {
    const auto& cells = state.cells;
    SandboxBus bus{{code, state.pc, memory, accesses},
                   {.pc = state.pc,
                    .a = cells[CellA],
                    .x = cells[CellX],
                    .y = cells[CellY],
                    .s = cells[CellS]}};
    bus.current.setStatus(cells[CellP]);
    const int cycles = Core<SandboxBus>::run(bus, 0);
    state = stateOf(bus.current);
    return cycles;
  }

 private:
  std::array<Form, 256> forms_;
  cpu::RegisterSet stack_ = named("S");
};

}  // namespace

const cpu::Processor& processor() {
  static const Mos6502 mos6502;
  return mos6502;
}

cpu::State stateOf(const Registers& regs) {
  return {{regs.a, regs.x, regs.y, regs.s, regs.status()}, regs.pc};
}

}  // namespace sizelab::mos6502
