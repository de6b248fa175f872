#include "assembling.hpp"

namespace sizelab::test {
namespace {

// The expected bytes are the ones that pasmo gives.

TEST(Pasmo, TakesLabelsAndStatementsInAnyColumn) {
  EXPECT_EQ(pasmo("nop\n  one ret\n  two: dw one,two\n10 di"), "00 c9 01 80 02 80 f3");
  EXPECT_EQ(pasmo(".x nop\none jr .x\nend one\nthis is not read"), "00 18 fd");
  EXPECT_EQ(pasmo("x defl 1\nx defl x+1\n db x\ny$1 equ 5\n db y1"), "02 05");
}

TEST(Pasmo, ReadsNumbersAndStrings) {
  EXPECT_EQ(pasmo(" db 0x1f,$1f,#1f,&h1f,&1f,1fh,&o17,17q,&x11,%11,11b,1$0"),
            "1f 1f 1f 1f 1f 1f 0f 0f 03 03 03 0a");
  EXPECT_EQ(pasmo(" db \"\\x41\\101\\n\",'it''s',\"a\"+1\n cp';'"),
            "41 41 0a 69 74 27 73 62 fe 3b");
}

TEST(Pasmo, CountsInSixteenBitsWithItsOwnPrecedences) {
  EXPECT_EQ(pasmo(" dw -1+2,high 1000+256,not 0,-1/2,1+2 shl 3,1 eq 1,-1<1"),
            "fd ff 04 00 ff ff 00 00 11 00 ff ff 00 00");
  EXPECT_EQ(pasmo(" db 1 ? 2 : 3,0 && missing,1 || 1/0"), "02 00 ff");
  EXPECT_EQ(pasmo(" ld a,(ix-1+2)\n ld a,(iy+200)\n ld a,300\n ld a,[5]"),
            "dd 7e fd fd 7e c8 3e 2c 3a 05 00");
}

TEST(Pasmo, RefusesWhatPasmoRefuses) {
  EXPECT_THAT(pasmo(" add e"), HasSubstr("the Z80 has no instruction `add e`"));
  EXPECT_THAT(pasmo(" sub a,2"), HasSubstr("the Z80 has no instruction `sub a,2`"));
  EXPECT_THAT(pasmo(" ld de,hl"), HasSubstr("the Z80 has no instruction"));
  EXPECT_THAT(pasmo(" push af,bc"), HasSubstr("expected the end of the statement"));
  EXPECT_THAT(pasmo(" db 2*-1"), HasSubstr("expected a value"));
}

TEST(Pasmo, ExpandsMacros) {
  EXPECT_EQ(pasmo("two macro x,y\n local me\nme db x\n if not nul y\n db y\n endif\n jr me\n "
                  "endm\n two 1\n two 1,2"),
            "01 18 fd 01 02 18 fc");
  EXPECT_EQ(pasmo(" macro name,x\nat##x nop\n exitm\n ret\n endm\n name one\n dw atone"),
            "00 00 80");
  EXPECT_EQ(pasmo("all macro x\n rept 3\n db x\n endm\n .shift\n db x\n endm\n all 1,2"),
            "01 01 01 02");
}

TEST(Pasmo, RepeatsAndScopes) {
  EXPECT_EQ(pasmo(" rept 3,n,1,2\n db n\n endm\n irp x,7,8\n db x\n endm"), "01 03 05 07 08");
  EXPECT_EQ(pasmo(" proc\n local me\nme dw me\n endp\nme dw me"), "00 80 02 80");
  EXPECT_EQ(pasmo(" if defined x\n db 1\n endif\nx ds 2,9\n if defined x\n db 2\n endif"),
            "09 09 02");
}

TEST(Pasmo, FillsGapsBetweenOrigins) {
  EXPECT_EQ(pasmo(" nop\ntwo org $8003\n dw two"), "00 00 00 03 80");
}

}  // namespace
}  // namespace sizelab::test
