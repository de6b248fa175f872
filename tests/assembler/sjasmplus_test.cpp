#include "assembling.hpp"

namespace sizelab::test {
namespace {

// The expected bytes are the ones that sjasmplus gives.

TEST(Sjasmplus, ReadsNumbersInEveryNotation) {
  EXPECT_EQ(sjasmplus(" db 12,12d,0xc,$c,#c,0ch,0b1100,%1100,1100b,14q,14o,%11'00,1_2"),
            "0c 0c 0c 0c 0c 0c 0c 0c 0c 0c 0c 0c 0c");
  EXPECT_EQ(sjasmplus(" dw 'hl',\"a\"+1"), "6c 68 62 00");
  EXPECT_THAT(sjasmplus(" db 12x"), HasSubstr("`12x` is not a number in base 10"));
}

TEST(Sjasmplus, HasThePrecedencesOfC) {
  EXPECT_EQ(sjasmplus(" db -1+2,1+2<<3,7&3|8,1^3&2,high $1234+1,low $1ff,5 mod 3,-7/2,3<?2,3>?2"),
            "01 18 0b 03 13 ff 02 fd 02 03");
  EXPECT_EQ(sjasmplus(" db 1<2,1==2,!0,not 5,~1,1&&2,0||0,abs -3,-1>>>28,pair(1,2)>>8"),
            "ff 00 ff 00 fe ff 00 03 0f 01");
}

TEST(Sjasmplus, ResolvesEscapesInDoubleQuotesOnly) {
  EXPECT_EQ(sjasmplus(" db \"a\\n\\\"\\e\",'\\n',\"ab\"Z,\"ab\"C,\"a\" .. \"b\""),
            "61 0a 22 1b 5c 6e 61 62 00 61 e2 61 62");
}

TEST(Sjasmplus, TakesLabelsFromTheFirstColumn) {
  EXPECT_EQ(sjasmplus("ret\n dw ret"), "00 80");
  EXPECT_EQ(sjasmplus("one nop\ntwo: nop\n >three: nop\n dw one,two,three"),
            "00 00 00 00 80 01 80 02 80");
  EXPECT_EQ(sjasmplus("x=1\n db x\nx defl x+1\n db x\ny: equ 7\n db y"), "01 02 07");
  EXPECT_THAT(sjasmplus("ld a,1"), HasSubstr("in the first column, `ld` is a label"));
  EXPECT_THAT(sjasmplus(" loop: nop"), HasSubstr("a label starts in the first column"));
}

TEST(Sjasmplus, ScopesLocalLabelsAndModules) {
  EXPECT_EQ(sjasmplus("one\n.l nop\ntwo\n.l dw .l,one.l"), "00 01 80 00 80");
  EXPECT_EQ(sjasmplus("x nop\n module m\nx nop\n dw x,@x\n endmodule\n dw x,m.x"),
            "00 00 01 80 00 80 00 80 01 80");
  EXPECT_EQ(sjasmplus("x nop\n module m\nx nop\n module n\n dw x\n endmodule\n endmodule"),
            "00 00 00 80");
  EXPECT_EQ(sjasmplus("1 jr 1f\n1 djnz 1b\n ld hl,1_b\n ld a,1b"), "18 00 10 fe 21 02 80 3e 01");
}

TEST(Sjasmplus, LabelsOperandsForSelfModifyingCode) {
  EXPECT_EQ(sjasmplus("one+1: ld a,0\ntwo+*: ld ix,0\n dw one,two"),
            "3e 00 dd 21 00 00 01 80 04 80");
}

TEST(Sjasmplus, SplitsAtColonsAndSkipsComments) {
  EXPECT_EQ(
      sjasmplus("a1: nop:ld a,':':ret // one\n /* two /* three\n */ */ di ; four\n ex af,af':nop"),
      "00 3e 3a c9 f3 08 00");
  EXPECT_EQ(sjasmplus(" db 1,\\\n 2"), "01 02");
}

TEST(Sjasmplus, TakesOtherSpellings) {
  EXPECT_EQ(sjasmplus(" add b\n ld a,[hl]\n ld a,xh\n ld ly,1\n jp hl\n exa\n ex af\n ex hl,de\n "
                      "in (c)\n sli b\n ld a,(ix)"),
            "80 7e dd 7c fd 2e 01 e9 08 08 eb ed 70 cb 30 dd 7e 00");
  EXPECT_EQ(sjasmplus(" in f,(c)\n out (c),0\n set 1,(ix+2),b\n rl (iy-1),a\n ld a,high hl"),
            "ed 70 ed 71 dd cb 02 c8 fd cb ff 17 7c");
  EXPECT_EQ(sjasmplus(" ld a,(1+2)*3\n ld a,(3)\n ld b,(3)\n ld a,+(3)"),
            "3e 09 3a 03 00 06 03 3e 03");
  EXPECT_EQ(sjasmplus("p equ 5\n jp p,p"), "f2 05 00");
}

TEST(Sjasmplus, RepeatsAnInstructionForMoreOperands) {
  EXPECT_EQ(sjasmplus(" push af,bc\n inc a,hl\n ld a,b,c,1\n add a,1,a,2\n rl a,b"),
            "f5 c5 3c 23 78 0e 01 c6 01 c6 02 cb 17 cb 10");
  EXPECT_EQ(sjasmplus(" opt --syntax=a\n sub a,2\n ld a,b,,c,d\n pop af,bc"), "d6 02 78 4a f1 c1");
  EXPECT_EQ(sjasmplus(" opt push --reversepop\n pop af,bc\n opt pop\n pop af,bc"), "c1 f1 f1 c1");
}

TEST(Sjasmplus, HasFakeInstructions) {
  EXPECT_EQ(sjasmplus(" ld de,hl\n ld bc,ix\n ld ix,de\n ld ix,iy\n ld iy,iy"),
            "54 5d dd 44 dd 4d dd 62 dd 6b fd e5 dd e1 fd 64 fd 6d");
  EXPECT_EQ(sjasmplus(" ld bc,(hl)\n ld (hl),de\n ld hl,(ix+1)\n ld (iy+2),bc"),
            "4e 23 46 2b 73 23 72 2b dd 6e 01 dd 66 02 fd 71 02 fd 70 03");
  EXPECT_EQ(sjasmplus(" ldi a,(hl)\n ldd (de),a\n ldi (hl),5\n ldi bc,(hl)\n ldi de,(ix+1)"),
            "7e 23 12 1b 36 05 23 4e 23 46 23 dd 5e 01 dd 23 dd 56 01 dd 23");
  EXPECT_EQ(sjasmplus(" rl bc\n srl hl\n sla hl\n sla de\n sub hl,de\n add de,hl\n sub de,bc"),
            "cb 11 cb 10 cb 3c cb 1d 29 cb 23 cb 12 b7 ed 52 eb 19 eb b7 eb ed 42 eb");
  EXPECT_THAT(sjasmplus(" opt --nofakes\n ld de,hl"),
              HasSubstr("the Z80 has no instruction `ld de,hl`"));
}

TEST(Sjasmplus, WritesData) {
  EXPECT_EQ(sjasmplus(" dw $,$\n d24 $123456\n dd -2\n dz \"a\"\n dc \"ab\",'c'\n abyte 1 \"a\",2"),
            "00 80 00 80 56 34 12 fe ff ff ff 61 00 61 e2 63 62 03");
  EXPECT_EQ(sjasmplus(" dh \"01 02\",ab\n dg --##--##\n ds 2\n block 2,7\n ds 3,1,2\n align 16,9"),
            "01 02 ab 33 00 00 07 07 01 02 02 09 09 09 09 09");
  EXPECT_EQ(sjasmplus(" device zxspectrum48\n .2 nop\n .(1+1) .db 1\n dw 1\n db {b $8002}"),
            "00 00 01 01 01 00 01");
}

TEST(Sjasmplus, AssemblesConditionally) {
  EXPECT_EQ(
      sjasmplus(
          " if 0\n if 1\n db 1\n else\n db 2\n endif\n elseif 1\n db 3\n else\n db 4\n endif"),
      "03");
  EXPECT_EQ(sjasmplus(" define D\n ifdef D\n db 1\n endif\n undefine D\n ifndef D\n db 2\n endif\n "
                      "ifn 0\n db 3\n endif"),
            "01 02 03");
  EXPECT_EQ(sjasmplus(" call one\n ifused one\none ret\n endif\n ifused two\ntwo nop\n endif"),
            "cd 03 80 c9");
  EXPECT_THAT(sjasmplus(" if 1"), HasSubstr("this conditional never ends"));
  EXPECT_THAT(sjasmplus(" else"), HasSubstr("this branch belongs to no conditional"));
  EXPECT_THAT(sjasmplus(" assert $==0"), HasSubstr("this assertion fails: $==0"));
}

TEST(Sjasmplus, ExpandsMacrosAndDefines) {
  EXPECT_EQ(sjasmplus(" macro m r,n\n.l ld r,n\n djnz .l\n endm\n m a,1\n m b,1+1"),
            "3e 01 10 fc 06 02 10 fc");
  EXPECT_EQ(sjasmplus("m macro list\n db list\n endm\n m <1,2>\n m \"a,b\""), "01 02 61 2c 62");
  EXPECT_EQ(sjasmplus(" macro m n\nrow_n db n\n endm\n m 1\n m 2\n dw row_2"), "01 02 01 80");
  EXPECT_EQ(sjasmplus(" macro m x,y\n db x,y\n endm\n m y=1,x=2"), "02 01");
  EXPECT_EQ(sjasmplus(" macro nop\n @nop\n ret\n endm\n nop"), "00 c9");
  EXPECT_EQ(sjasmplus(" define TWO 1+1\n db TWO*3,\"TWO\"\n defarray T 4,5,6\n db T[1],T[#]"),
            "04 54 57 4f 05 03");
  EXPECT_EQ(sjasmplus(" macro m n\n if n>0\n db n\n m n-1\n endif\n endm\n m 3"), "03 02 01");
  EXPECT_THAT(sjasmplus(" macro m x\n endm\n m"),
              HasSubstr("`m` takes 1 argument, but here it gets 0"));
}

TEST(Sjasmplus, Repeats) {
  EXPECT_EQ(sjasmplus(" dup 2,n\n rept 2\n db n\n endr\n edup\n dup 0\n db 9\n edup"),
            "00 00 01 01");
  EXPECT_EQ(sjasmplus("n=0\n while n<3\n db n\nn=n+1\n endw"), "00 01 02");
  EXPECT_THAT(sjasmplus(" dup 2"), HasSubstr("this block never ends"));
}

TEST(Sjasmplus, LaysOutStructures) {
  EXPECT_EQ(sjasmplus(" struct P\nx byte 1\ny word 2\n ends\n db P,P.y\nv P\nw P ,5\n dw w.y"),
            "03 01 01 02 00 01 05 00 06 80");
  EXPECT_EQ(sjasmplus(" struct P\nx byte\ny byte\n ends\n struct L\na P 1,2\nb P\nt text "
                      "3,{\"x\"}\n ends\nv L {{7},{8,9},{\"ab\"}}\n db L.b.y"),
            "07 02 08 09 61 62 78 03");
  EXPECT_EQ(
      sjasmplus(
          " struct P,2\nx byte\n align 2\ny word\n ends\nv P = $4000\n dw v.y\n P {\n 1\n 2\n }"),
      "04 40 00 00 01 00 02 00");
}

TEST(Sjasmplus, DisplacesCode) {
  EXPECT_EQ(sjasmplus(" nop\n disp $4000\none jr one\n dw one,$$$\n ent\n dw $"),
            "00 18 fe 00 40 03 80 07 80");
}

TEST(Sjasmplus, SaysWhatIsNotSupported) {
  EXPECT_THAT(sjasmplus(" lua\n print(1)\n endlua"), HasSubstr("error: Lua is not supported"));
  EXPECT_THAT(sjasmplus(" device zxspectrumnext"),
              HasSubstr("the device `zxspectrumnext` is not supported"));
}

}  // namespace
}  // namespace sizelab::test
