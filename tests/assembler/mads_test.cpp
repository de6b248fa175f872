#include "assembling.hpp"

namespace sizelab::test {
namespace {

// The expected bytes are the ones that MADS gives.

TEST(Mads, TakesEveryAddressingMode) {
  EXPECT_EQ(mads(" lda #1\n lda 1\n lda 1,x\n lda 1,y\n ldx 1,y\n lda $100,x\n lda (1,x)\n lda "
                 "(1),y\n jmp (1)\n asl\n asl @"),
            "a9 01 a5 01 b5 01 b9 01 00 b6 01 bd 00 01 a1 01 b1 01 6c 01 00 0a 0a");
  EXPECT_EQ(mads(" lda.w 1\n lda a:1\n lda <$1234\n lda >$12ff+1\n lda #>$12ff+1\n lda #\n lda$80"),
            "ad 01 00 ad 01 00 a9 34 a9 13 a9 13 a9 00 a5 80");
  EXPECT_EQ(mads(" lda 1,x+\n sta (1),y-\n lda 1,x+2"), "b5 01 e8 91 01 88 b5 03");
  EXPECT_EQ(mads(" lda later\n jmp later\nlater = $80"), "a5 80 4c 80 00");
  EXPECT_THAT(mads(" stx $100,y"),
              HasSubstr("an address in zero page is -255..255, but `$100,y` is 256"));
  EXPECT_THAT(mads(" inc #1"), HasSubstr("inc takes"));
  EXPECT_THAT(mads(" lda ($80),0"), HasSubstr("expected `y`"));
}

TEST(Mads, KnowsUndocumentedInstructions) {
  EXPECT_EQ(mads(" lax 1\n sax (1,x)\n dcp 1\n isb 1\n aso 1\n rln 1\n lse 1\n rrd 1\n anx #1\n "
                 "sbx #1\n cim"),
            "a7 01 83 01 c7 01 e7 01 07 01 27 01 47 01 67 01 ab 01 cb 01 02");
  EXPECT_EQ(mads(" npo\n dop #1\n dop 1\n dop 1,x\n top 1\n top 1,x"),
            "1a 80 01 44 01 54 01 0c 01 00 1c 01 00");
}

TEST(Mads, HasItsOwnPrecedences) {
  EXPECT_EQ(mads(" dta 7-3&1,1+2<<3,2*3|4,8*4/2*2,!0+1,[1+2]*3,1<2 .and 2<3"),
            "08 11 0e 08 02 09 01");
  EXPECT_EQ(mads(" dta 'a',\"a\",.lo($1234),.hi($1234),{lda #},{jmp},%11 00,0x1f\n lda #\"a\"*"),
            "61 61 34 12 a9 4c 0c 1f a9 e1");
}

TEST(Mads, PairsRepeatsAndSkips) {
  EXPECT_EQ(mads(" lda:cmp:req 20\n lda:sta:iny $600,y\n mva:rne $500,x $600,x+"),
            "a5 14 c5 14 f0 fc b9 00 06 99 00 06 c8 bd 00 05 9d 00 06 e8 d0 f7");
  EXPECT_EQ(mads(" scc:inw $80\n sne\n mwa #1 $80\n scc:sne\n nop"),
            "90 06 e6 80 d0 02 e6 81 d0 08 a9 01 85 80 a9 00 85 81 90 02 d0 01 ea");
  EXPECT_EQ(mads(":3 asl\n:2 dta #,:1\n:0 nop"), "0a 0a 0a 00 00 01 01");
  EXPECT_EQ(mads(" jne *+5\n jeq *+300"), "d0 03 d0 03 4c 30 21");
  EXPECT_THAT(mads(" scc"), HasSubstr("there is nothing after this to skip"));
}

TEST(Mads, MovesWords) {
  EXPECT_EQ(mads(" mwa #$1234 $80\n mwx #1 $80\n mwy $80 $90,x\nme mwa #$2020-me+me $80"),
            "a9 34 85 80 a9 12 85 81 a2 01 86 80 a2 00 86 81 a4 80 94 90 a4 81 94 91 a9 20 85 80 "
            "a9 20 85 81");
  EXPECT_EQ(mads(" mwa ($80),y $a000,x\n mwa $90 ($80),y\n mwa ($80),y ($82),y\n mwa #0 ($80),y+"),
            "b1 80 9d 00 a0 c8 b1 80 9d 01 a0 a5 90 91 80 c8 a5 91 91 80 b1 80 91 82 c8 b1 80 91 "
            "82 a9 00 91 80 c8 91 80 c8");
  EXPECT_EQ(mads(" opt r+\n mva #4 $80\n mva #4 $81\n nop\n mva #4 $82"),
            "a9 04 85 80 85 81 ea a9 04 85 82");
}

TEST(Mads, CalculatesWithWords) {
  EXPECT_EQ(
      mads(" add #1\n sub 2\n adb $80 #1\n sbb $80 $81 $82\n phr\n plr"),
      "18 69 01 38 e5 02 a5 80 18 69 01 85 80 a5 80 38 e5 81 85 82 48 8a 48 98 48 68 a8 68 aa 68");
  EXPECT_EQ(mads(" adw $80 #1\n sbw $80 #$100\n adw $80 $82 $84\n adw ($80),y #1 $84"),
            "18 a5 80 69 01 85 80 90 02 e6 81 38 a5 80 e9 00 85 80 a5 81 e9 01 85 81 18 a5 80 65 "
            "82 85 84 a5 81 65 83 85 85 18 b1 80 69 01 85 84 c8 b1 80 69 00 85 85");
  EXPECT_EQ(mads(" inw $80\n inl $80\n dew $80\n del $80\n cpb $80 #0\n cpw $80 #$1234"),
            "e6 80 d0 02 e6 81 e6 80 d0 06 e6 81 d0 02 e6 82 a5 80 d0 02 c6 81 c6 80 a5 80 d0 08 "
            "a5 81 d0 02 c6 82 c6 81 c6 80 a5 80 c9 00 a5 81 c9 12 d0 04 a5 80 c9 34");
}

TEST(Mads, WritesData) {
  EXPECT_EQ(
      mads(" dta c'it''s',d'Ab'*,\"A\",'ab'+1,'ab'^,a(1,*),l($1234),h($1234),t(1),f(2),r(3),(1,2)"),
      "69 74 27 73 a1 e2 21 62 63 61 e2 01 00 0d 20 34 12 01 00 00 02 00 00 00 00 00 00 03 01 02");
  EXPECT_EQ(mads(" dta sin(0,127,12),a(sin(5,1001,12,1,3)),cos(64,63,4)"),
            "00 40 6e 7f 6e 40 00 c1 92 81 92 c0 f9 01 68 03 ee 03 7f 40 01 40");
  EXPECT_EQ(mads(" .byte \"A\",1\n .word 1\n .by +$80 1 'a'\n .wo 1 2\n .he 0 ff\n .sb 'Ab'\n .cb "
                 "'ab'\n .dbyte 1"),
            "21 01 01 00 81 e1 01 00 02 00 00 ff 21 62 61 e2 00 01");
  EXPECT_EQ(
      mads(" .fl 1.5 -100 0.01 12345.678 0"),
      "40 01 50 00 00 00 c1 01 00 00 00 00 3f 01 00 00 00 00 42 01 23 45 67 80 00 00 00 00 00 00");
  EXPECT_EQ(mads(" .put[0]=1,2,3\n dta .get[1],a(.wget[0])\n .sav 2"), "02 01 02 01 02");
  EXPECT_THAT(mads(" dta 256"), HasSubstr("a byte is -255..255, but this is 256"));
}

TEST(Mads, MakesSegments) {
  EXPECT_EQ(mads(" nop\n .ds 2\n nop\n .align 8\n nop\n .align 4,$ff\n org *\n rts"),
            "ea | 2003: ea | 2008: ea ff ff ff 60");
  EXPECT_EQ(mads("go nop\n ini go\n rts\n run go"), "ea | 02e2: 00 20 | 2001: 60 | 02e0: 00 20");
  EXPECT_EQ(mads(" nop\n org $80,*\nme lda me\n dta a(.adr me)"), "ea | 2001: a5 80 01 20");
  EXPECT_EQ(mads(" opt f+\n nop\n org *+2\n rts"), "ea ff ff 60");
  EXPECT_EQ(mads(" opt o-\n nop\n opt o+\n org *+1\n rts"), "2002: 60");
  EXPECT_EQ(mads(" .segdef far $3000 16\n nop\n .segment far\n tax\n .endseg\n rts"),
            "ea | 3000: aa | 2001: 60");
}

TEST(Mads, ReadsLabels) {
  EXPECT_EQ(mads("One nop\n two: nop\n three = 4\n dta <ONE,<two,three"), "ea ea 00 01 04");
  EXPECT_EQ(mads("@ bne @+\n bne @+1\n@ bne @-\n@ bne @-2"), "d0 02 d0 02 d0 fe d0 f8");
  EXPECT_EQ(mads(" lda speed:#0\n inc speed\n mva from:#1 $80\n inc from"),
            "a9 00 ee 01 20 a9 01 85 80 ee 06 20");
  EXPECT_EQ(mads("?n=1\n ?n++\n ?n+=2\n dta ?n\nx set 1\n dta x\nx set 2\n dta x"), "04 01 02");
  EXPECT_EQ(mads(" opt ?+\none nop\n?l bne ?l\ntwo nop\n?l bne ?l"), "ea d0 fe ea d0 fe");
  EXPECT_EQ(mads("waitvb bpl wait vb"), "10 fe");
}

TEST(Mads, SplitsAndJoinsLines) {
  EXPECT_EQ(mads(" lda #1\\ sta $80 \\me jmp me /* one */\n // two\n * three\n dta 1,\\\n 2"),
            "a9 01 85 80 4c 04 20 01 02");
}

TEST(Mads, ScopesLabels) {
  EXPECT_EQ(
      mads(".local a\nx nop\n.local b\nx lda x\n lda :x\n.endl\n.endl\nx lda a.b.x\n dta .len a"),
      "ea ad 01 20 ad 07 20 ad 01 20 07");
  EXPECT_EQ(mads(".proc p,$80\nme lda me\n.endp\n dta a(.adr p,.len p,*)\n p"),
            "a5 80 00 20 02 00 06 20 20 80 00");
  EXPECT_EQ(
      mads(".local a\nx = 1\n.endl\n.local a\n dta x\n.endl\n.local b\n .use a\n dta x\n.endl"),
      "01 01");
  EXPECT_THAT(mads(".local a"), HasSubstr("this block never ends"));
}

TEST(Mads, PassesArgumentsToProcedures) {
  EXPECT_EQ(mads(" p #1 #$1234\n p $80,$90\n.proc p (.byte x .word ya) .reg\n rts\n.endp"),
            "a2 01 a0 12 a9 34 20 12 20 a6 80 a4 91 a5 90 20 12 20 60");
  EXPECT_EQ(
      mads(".proc q (.byte v .word w) .var\n .var v .byte\n .var w .word\n rts\n.endp\n q #1 #2"),
      "60 00 00 00 a9 01 8d 01 20 a9 02 8d 02 20 a9 00 8d 03 20 20 00 20");
}

TEST(Mads, PlacesVariables) {
  EXPECT_EQ(
      mads(
          " .var a=1,b .word\n .zpvar c d .word\n .zpvar e :3 .byte = $a0\n lda b\n lda d\n lda e"),
      "ad 09 20 a5 82 a5 a0 01 00 00 00");
  EXPECT_EQ(mads(" .var .byte a = 7\n lda a"), "ad 03 20 07");
}

TEST(Mads, ExpandsMacrosAndRepeats) {
  EXPECT_EQ(mads(" m 1 2\n m 3,\"4\"\n.macro m a,b\nme dta :0,:a,%%2,<me\n.endm"),
            "02 01 02 00 02 03 04 04");
  EXPECT_EQ(mads(".macro m\n dta :1\n ift :1=1\n .exitm\n eif\n b:2 *\n.endm\n m 1\n m 2 ne"),
            "01 02 d0 fe");
  EXPECT_EQ(mads(".rept 3,#*2\nrow:1 dta :1,.r\n.endr\n dta <row2"), "00 00 02 01 04 02 02");
  EXPECT_EQ(mads(".define two 2\n.define square (:1*:1)\n dta two,square(3)"), "02 09");
  EXPECT_EQ(mads(".macro m\n .def :1=5\n.endm\n m five\n dta five"), "05");
}

TEST(Mads, AssemblesConditionally) {
  EXPECT_EQ(mads(" .if 0\n dta 1\n .elseif 1\n dta 2\n .else\n dta 3\n .fi\n ift .def x\n dta 4\n "
                 "eif\nx = 1"),
            "02 04");
  EXPECT_EQ(mads(" .ifndef x\nx = 1\n .endif\n dta x"), "01");
  EXPECT_THAT(mads(" ert *>$1000"), HasSubstr("the source forbids `*>$1000`"));
  EXPECT_THAT(mads(" .error \"too long\""), HasSubstr("error: too long"));
}

TEST(Mads, KnowsTypes) {
  EXPECT_EQ(mads(".struct s\nx .word\ny :3 .byte\n.ends\n dta s.y,.len s\nv s\n lda v.y\nw dta "
                 "s[1] (1,2)\n lda w[1].y"),
            "02 05 | 2007: ad 04 20 01 00 02 00 00 01 00 02 00 00 ad 11 20");
  EXPECT_EQ(
      mads(".enum e\n one,two=5\n three\n.ende\n dta e.one,e.three,.len e\n lda #e(two|three)"),
      "00 06 01 a9 07");
  EXPECT_EQ(mads(".array r [4] .word = 7\n[1]=1,2\n.enda\n lda r[2]\n.array q .byte\n "
                 "1\n[2]:[4]=9\n.enda"),
            "07 00 01 00 02 00 07 00 ad 04 20 01 00 09 00 09");
}

TEST(Mads, GeneratesTests) {
  EXPECT_EQ(mads(" #if .byte $80<#3\n nop\n #else\n rts\n #end\n #if .word $80=#$100\n #end"),
            "a5 80 c9 03 b0 04 ea 4c 0b 20 60 a5 81 c9 01 d0 02 a5 80 d0 00");
  EXPECT_EQ(mads(" #while .byte $80<=$82\n nop\n #end\n #if .byte @>#1\n #end"),
            "a5 80 c5 82 f0 02 b0 04 ea 4c 00 20 c9 01 90 02 f0 00");
}

TEST(Mads, SaysWhatIsNotSupported) {
  EXPECT_THAT(mads(" .reloc"), HasSubstr("relocatable or SpartaDOS code is not supported"));
  EXPECT_THAT(mads(" opt c+"), HasSubstr("the 65816 is not supported"));
}

TEST(Mads, ReadsAgainWhatMayDifferTheNextTime) {
  const auto twice = [](std::string_view line) {
    return mads(fmt::format(".rept 2,#\n {}\n.endr\n .byte <end\nend", line));
  };
  EXPECT_EQ(twice("lda #1"), "a9 01 a9 01 05");
  EXPECT_EQ(twice("dta 1,'a'"), "01 61 01 61 05");
  EXPECT_EQ(twice("lda #:1"), "a9 00 a9 01 05");
  EXPECT_EQ(twice("dta #"), "00 01 03");
  EXPECT_EQ(twice("dta <*"), "00 01 03");
  EXPECT_EQ(twice("bne $2000"), "d0 fe d0 fc 05");
  EXPECT_EQ(twice("lda:rne $80"), "a5 80 d0 fc a5 80 d0 fc 09");
  EXPECT_EQ(twice("scc\n inx"), "90 01 e8 90 01 e8 07");
  EXPECT_THAT(twice("lda speed:#1"), HasSubstr("`speed` is already defined"));
  EXPECT_THAT(twice("lda #300"), HasSubstr("a byte is -255..255"));
}

}  // namespace
}  // namespace sizelab::test
