#include <rapidcheck/gtest.h>

#include "assembling.hpp"
#include "cpu/mos6502/disassembler.hpp"
#include "cpu/mos6502/encoding.hpp"
#include "cpu/z80/disassembler.hpp"
#include "cpu/z80/encoding.hpp"
#include "support/process.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

constexpr uint16_t listingStart = 0x3000;

/// The code as source, one instruction to a line.
std::string disassembled(ByteView code, auto disassemble) {
  std::string source = fmt::format(" org ${:x}\n", listingStart);
  for (size_t offset = 0; offset < code.size();) {
    const auto [text, size] = disassemble(code.subspan(offset), listingStart + offset);
    source += " " + text + "\n";
    offset += size;
  }
  return source;
}

Bytes codeOf(const std::string& source, Dialect dialect) {
  const Assembly assembly = assembled(source, {.dialect = dialect});
  EXPECT_FALSE(hasErrors(assembly.diagnostics)) << messagesOf(assembly);
  return assembly.program.block().bytes;
}

/// What another assembler makes of the source. `command` is followed by the two file names.
Bytes codeFromPeer(const std::string& source, std::vector<std::string> command, bool outputFirst) {
  const ScratchFolder folder;
  command.push_back(folder.write("in.asm", source));
  command.insert(command.end() - outputFirst, folder / "out.bin");
  const ProcessResult result = Process(command).wait();
  EXPECT_EQ(result.status, 0) << result.output << result.errors;
  return readFile(folder / "out.bin");
}

TEST(Opcodes, EveryZ80OpcodeSurvivesDisassembly) {
  const std::vector<Bytes> prefixes{
      {}, {0xCB}, {0xED}, {0xDD}, {0xFD}, {0xDD, 0xCB, 0x85}, {0xFD, 0xCB, 0x05}};
  for (const Bytes& prefix : prefixes) {
    Bytes code;
    for (int opcode = 0; opcode < 256; ++opcode) {
      append(code, prefix);
      append(code, Bytes{lowByte(opcode), 0x94, 0x12, 0, 0});
    }
    EXPECT_EQ(codeOf(disassembled(code, z80::disassemble), Dialect::Sjasmplus), code);
  }
}

TEST(Opcodes, EveryZ80InstructionAssemblesAsInPasmo) {
  Bytes code;
  for (const z80::Encoding& encoding : z80::encodings()) {
    // pasmo has no `in f,(c)`, no `out (c),0` and no `rlc (ix+0),b`.
    const z80::Instruction& form = encoding.instruction;
    const bool sendsZero = form.mnemonic == z80::Mnemonic::Out && form.has(z80::Operand::Number);
    if (form.copy != z80::Operand::None || form.has(z80::Operand::F) || sendsZero) continue;
    const auto bytes = encoding.bytes(0x1234, -5);
    append(code, ByteView(bytes).first(encoding.size()));
  }
  const std::string source = disassembled(code, z80::disassemble);
  const Bytes expected = codeFromPeer(source, {"pasmo"}, false);
  EXPECT_EQ(expected, code);
  EXPECT_EQ(codeOf(source, Dialect::Pasmo), expected);
  EXPECT_EQ(codeOf(source, Dialect::Sjasmplus), expected);
}

TEST(Opcodes, Every6502OpcodeSurvivesDisassembly) {
  for (const uint8_t highOperand : {0x00, 0xEA}) {
    Bytes code;
    for (int opcode = 0; opcode < 256; ++opcode) {
      append(code, Bytes{lowByte(opcode), 0xE8, highOperand});
    }
    EXPECT_EQ(codeOf(disassembled(code, mos6502::disassemble), Dialect::Mads), code);
  }
}

TEST(Opcodes, Every6502InstructionAssemblesAsIn64tass) {
  std::string documented;
  std::string undocumented;
  for (const mos6502::Encoding& encoding : mos6502::encodings()) {
    const auto [mnemonic, mode, status] = encoding.instruction;
    if (mnemonic == mos6502::Mnemonic::Nop && mode != mos6502::Mode::Implied) continue;
    const std::string_view value = mode == mos6502::Mode::Relative ? "*-5"
                                   : encoding.size() == 3          ? "$1234"
                                                                   : "$56";
    (status == mos6502::Status::Documented ? documented : undocumented) +=
        fmt::format(" {} {}\n", nameOf(mnemonic), fmt::format(fmt::runtime(nameOf(mode)), value));
  }
  const auto from64tass = [](std::string source) {
    std::ranges::replace(source, '@', 'a');
    return codeFromPeer(" *=$3000\n" + source, {"64tass", "-i", "--nostart", "-o"}, true);
  };
  EXPECT_EQ(codeOf(" org $3000\n" + documented, Dialect::Xasm), from64tass(documented));
  EXPECT_EQ(codeOf(" org $3000\n" + documented + undocumented, Dialect::Mads),
            from64tass(documented + undocumented));
}

RC_GTEST_PROP(Opcodes, AnyBytesSurviveDisassembly, (const Bytes& code)) {
  RC_ASSERT(codeOf(disassembled(code, z80::disassemble), Dialect::Sjasmplus) == code);
  RC_ASSERT(codeOf(disassembled(code, mos6502::disassemble), Dialect::Mads) == code);
}

}  // namespace
}  // namespace sizelab::test
