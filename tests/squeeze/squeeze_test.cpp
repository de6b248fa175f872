#include "squeeze/squeeze.hpp"

#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include <atomic>
#include <set>

#include "testing/programs.hpp"

namespace sizelab::squeeze {
namespace {

using testing::HasSubstr;
using testing::Not;

/// With several threads, the order of the finds would vary.
const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);

/// The programs are small enough for the search to run out of ideas long before its time.
Outcome squeezed(const launch::Loaded& loaded, double showSeconds = 3) {
  return squeeze({loaded}, {.seconds = 100, .terms = {.seconds = showSeconds}});
}

Outcome spectrum(const std::string& code, double showSeconds = 3) {
  return squeezed(test::spectrumProgram(code), showSeconds);
}
Outcome atari(const std::string& code) { return squeezed(test::atariProgram(code)); }

/// For larger ones, the search ends once it has saved so much.
Outcome saving(int bytes, const launch::Loaded& loaded, double showSeconds = 3) {
  std::atomic<bool> isEnough = false;
  return squeeze(
      {loaded}, {.seconds = 100, .terms = {.seconds = showSeconds}},
      {.found = [&](const Edit&, double size) { isEnough = size <= loaded.program.size() - bytes; },
       .wantsToStop = [&] { return isEnough.load(); }});
}

std::string kept(const std::string& code) {
  return "; sizelab: keep\n" + code + "\n; sizelab: endkeep\n";
}

/// Shows B and C for good.
const std::string showBC = kept(" ld ($5800),bc\n di\n halt");

TEST(Squeeze, DeletesAndReplaces) {
  const Outcome outcome = spectrum(kept(" xor a\n ld c,a") + " ld e,5\n ld b,0\n" + showBC);
  EXPECT_EQ(outcome.before - outcome.after, 3);
  EXPECT_THAT(outcome.source, Not(HasSubstr("ld e")));
  double listed = 0;
  for (const Edit& edit : outcome.edits) {
    listed += edit.saved;
  }
  EXPECT_EQ(listed, 3);
}

TEST(Squeeze, WorksOnThe6502) {
  const Outcome outcome =
      atari(" lda #$34\n ldx #$34\n clc\n" + kept(" sta $2c8\n stx $2c6\n jmp *"));
  EXPECT_EQ(outcome.before - outcome.after, 2);
}

TEST(Squeeze, SaysWhatAnEditAssumes) {
  const Outcome outcome = spectrum(" ld b,$80\n" + kept(" ld c,1") + showBC);
  ASSERT_EQ(outcome.edits.size(), 1);
  EXPECT_THAT(outcome.edits[0].assumptions, testing::ElementsAre("B as left by BASIC's USR call"));
}

TEST(Squeeze, MovesTheOriginToMakeAConstant) {
  EXPECT_THAT(spectrum(" ld bc,$9123\n" + showBC).source,
              testing::StartsWith(" org $9123\n; sizelab"));
}

TEST(Squeeze, RaisesTheOriginToKeepAnAlignment) {
  const Outcome outcome =
      spectrum(" nop\n" + kept(" ld bc,($8010)\n ld ($5800),bc\n di\n halt\n align 16\n db 1,2"));
  EXPECT_THAT(outcome.source, testing::StartsWith(" org $8001\n; sizelab"));
}

TEST(Squeeze, InlinesARoutineThatIsCalledOnce) {
  const Outcome outcome =
      spectrum(" call values\n" + showBC + "values\n ld bc,($3d0a) ; both\n ret");
  EXPECT_THAT(outcome.source, Not(HasSubstr("call")));
  EXPECT_THAT(outcome.source, HasSubstr("; both"));
}

TEST(Squeeze, FactorsRepeats) {
  const std::string repeat = " ld (hl),$13\n inc l\n ld (hl),$4d\n inc l\n ld (hl),$29\n";
  const std::string between = kept(" inc h");
  const Outcome outcome = saving(1, test::spectrumProgram(kept(" ld hl,$5800") + repeat + between +
                                                          repeat + between + repeat + " jr $"));
  EXPECT_THAT(outcome.source, HasSubstr("call shared1"));
}

TEST(Squeeze, RemovesOnlyCodeThatNothingCanReach) {
  const std::string unused = "spare: rlca : rlca ; from a library\n jr nz,spare\n ret\n";
  const std::string waiting = "frame halt\n ld a,($5c7a)\n cp 9\n jr z,late\n jr frame\n";
  const Outcome outcome = spectrum(kept(waiting) + unused + "late ld a,7\n ret");
  EXPECT_EQ(outcome.before - outcome.after, 5);
  EXPECT_THAT(outcome.source, HasSubstr("; from a library\nlate ld a,7"));
  EXPECT_EQ(spectrum(kept("again ld hl,again\n jp (hl)") + unused).edits.size(), 0);
}

TEST(Squeeze, OverlapsData) {
  const Outcome outcome = spectrum(kept("start ld bc,(table)") + showBC + "table db $ed,$43");
  EXPECT_THAT(outcome.source, HasSubstr("table equ start+4"));
}

TEST(Squeeze, FindsAPairOfChangesThatOnlyWorkTogether) {
  const Outcome outcome = atari(kept("frame lda $14\n cmp $14\n beq *-2\n sec") + " clc\n" +
                                kept(" sta $80") + " adc #7\n" + kept(" sta $d200\n jmp frame"));
  EXPECT_THAT(outcome.source, HasSubstr("adc #6"));
}

TEST(Squeeze, StoresTwoBytesAtOnce) {
  const Outcome outcome =
      saving(2, test::spectrumProgram(" ld hl,$5821\n ld (hl),$34\n inc l\n ld (hl),$7e\n" +
                                      kept(" di\n halt")));
  EXPECT_THAT(outcome.source, HasSubstr("ld ($5821),"));
}

TEST(Squeeze, DeletesAPushWithItsPop) {
  const Outcome outcome = spectrum(kept(" call show\n di\n halt\nshow") + " push de\n" +
                                   kept(" ld ($5800),bc") + " pop de\n" + kept(" ret"));
  EXPECT_EQ(outcome.before - outcome.after, 2) << outcome.source;
}

TEST(Squeeze, SpendsPartOfASavingOnKeepingThePitch) {
  // Four bytes can go, but then the half period is 14 cycles short.
  const Outcome outcome =
      saving(1, test::spectrumProgram(kept(" di\n ld c,a\nedge") +
                                      " ld a,c\n xor 8\n xor 4\n xor 28\n ld c,a\n" +
                                      kept(" out ($fe),a\n ld b,12\n djnz $\n jr edge")));
  EXPECT_LT(outcome.after, outcome.before);
}

TEST(Squeeze, SharesWorkAcrossABranch) {
  const Outcome outcome = saving(
      2,
      test::spectrumProgram(kept(" ld hl,$5800\n ld e,l\nnext halt") +
                            " ld a,e\n and 31\n bit 5,e\n jr z,up\n cpl\n and 31\nup ld (hl),a\n" +
                            kept(" inc e\n jr next")));
  EXPECT_GE(outcome.before - outcome.after, 2) << outcome.source;
}

TEST(Squeeze, DoesWithoutATemporaryVariable) {
  const Outcome outcome =
      atari(kept("frame lda $14\n cmp $14\n beq *-2\n lsr @") +
            " sta $80\n lda $14\n clc\n adc $80\n" + kept(" sta $d200\n jmp frame"));
  EXPECT_GE(outcome.before - outcome.after, 4) << outcome.source;
}

TEST(Squeeze, LetsARoutineReturnForItsCaller) {
  const Outcome outcome = spectrum(kept(" call twice\n call twice\n ld c,b") + showBC +
                                   kept("once rlc b\n ret\ntwice call once") + " call once\n ret");
  EXPECT_THAT(outcome.source, Not(HasSubstr("once\n ret")));
}

TEST(Squeeze, SwallowsAnInstructionInsteadOfJumpingOverIt) {
  const Outcome outcome =
      spectrum(kept("frame halt\n inc e\n bit 0,e\n jr z,even\n ld a,e") + " jr done\n" +
               kept("even ld a,$47\ndone ld ($5800),a\n jr frame"));
  EXPECT_THAT(outcome.source, HasSubstr(" db $"));
}

TEST(Squeeze, MovesABufferSoThatItsPageIsAConstantAtHand) {
  const Outcome outcome = spectrum("buffer equ $b000\n" + kept(" ld bc,$c7a5\n ld l,3\n ld a,l") +
                                   " ld h,high buffer\n" +
                                   kept(" ld (hl),$4e\n ld a,(buffer+3)\n ld ($5802),a") + showBC);
  EXPECT_THAT(outcome.source, testing::ContainsRegex("buffer equ \\$(c7|a5)00"));
}

TEST(Squeeze, LoadsIntoPageZero) {
  const Outcome outcome = atari(kept(
      "frame inc colour\n lda colour\n sta $d200\n lda:cmp:req $14\n jmp frame\ncolour dta 7"));
  EXPECT_EQ(outcome.before - outcome.after, 2) << outcome.source;
}

TEST(Squeeze, LeavesSettingsToTheLoader) {
  EXPECT_THAT(atari(" mva #$34 $2c5\n mva #$b8 $2c6\n" + kept(" jmp *")).source,
              HasSubstr("dta $34,$b8"));
  EXPECT_THAT(
      spectrum("count equ $9000\n ld a,$35\n ld (count),a\n" +
               kept("frame halt\n ld hl,count\n inc (hl)\n ld a,(hl)\n out ($fe),a") + " jr frame")
          .source,
      HasSubstr("count db $35"));
}

TEST(Squeeze, FillsALongRunWithALoop) {
  const Outcome outcome =
      atari(" ldy #39\n" + kept("copy lda table,y\n sta ($58),y\n dey\n bpl copy\n jmp *") +
            "table\n:40 dta $21");
  EXPECT_EQ(outcome.before - outcome.after, 30) << outcome.source;
}

TEST(Squeeze, LetsABufferFollowTheCodeThoughASegmentSetsTheHardware) {
  const Outcome outcome =
      atari(" nop\n" + kept(" lda buffer\n sta $2c8\n jmp *\nbuffer\n org $d00d\n dta 1"));
  EXPECT_THAT(outcome.source, Not(HasSubstr("nop")));
}

TEST(Squeeze, CopesWithCodeThatModifiesItself) {
  const Outcome outcome = saving(
      1,
      test::spectrumProgram(
          "frame halt\n nop\ncolour ld a,0\n ld ($5800),a\n ld hl,colour+1\n inc (hl)\n jr frame"));
  EXPECT_LT(outcome.after, outcome.before);
  EXPECT_THAT(outcome.source, HasSubstr("colour ld a,0"));
}

TEST(Squeeze, CanMakeAProgramPackBetterAtTheSameSize) {
  const auto distinctBytes = [](const Program& program) {
    const Bytes bytes = program.block().bytes;
    return static_cast<double>(std::set(bytes.begin(), bytes.end()).size());
  };
  const launch::Loaded loaded =
      test::spectrumProgram(" sub a\n" + kept(" out ($fe),a\n xor a\n jr $"));
  const Outcome outcome = squeeze({loaded}, {.packedSize = distinctBytes, .terms = {.seconds = 1}});
  EXPECT_LT(distinctBytes(outcome.program), distinctBytes(loaded.program));
}

TEST(SqueezeTraps, AnEventAtFrame9000Survives) {
  // The event needs no jump, so only the long run can tell.
  const std::string code = kept(" ld hl,-9000\n ld de,1\nframe halt\n add hl,de\n ld a,0") +
                           " adc a,a\n" + kept(" out ($fe),a\n jr frame");
  const Outcome outcome = spectrum(code, 185);
  EXPECT_THAT(outcome.source, HasSubstr("adc a,a"));
  EXPECT_FALSE(outcome.withdrawn.empty());
}

TEST(SqueezeTraps, SoDoesOneBeyondTheRun) {
  const Outcome outcome = spectrum(
      " ld de,$6789\nframe halt\n dec de\n ld a,d\n or e\n jr nz,frame\n out ($fe),a\n jr $");
  EXPECT_EQ(outcome.edits.size(), 0) << outcome.source;
}

TEST(SqueezeTraps, SoDoesAMaskThatASlowCounterNeedsOnlyLater) {
  const Outcome outcome = spectrum(kept(" ld de,0\nframe halt\n inc de\n ld a,d") + " and 1\n" +
                                       kept(" xor e\n ld ($5800),a\n jr frame"),
                                   6);
  EXPECT_THAT(outcome.source, HasSubstr("and 1"));
  EXPECT_FALSE(outcome.withdrawn.empty());
}

TEST(SqueezeTraps, AttractModeStaysOff) {
  EXPECT_THAT(atari("frame lda #0\n sta $4d\n" + kept(" jmp frame")).source,
              HasSubstr("lda #0\n sta $4d"));
}

TEST(SqueezeTraps, AnExitKeySurvives) {
  const Outcome outcome = spectrum("frame halt\n ld a,$7f\n in a,($fe)\n rra\n jr c,frame\n ret");
  EXPECT_THAT(outcome.source, HasSubstr(" in a,($fe)\n rra\n jr c,frame\n ret"));
}

TEST(SqueezeTraps, CodeThatIsReadAsDataSurvives) {
  const Outcome outcome = spectrum("start ld e,$47\n" + kept(" ld bc,(start)") + showBC);
  EXPECT_THAT(outcome.source, HasSubstr("ld e,$47"));
}

TEST(SqueezeTraps, TheBeepersPitchSurvives) {
  const Outcome outcome = spectrum(kept(" di\nedge xor 16\n out ($fe),a\n ld b,28\n djnz $") +
                                   " nop\n" + kept(" jr edge"));
  EXPECT_EQ(outcome.edits.size(), 0) << outcome.source;
}

TEST(SqueezeTraps, ARasterSplitSurvives) {
  const Outcome outcome = spectrum(kept("frame halt\n xor a\n out ($fe),a\n ld bc,500\nwait dec "
                                        "bc\n ld a,b\n or c\n jr nz,wait") +
                                   " nop\n" + kept(" inc a\n out ($fe),a\n jr frame"));
  EXPECT_EQ(outcome.edits.size(), 0) << outcome.source;
}

TEST(SqueezeTraps, NothingNewIsReliedOn) {
  // The BASIC loader's DE, zeroed RAM, a substitute ROM's leavings, the Atari loader's registers.
  EXPECT_THAT(spectrum(" ld d,$5c\n" + kept(" ld b,d\n ld c,d") + showBC).source,
              testing::AnyOf(HasSubstr("ld d"), HasSubstr("ld e")));
  EXPECT_THAT(spectrum(kept(" ld bc,(last)") + showBC + "last db 1,0").source, HasSubstr("db 1,0"));
  EXPECT_THAT(
      atari(kept(" lda #0") + " sta $80\n" + kept(" ora $80\n ora $82\n sta $2c6\n jmp *")).source,
      HasSubstr("sta $80"));
  EXPECT_THAT(atari(" ldx #0\n" + kept(" stx $2c6\n jmp *")).source, HasSubstr("ldx #0"));
  EXPECT_THAT(atari(kept(" lda #7\n jsr $ef90") + " lda #0\n" +
                    kept(" sta $2c4\n ora #$34\n sta $2c8\n jmp *"))
                  .source,
              HasSubstr("lda #0"));
}

TEST(SqueezeTraps, NorIsItLateInTheShowByTheLastEdit) {
  // The program already needs clean RAM, so only the trace can tell that it would need more.
  const Outcome outcome = saving(
      1,
      test::spectrumProgram(
          kept(" ld a,($9000)\n out ($fe),a\n ld b,200\nwait halt\n djnz wait\n ld hl,$a000") +
          " ld (hl),b\n" + kept(" ld a,(hl)\n ld ($5800),a\n di\n halt")),
      6);
  EXPECT_THAT(outcome.source, HasSubstr("ld (hl),b"));
}

TEST(SqueezeTraps, TheRunVectorStaysUnlessAsked) {
  const launch::Loaded loaded = test::atariProgram(kept("start jmp start") + " run start");
  EXPECT_EQ(squeezed(loaded).edits.size(), 0);
  const Outcome asked = squeeze({loaded}, {.mayDropRun = true, .terms = {.seconds = 1}});
  EXPECT_EQ(asked.before - asked.after, 6);
}

TEST(Squeeze, RefusesAProgramThatCrashes) {
  EXPECT_THROW(atari(" dta 2"), InputError);
  EXPECT_THROW(spectrum(" rst 0"), InputError);
}

}  // namespace
}  // namespace sizelab::squeeze
