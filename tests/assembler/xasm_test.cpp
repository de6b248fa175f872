#include "assembling.hpp"

namespace sizelab::test {
namespace {

// The expected bytes are the ones that xasm gives.

TEST(Xasm, TakesWhatFollowsAnOperandAsComment) {
  EXPECT_EQ(xasm(" lda 1 + 2\n tax #0 it's idle\nme * note\n| note\n lda:tay #3"),
            "a5 01 aa a9 03 a8");
  EXPECT_THAT(xasm(" asl"), HasSubstr("asl needs an operand"));
}

TEST(Xasm, GivesForwardSymbolsAWholeAddress) {
  EXPECT_EQ(xasm(" lda x\nx equ 1\n lda x\n lda z:y\ny equ 2"), "ad 01 00 a5 01 a5 02");
}

TEST(Xasm, HasItsOwnShorthands) {
  EXPECT_EQ(xasm(" sta ^4b\n sta ^1f\n sta ^28\n lda (1),0+\n lda (1,0)"),
            "8d 0b d4 8d 1f d0 8d 08 d2 a0 00 b1 01 c8 a2 00 a1 01");
  EXPECT_EQ(xasm(" dta {lda #},{jmp ()},{sta a:,x},{bne},'a'*,\"a\""), "a9 6c 9d d0 e1 61");
  EXPECT_EQ(xasm(" dta 7-3&1,1+2<<3,!1+1,[1+2]*3"), "06 11 00 09");
}

TEST(Xasm, ExpandsPseudoCommands) {
  EXPECT_EQ(xasm(" mwx #1 $80\n mwy #$ff00 $80\n mwa #0 $80\n mwa #x $80\nx equ 0"),
            "a2 01 86 80 ca 86 81 a0 00 84 80 88 84 81 a9 00 85 80 85 81 a9 00 85 80 a9 00 85 81");
  EXPECT_EQ(xasm(" jne *\n inw $80\n scc:mva #0 *+5\n add #1\n:2 dta #"),
            "f0 03 4c 00 20 e6 80 d0 02 e6 81 90 05 a9 00 8d 12 20 18 69 01 00 01");
}

TEST(Xasm, WritesRealNumbersAndStrings) {
  EXPECT_EQ(xasm(" dta r(1.5,-100,1e10),c'a'*,d\"Ab\",a(sin(0,1001,12,1,2))"),
            "40 01 50 00 00 00 c1 01 00 00 00 00 45 01 00 00 00 00 e1 21 62 f4 01 63 03");
}

TEST(Xasm, ScopesQuestionMarks) {
  EXPECT_EQ(xasm("one nop\n?l bne ?l\ntwo nop\n?l jmp one?l"), "ea d0 fe ea 4c 01 20");
}

TEST(Xasm, MakesSegments) {
  EXPECT_EQ(xasm("go nop\n org a:*\n nop\n org r:$80\nme jmp me\n run go\n ini go"),
            "ea | 2001: ea 4c 80 00 | 02e0: 00 20 | 02e2: 00 20");
  EXPECT_EQ(xasm(" ift 0\n dta 1\n eli 1\n dta 2\n els\n dta 3\n eif\n end\n dta 4"), "02");
}

}  // namespace
}  // namespace sizelab::test
