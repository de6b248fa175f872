/// What has gone wrong for users of other assemblers, and how mistakes are reported.

#include "assembling.hpp"

namespace sizelab::test {
namespace {

TEST(Faults, SubWithAIsTwoInstructionsAndAWarning) {
  const Assembly assembly = assembledAs(Dialect::Sjasmplus, " sub a,2");
  EXPECT_EQ(segmentsOf(assembly), "8000: 97 d6 02");
  EXPECT_THAT(messagesOf(assembly), HasSubstr("warning: sjasmplus makes two instructions"));
  EXPECT_THAT(messagesOf(assembly), HasSubstr("help: if you mean one, write `sub 2`"));
}

TEST(Faults, ARegisterIsNeverTakenForZero) {
  EXPECT_EQ(sjasmplus(" ld hl,ix"), "dd e5 e1");
  EXPECT_THAT(pasmo(" ld hl,ix"), HasSubstr("the Z80 has no instruction `ld hl,ix`"));
  EXPECT_THAT(sjasmplus(" ld hl,sp"), HasSubstr("the Z80 has no instruction `ld hl,sp`"));
}

TEST(Faults, SizesThatDependOnLaterLabelsSettle) {
  const std::string_view chain =
      " ds two-one\nzero ds three-two\n"
      " db 9\none ds four-three\ntwo ds five-four\nthree ds 0+size\nfour db 1\nfive\nsize equ 2";
  EXPECT_EQ(sjasmplus(chain), "00 00 00 09 00 00 00 00 00 01");
  EXPECT_EQ(pasmo(chain), sjasmplus(chain));
  EXPECT_EQ(mads(" lda one\none = two\ntwo = three\nthree = four\nfour = $1234"), "ad 34 12");
}

TEST(Faults, AnErrorNamesTheLineThatNeverSettles) {
  EXPECT_THAT(sjasmplus(" ds $8001-after\nafter nop"),
              HasSubstr("test.asm:3:1: error: `after` has not settled after 100 passes"));
  EXPECT_THAT(sjasmplus("one equ two\ntwo equ one"), HasSubstr("`two` depends on itself"));
}

TEST(Faults, ALabelDefinedUnlessItExistsIsStableOrAnError) {
  EXPECT_EQ(sjasmplus(" ifn exist x\nx equ 5\n endif\n db x"), "05");
  EXPECT_EQ(pasmo(" if !defined x\nx nop\n endif\n dw x"), "00 00 80");
  EXPECT_THAT(sjasmplus(" ifn exist x\nx nop\n endif"), HasSubstr("`x` has not settled"));
  EXPECT_THAT(mads(" .ifndef x\nx nop\n .endif"), HasSubstr("`x` has not settled"));
}

TEST(Faults, AWordOfEqualBytesIsLoadedOnce) {
  EXPECT_EQ(mads(" mwa #$ffff $80"), "a9 ff 85 80 85 81");
}

TEST(Faults, ALabelKeepsTheLoadAfterIt) {
  EXPECT_EQ(mads(" opt r+\n mva #4 $80\nhere\n mva #4 $81"), "a9 04 85 80 a9 04 85 81");
  EXPECT_EQ(mads(" opt r+\n mva #4 $80\nhere mva #4 $81"), "a9 04 85 80 a9 04 85 81");
}

TEST(Faults, AMacroLeavesNoLabelForItsNextTurn) {
  EXPECT_EQ(sjasmplus(" macro m n\n.a_label_of_some_length db n\n endm\n .2 m 7"), "07 07");
}

TEST(Faults, CodePastTheEndOfMemoryIsAnError) {
  for (const auto assemble : {sjasmplus, pasmo, mads, xasm}) {
    EXPECT_THAT(assemble(" org $ffff\n nop"), testing::StartsWith("ffff: "));
    EXPECT_THAT(assemble(" org $ffff\n nop\n nop"), HasSubstr(":4:2: error: this runs past $FFFF"));
  }
}

TEST(Faults, AProgramIsOnlyItsOwnBytes) {
  EXPECT_EQ(
      segmentsOf(assembled(" device zxspectrum48\n org 32000\n ret\n savetap \"a.tap\",32000")),
      "7d00: c9");
}

TEST(Messages, GiveTheRangeTheValueAndTheCure) {
  EXPECT_EQ(sjasmplus("frame ds 129\n        jr frame"),
            "test.asm:3:9: error: jr reaches -128..127 bytes, but `frame` is 131 bytes back\n"
            "    3 |         jr frame\n"
            "      |         ^~~~~~~~\n"
            "help: jp reaches it, for 1 byte more\n");
  EXPECT_THAT(mads(" bne *+200"), HasSubstr("help: jne reaches it, for 3 bytes more"));
  EXPECT_THAT(sjasmplus(" bit 4+4,a"), HasSubstr("a bit number is 0..7, but `4+4` is 8"));
  EXPECT_THAT(sjasmplus(" ld a,(ix+128)"), HasSubstr("an index offset is -128..127"));
  EXPECT_THAT(sjasmplus(" rst 9"), HasSubstr("rst goes to $00, $08 ... $38, but this is $09"));
  EXPECT_THAT(sjasmplus(" ld (de),b"), HasSubstr("help: after `ld (de),` may come a\n"));
  EXPECT_THAT(sjasmplus(" db 1/0"), HasSubstr("this divides by zero"));
  EXPECT_THAT(sjasmplus("x nop\nx nop"), HasSubstr("`x` is already defined, on line 2"));
}

TEST(Messages, SuggestSpellings) {
  EXPECT_THAT(sjasmplus("frame jp frmae"), HasSubstr("help: did you mean `frame`?"));
  EXPECT_THAT(sjasmplus(" djzn $"), HasSubstr("help: did you mean `djnz`?"));
  EXPECT_THAT(pasmo(" djzn $"), HasSubstr("help: did you mean `djnz`?"));
  EXPECT_THAT(pasmo(" puhs bc"), HasSubstr("help: did you mean `push`?"));
  EXPECT_THAT(mads(" .bytte 1"), HasSubstr("help: did you mean `.byte`?"));
  EXPECT_THAT(mads(".local a\nspeed nop\n.endl\n lda speed"), HasSubstr("did you mean `a.speed`?"));
}

TEST(Messages, TraceMacroCalls) {
  const Assembly assembly = assembledAs(
      Dialect::Sjasmplus, " macro inner n\n im n\n endm\n macro outer\n inner 3\n endm\n outer");
  ASSERT_EQ(assembly.diagnostics.size(), 1U);
  const Diagnostic& error = assembly.diagnostics[0];
  EXPECT_EQ(error.location.line, 3);
  ASSERT_EQ(error.notes.size(), 2U);
  EXPECT_EQ(error.notes[0].message, "in the macro `inner`, called here");
  EXPECT_EQ(error.notes[0].location.line, 6);
  EXPECT_EQ(error.notes[1].location.line, 8);
}

TEST(Messages, ComeSeveralToARunAndOnceForALoop) {
  const Assembly assembly =
      assembledAs(Dialect::Sjasmplus, " jp nowhere\n ld a,\n dup 9\n im 3\n edup");
  EXPECT_EQ(assembly.diagnostics.size(), 3U);

  std::string many;
  for (int line = 0; line < 100; ++line) {
    many += " im 3\n";
  }
  EXPECT_THAT(sjasmplus(many), HasSubstr("only the first 20 errors are shown"));
}

TEST(Messages, WarnOfBytesThatAreCutOrDropped) {
  EXPECT_THAT(messagesOf(assembledAs(Dialect::Sjasmplus, " ld a,300")),
              HasSubstr("warning: 300 does not fit in 8 bits, so it becomes 44"));
  const Assembly dropped = assembledAs(Dialect::Mads, " .by 1,.lo(2)");
  EXPECT_EQ(segmentsOf(dropped), "2000: 01");
  EXPECT_THAT(messagesOf(dropped), HasSubstr("warning: MADS ignores this item"));
}

TEST(Messages, ShowWhatTheSourcePrints) {
  EXPECT_EQ(messagesOf(assembledAs(Dialect::Sjasmplus, " display \"size \",/d,end-$\n nop\nend")),
            "test.asm:2: note: size 1\n");
  EXPECT_EQ(messagesOf(assembledAs(Dialect::Mads, " .print 'at ',*")),
            "test.asm:2: note: at $2000\n");
}

}  // namespace
}  // namespace sizelab::test
