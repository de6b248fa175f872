#include <gmock/gmock.h>

#include "rom/os_program.hpp"

namespace sizelab::test {
namespace {

int statusOf(const std::string& code) { return OsProgram(code).finish().y(); }

/// Adds T:, which reads from `input` and writes to $3000.
const std::string openTestDevice =
    " ldx #'T'\n lda #>table\n ldy #<table\n jsr $E486\n" + cioOpen(2, "T3:", 12);
const std::string testDevice = R"(
table   dta a(good-1), a(good-1), a(fetch-1), a(keep-1), a(good-1), a(good-1)
fetch   ldx $80
        inc $80
        ldy #136
        lda input,x
        beq back
good    ldy #1
back    rts
keep    ldx $81
        inc $81
        sta $3000,x
        jmp good
input   dta c'one', $9B, c'second', $9B, 0
)";

std::string textAt(const OsProgram& program, int address, int count) {
  return std::string(asText(program.bytes(address, count)));
}

TEST(OsCio, ReportsMisuse) {
  EXPECT_EQ(statusOf(cioOpen(0, "E:", 12)), 129);
  EXPECT_EQ(statusOf(cioOpen(1, "Q:", 4)), 130);
  EXPECT_EQ(statusOf(cioOpen(1, "S:", 8) + cioCall(1, 7)), 131);
  EXPECT_EQ(statusOf(cioCall(0, 2)), 132);
  EXPECT_EQ(statusOf(cioCall(1, 11)), 133);
  EXPECT_EQ(statusOf(cioCall(0, 12) + cioCall(0, 11)), 133);
  EXPECT_EQ(statusOf(" ldx #$11\n jsr $E456"), 134);
  EXPECT_EQ(statusOf(cioOpen(1, "K:", 4) + cioCall(1, 11)), 135);
  EXPECT_EQ(statusOf(cioCall(0, 40)), 146);
}

TEST(OsCio, HasNoPrinterOrCassette) {
  EXPECT_EQ(statusOf(cioOpen(1, "P:", 8)), 138);
  EXPECT_EQ(statusOf(cioOpen(1, "C:", 4)), 138);
}

TEST(OsCio, ReadsARecordFromAnAddedDevice) {
  OsProgram program(openTestDevice + cioCall(2, 5, "$3000", 20), testDevice);
  EXPECT_EQ(program.finish().y(), 1);
  EXPECT_EQ(program.x(), 0x20);
  EXPECT_EQ(textAt(program, 0x3000, 4), "one\x9B");
  EXPECT_EQ(program.byte(0x361), 3) << "the unit";
  EXPECT_EQ(program.word(0x364), 0x3000);
  EXPECT_EQ(program.word(0x368), 4);
}

TEST(OsCio, TruncatesALongRecord) {
  OsProgram program(openTestDevice + cioCall(2, 5, "$3000", 20) + cioCall(2, 5, "$3010", 4),
                    testDevice);
  EXPECT_EQ(program.finish().y(), 137);
  EXPECT_TRUE(program.negative());
  EXPECT_EQ(textAt(program, 0x3010, 4), "sec\x9B");
  EXPECT_EQ(program.byte(0x80), 11) << "the rest is skipped";
}

TEST(OsCio, CountsTheBytesBeforeTheEnd) {
  OsProgram program(openTestDevice + cioCall(2, 7, "$3000", 300), testDevice);
  EXPECT_EQ(program.finish().y(), 136);
  EXPECT_EQ(program.word(0x368), 11);
}

TEST(OsCio, WritesRecordsBytesAndTheAccumulator) {
  OsProgram program(openTestDevice + cioCall(2, 9, "input", 20) + cioCall(2, 9, "input", 2) +
                        cioCall(2, 11, "input", 5) + " lda #'!'\n" + cioCall(2, 11),
                    testDevice);
  program.finish();
  EXPECT_EQ(textAt(program, 0x3000, program.byte(0x81)), "one\x9Bon\x9Bone\x9Bs!");
}

}  // namespace
}  // namespace sizelab::test
