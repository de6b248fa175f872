#include <gtest/gtest.h>

#include <algorithm>

#include "cpu/mos6502/disassembler.hpp"
#include "cpu/mos6502/encoding.hpp"
#include "cpu/mos6502/table.hpp"

namespace sizelab::mos6502 {
namespace {

std::string textAt(uint16_t address, const Bytes& code) {
  const Disassembly disassembly = disassemble(code, address);
  EXPECT_EQ(disassembly.size, code.size());
  return disassembly.text;
}

TEST(Mos6502Table, KnowsWhichOpcodesAreDocumentedAndWhichUnstable) {
  int documented = 0;
  Bytes unstable;
  for (int opcode = 0; opcode < 256; ++opcode) {
    documented += decode(opcode).status == Status::Documented;
    if (decode(opcode).status == Status::Unstable) unstable.push_back(opcode);
  }
  EXPECT_EQ(documented, 151);
  EXPECT_EQ(unstable, (Bytes{0x8B, 0x93, 0x9B, 0x9C, 0x9E, 0x9F, 0xAB}));
}

TEST(Mos6502Table, EncodesInTheDocumentedWayWhereThereIsOne) {
  EXPECT_EQ(encode(Mnemonic::Nop, Mode::Implied)->opcode, 0xEA);
  EXPECT_EQ(encode(Mnemonic::Sbc, Mode::Immediate)->opcode, 0xE9);
  EXPECT_EQ(encode(Mnemonic::Anc, Mode::Immediate)->opcode, 0x0B);
  EXPECT_FALSE(encode(Mnemonic::Sta, Mode::Immediate));
  for (const Encoding& encoding : encodings()) {
    EXPECT_EQ(decode(encoding.opcode), encoding.instruction);
  }
}

TEST(Mos6502Disassembler, WritesEachMode) {
  EXPECT_EQ(textAt(0, {0x0A}), "asl @");
  EXPECT_EQ(textAt(0, {0xA9, 0x07}), "lda #$07");
  EXPECT_EQ(textAt(0, {0xB7, 0x80}), "lax $80,y");
  EXPECT_EQ(textAt(0, {0x81, 0x58}), "sta ($58,x)");
  EXPECT_EQ(textAt(0, {0x91, 0x58}), "sta ($58),y");
  EXPECT_EQ(textAt(0, {0x9D, 0x00, 0xD2}), "sta $d200,x");
  EXPECT_EQ(textAt(0, {0x6C, 0x0A, 0x00}), "jmp ($000a)");
  EXPECT_EQ(textAt(0x2000, {0xD0, 0xFE}), "bne $2000");
}

TEST(Mos6502Disassembler, KeepsTheEncodingWhereAnAssemblerWouldChooseAnother) {
  EXPECT_EQ(textAt(0, {0xAD, 0x14, 0x00}), "lda a:$0014");
  EXPECT_EQ(textAt(0, {0xEB, 0x01}), "dta $eb,$01 ; sbc #$01");
  EXPECT_EQ(textAt(0, {0x10, 0xF0}), "bpl *-14");
  EXPECT_EQ(textAt(0, {0x20, 0x9C}), "dta $20,$9c");
}

}  // namespace
}  // namespace sizelab::mos6502
