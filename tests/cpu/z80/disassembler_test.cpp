#include "cpu/z80/disassembler.hpp"

#include <gtest/gtest.h>

namespace sizelab::z80 {
namespace {

void expectText(const Bytes& code, std::string_view text, int size) {
  const Disassembly result = disassemble(code, 0x8000);
  EXPECT_EQ(result.text, text);
  EXPECT_EQ(result.size, size) << text;
}

TEST(Z80Disassembler, WritesOperands) {
  expectText({0x21, 0x34, 0x12, 0xC9}, "ld hl,$1234", 3);
  expectText({0x20, 0xFC}, "jr nz,$7ffe", 2);
  expectText({0xDD, 0x36, 0xFE, 0x07}, "ld (ix-2),$07", 4);
  expectText({0xFD, 0xCB, 0x01, 0xC8}, "set 1,(iy+1),b", 4);
  expectText({0xDD, 0x66, 0x00}, "ld h,(ix+0)", 3);
  expectText({0xD7}, "rst $10", 1);
}

TEST(Z80Disassembler, KeepsUnusualEncodingsAsData) {
  expectText({0xED, 0x4C}, "db $ed,$4c ; neg", 2);
  expectText({0xDD, 0x00}, "db $dd", 1);
  expectText({0x21, 0x34}, "db $21,$34", 2);
}

}  // namespace
}  // namespace sizelab::z80
