#include <fmt/format.h>
#include <gmock/gmock.h>

#include "rom/os_program.hpp"

namespace sizelab::test {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(OsStart, LeavesTheDocumentedState) {
  OsProgram program("");
  program.finish();
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(program.byte(0x6A), 0xC0);
  EXPECT_EQ(program.byte(0x22F), 0x22);
  EXPECT_EQ(program.byte(0x2F4), 0xE0);
  EXPECT_EQ(program.word(0x230), 0xBC20);
  EXPECT_EQ(program.word(0x58), 0xBC40);
  EXPECT_EQ(program.word(0x2E5), 0xBC1F);
  EXPECT_EQ(program.word(0x2E7), 0x0700);
  EXPECT_EQ(program.word(0x222), 0xC0E2);
  EXPECT_EQ(program.byte(0xBC42), 0x80) << "the cursor";
  EXPECT_THAT(program.bytes(0x2C4, 5), ElementsAre(0x28, 0xCA, 0x94, 0x46, 0x00));
  EXPECT_THAT(program.bytes(0x80, 0x80), Each(0));
  EXPECT_THAT(program.bytes(0x2100, 0xBC20 - 0x2100), Each(0));
}

TEST(OsStart, ShowsTheScreenEvenIfTheProgramStopsInterruptsAtOnce) {
  OsProgram program(" mva #0 NMIEN");
  EXPECT_THAT(program.wait(2).machine().runFrame({}).pixels, testing::Contains(0x94));
}

TEST(OsStart, KeepsMemoryOverAWarmStart) {
  OsProgram program(R"(
        mwa #back DOSVEC
        mva #$55 $3000
        sta COLOR4
        jmp $E474
back    lda $3000
        ldx WARMST
        ldy COLOR4)");
  EXPECT_EQ(program.finish().a(), 0x55);
  EXPECT_EQ(program.x(), 0xFF);
  EXPECT_EQ(program.y(), 0);
}

TEST(OsVerticalBlank, CountsFramesWithCarry) {
  OsProgram program(" mva #0 $12\n mva #$FF $13\n mva #$FE $14");
  program.finish();
  const int before = program.byte(0x14);
  EXPECT_THAT(program.wait(10).bytes(0x12, 3), ElementsAre(1, 0, lowByte(before + 10)));
}

TEST(OsVerticalBlank, CopiesColoursUnlessCodeIsUrgent) {
  const auto border = [](const std::string& code) {
    OsProgram program(code + "\n mva #$36 $02C8");
    return program.wait(3).machine().runFrame({}).pixels.front();
  };
  EXPECT_EQ(border(""), 0x36);
  EXPECT_EQ(border(" sei"), 0);
  EXPECT_EQ(border(" inc $42"), 0);
}

TEST(OsVerticalBlank, TintsColoursInAttractMode) {
  OsProgram program(" mva #$80 $4D\n mva #$50 $13\n mva #$3E $02C8");
  EXPECT_EQ(program.wait(3).machine().runFrame({}).pixels.front(), (0x3E ^ 0x50) & 0xF6);
}

TEST(OsVerticalBlank, RunsBothUserRoutines) {
  OsProgram program(R"(
        lda #6
        ldx #>early
        ldy #<early
        jsr $E45C
        lda #7
        ldx #>late
        ldy #<late
        jsr $E45C)",
                    "early inc $80\n jmp $E45F\nlate inc $81\n jmp $E462");
  const int before = program.finish().byte(0x80);
  EXPECT_THAT(program.wait(7).bytes(0x80, 2), Each(before + 7));
}

TEST(OsVerticalBlank, RunsFiveTimers) {
  std::string code = " mwa #first $0226\n mwa #second $0228\n lda #1\n sta $022A\n sta $022C\n";
  code += " sta $022E\n";
  for (int timer = 1; timer <= 5; ++timer) {
    code += fmt::format(" lda #{}\n ldx #1\n ldy #4\n jsr $E45C\n", timer);
  }
  OsProgram program(code, "first inc $80\n rts\nsecond inc $81\n rts");
  const auto state = [&] {
    return Bytes{program.byte(0x80), program.byte(0x81), program.byte(0x22A), program.byte(0x22C),
                 program.byte(0x22E)};
  };
  program.wait(258);
  EXPECT_THAT(state(), ElementsAre(0, 0, 1, 1, 1));
  program.wait(4);
  EXPECT_THAT(state(), ElementsAre(1, 1, 0, 0, 0));
  program.wait(300);
  EXPECT_THAT(state(), ElementsAre(1, 1, 0, 0, 0));
}

TEST(OsVerticalBlank, ReadsIdleControllers) {
  OsProgram program("");
  EXPECT_THAT(program.wait(2).bytes(0x278, 4), Each(15));
  EXPECT_THAT(program.bytes(0x27C, 12), Each(1));
}

TEST(OsInterrupts, DispatchADisplayListInterrupt) {
  OsProgram program(" mwa #handler $0200\n mva #$82 $BC28\n mva #$C0 NMIEN",
                    "handler inc $80\n rti");
  const int before = program.wait(2).byte(0x80);
  EXPECT_EQ(program.wait(5).byte(0x80), before + 5);
}

TEST(OsInterrupts, DispatchATimerAndBrk) {
  OsProgram program(R"(
        mwa #timer $0210
        mwa #software $0206
        ldx #7
        brk
        nop
        mva #$FF POKEY
        mva #$C1 POKMSK
        sta IRQEN)",
                    "timer inc $80\n pla\n rti\nsoftware inc $81\n pla\n rti");
  EXPECT_EQ(program.finish().x(), 7);
  EXPECT_GT(program.wait(3).byte(0x80), 5);
  EXPECT_EQ(program.byte(0x81), 1);
}

TEST(OsInterrupts, SurviveAnyWriteToPokey) {
  OsProgram program(R"(
        ldx #0
value   txa
        ldy #15
write   sta POKEY,y
        dey
        bpl write
        inx
        bne value)");
  EXPECT_THAT(program.finish().bytes(0x80, 0x80), Each(0));
}

TEST(OsKeyboard, GivesCharactersWithTheLocksApplied) {
  const auto typed = [](const std::string& setUp, Key key) {
    OsProgram program(setUp + "\n" + cioOpen(1, "K:", 4) + cioCall(1, 7));
    return program.wait(1).press(key).finish().a();
  };
  EXPECT_EQ(typed("", Key{'q'}), 'Q');
  EXPECT_EQ(typed("", Key{'7'}), '7');
  EXPECT_EQ(typed("", Key::Enter), 0x9B);
  EXPECT_EQ(typed(" mva #0 SHFLOK", Key{'q'}), 'q');
  EXPECT_EQ(typed(" mva #$80 SHFLOK", Key{'q'}), 0x11);
  EXPECT_EQ(typed(" mva #$80 INVFLG", Key{'q'}), 'Q' + 0x80);
}

TEST(OsKeyboard, EndsAttractModeAndRepeatsAfterADelay) {
  OsProgram program(" mva #$80 ATRACT\nagain jsr $F2FD\n inc $80\n jmp again");
  program.wait(1).machine().setKey(Key{'a'}, true);
  EXPECT_EQ(program.wait(30).byte(0x80), 1);
  EXPECT_LT(program.byte(0x4D), 0x80);
  EXPECT_NEAR(program.wait(60).byte(0x80), 11, 1);
}

}  // namespace
}  // namespace sizelab::test
