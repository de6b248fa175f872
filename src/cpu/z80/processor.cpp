#include "cpu/z80/processor.hpp"

#include <bit>
#include <cstddef>
#include <cstring>

#include "cpu/z80/core.hpp"
#include "cpu/z80/disassembler.hpp"
#include "cpu/z80/encoding.hpp"

namespace sizelab::z80 {
namespace {

using cpu::Form;

// clang-format off
/// The cells are the first bytes of `Registers`, up to the shadow pairs, so converting is a copy.
enum Cell : uint8_t {
  CellA, CellB, CellD, CellH, CellIXH, CellIYH, CellI, CellF, CellC, CellE, CellL, CellIXL, CellIYL,
  CellR, CellSPL, CellSPH, CellPCL, CellPCH, CellShadowF, CellShadowA, CellShadowC, CellShadowB,
  CellShadowE, CellShadowD, CellShadowL, CellShadowH, CellCount,
};
static_assert(std::endian::native == std::endian::little && offsetof(Registers, f) == CellF &&
              offsetof(Registers, sp) == CellSPL && offsetof(Registers, memptr) == CellCount);

/// R changes with every instruction, and flag bits 3 and 5 with most, so they are left out.
constexpr auto registerList = std::to_array<cpu::Register>({
    {"A", "A", CellA}, {"B", "B", CellB}, {"C", "C", CellC}, {"D", "D", CellD},
    {"E", "E", CellE}, {"H", "H", CellH}, {"L", "L", CellL},
    {"IXH", "IXH", CellIXH}, {"IXL", "IXL", CellIXL}, {"IYH", "IYH", CellIYH}, {"IYL", "IYL", CellIYL},
    {"SPH", "SPH", CellSPH}, {"SPL", "SPL", CellSPL}, {"I", "I", CellI},
    {"sign", "F", CellF, flag::sign}, {"zero", "F", CellF, flag::zero},
    {"half carry", "F", CellF, flag::half}, {"parity", "F", CellF, flag::parity},
    {"subtract", "F", CellF, flag::subtract}, {"carry", "F", CellF, flag::carry},
    {"A'", "A'", CellShadowA}, {"B'", "B'", CellShadowB}, {"C'", "C'", CellShadowC},
    {"D'", "D'", CellShadowD}, {"E'", "E'", CellShadowE}, {"H'", "H'", CellShadowH},
    {"L'", "L'", CellShadowL},
    {"sign'", "F'", CellShadowF, flag::sign}, {"zero'", "F'", CellShadowF, flag::zero},
    {"half carry'", "F'", CellShadowF, flag::half}, {"parity'", "F'", CellShadowF, flag::parity},
    {"subtract'", "F'", CellShadowF, flag::subtract}, {"carry'", "F'", CellShadowF, flag::carry},
});
// clang-format on

/// In pieces that do not overlap: the host stalls on a load that spans two recent stores.
void copyCells(const void* from, void* to) {
  const auto copy = [&](int start, int end) {
    std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                end - start);
  };
  copy(0, 16);
  copy(16, 24);
  copy(24, CellCount);
}

struct SandboxBus {
  const cpu::Sandbox& sandbox;
  int32_t deadline = 0;

  uint8_t fetch(uint16_t address, int32_t& time) const {
    time += 4;
    return sandbox.codeAt(address);
  }
  uint8_t readOperand(uint16_t address, int32_t& time) const {
    time += 3;
    return sandbox.codeAt(address);
  }
  uint8_t read(uint16_t address, uint16_t /*from*/, int32_t& time) const {
    time += 3;
    return load(address);
  }
  void write(uint16_t address, uint8_t value, int32_t& time) const {
    time += 3;
    sandbox.store(address, value);
  }
  uint8_t in(uint16_t port, int32_t& time) const {
    time += 4;
    const uint8_t value = sandbox.memory.peek(port);
    sandbox.accesses.add({cpu::Access::Kind::In, value, port});
    return value;
  }
  void out(uint16_t port, uint8_t value, int32_t& time) const {
    time += 4;
    sandbox.accesses.add({cpu::Access::Kind::Out, value, port});
  }
  static void idle(uint16_t /*address*/, int count, int32_t& time) { time += count; }
  static void jump(uint16_t /*from*/, uint16_t /*to*/) {}
  static bool isQuiet(uint16_t /*address*/) { return false; }
  [[gnu::noinline]] uint8_t load(uint16_t address) const { return sandbox.load(address); }
};

cpu::Flow flowOf(Mnemonic mnemonic) {
  using enum Mnemonic;
  if (mnemonic >= Jp && mnemonic <= Djnz) return cpu::Flow::Jump;
  if (mnemonic == Call || mnemonic == Rst) return cpu::Flow::Call;
  return mnemonic >= Ret && mnemonic <= Reti ? cpu::Flow::Return : cpu::Flow::Next;
}

Form::Operand operandKindOf(const Instruction& instruction) {
  if (isIndexed(instruction.first) || isIndexed(instruction.second)) return Form::Operand::Offset;
  if (instruction.has(Operand::Relative)) return Form::Operand::Relative;
  constexpr std::array bySize{Form::Operand::None, Form::Operand::Byte, Form::Operand::Word};
  return bySize[sizeOf(instruction.first) + sizeOf(instruction.second)];
}

bool isDocumented(const Instruction& instruction) {
  using enum Operand;
  const bool odd = instruction.has(IXH) || instruction.has(IXL) || instruction.has(IYH) ||
                   instruction.has(IYL) || instruction.has(F) || instruction.copy != None;
  return !odd && instruction.mnemonic != Mnemonic::Sll &&
         !(instruction.has(AtC) && instruction.has(Number));
}

Form describe(Page page, uint8_t opcode) {
  using enum Mnemonic;
  const Instruction instruction = decode(page, opcode);
  const Encoding encoding{instruction, page, opcode};
  const Mnemonic name = instruction.mnemonic;
  const int operandSize = sizeOf(instruction.first) + sizeOf(instruction.second);
  const bool blockPort =
      name >= Ldi && name <= Otdr && (static_cast<int>(name) - static_cast<int>(Ldi)) % 4 >= 2;
  return {.code = encoding.bytes(),
          .index = makeWord(opcode, static_cast<uint8_t>(page)),
          .size = static_cast<uint8_t>(encoding.size()),
          .operandAt = static_cast<uint8_t>(page == Page::Main ? 1 : 2),
          .operandSize = static_cast<uint8_t>(operandSize),
          .operand = operandKindOf(instruction),
          .flow = flowOf(name),
          .conditional = isCondition(instruction.first) || name == Djnz,
          .documented = false,
          .special = blockPort || name == In || name == Out || name == Retn || name == Reti ||
                     name >= Halt || instruction.has(Operand::R) || instruction.has(Operand::I)};
}

class Z80 final : public cpu::Processor {
 public:
  Z80() : Processor(allPages.size() * 256) {
    for (const Page page : allPages) {
      for (int opcode = 0; opcode < 256; ++opcode) {
        forms_.push_back(describe(page, opcode));
      }
    }
    for (const Encoding& encoding : encodings()) {
      Form& form = forms_[makeWord(encoding.opcode, static_cast<uint8_t>(encoding.page))];
      const Instruction& instruction = encoding.instruction;
      form.documented = isDocumented(instruction);
      // Assemblers disagree on how to write the rest, and OUT (C),0 differs on CMOS chips.
      form.usable =
          instruction.copy == Operand::None && (form.documented || !instruction.has(Operand::AtC));
    }
  }

  std::span<const cpu::Register> registers() const override { return registerList; }
  cpu::RegisterSet stackRegisters() const override { return stack_; }
  uint16_t stackTop(const cpu::State& state) const override {
    return makeWord(state.cells[CellSPL], state.cells[CellSPH]);
  }
  std::span<const Form> forms() const override { return forms_; }

  const Form& formOf(const cpu::Code& code) const override {
    const auto isPrefix = [](uint8_t byte) {
      return byte == 0xCB || byte == 0xDD || byte == 0xED || byte == 0xFD;
    };
    if (!isPrefix(code[0])) return forms_[code[0]];
    Page page = pageAfter(Page::Main, code[0]);
    const bool indexedBits = page >= Page::DD && code[1] == 0xCB;
    if (indexedBits) page = pageAfter(page, code[1]);
    return forms_[makeWord(code[indexedBits ? 3 : 1], static_cast<uint8_t>(page))];
  }

  std::string disassemble(const cpu::Code& code, uint16_t address) const override {
    return z80::disassemble(code, address).text;
  }

  int step(cpu::State& state, const cpu::Code& code, const cpu::AddressSpace& memory,
           cpu::Accesses& accesses) const override {
    const cpu::Sandbox sandbox{code, state.pc, memory, accesses};
    Core<SandboxBus> core({}, {sandbox});
    copyCells(state.cells.data(), &core.registers());
    core.registers().pc = state.pc;
    const int cycles = core.run(0, 1);
    copyCells(&core.registers(), state.cells.data());
    state.pc = core.registers().pc;
    return cycles;
  }

 private:
  std::vector<Form> forms_;
  cpu::RegisterSet stack_ = named("SPH") | named("SPL");
};

}  // namespace

const cpu::Processor& processor() {
  static const Z80 z80;
  return z80;
}

cpu::State stateOf(const Registers& regs) {
  cpu::State state{.pc = regs.pc};
  copyCells(&regs, state.cells.data());
  return state;
}

}  // namespace sizelab::z80
