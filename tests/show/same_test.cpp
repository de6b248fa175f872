#include <gtest/gtest.h>

#include "show/culprit.hpp"
#include "show/reference.hpp"
#include "testing/programs.hpp"

namespace sizelab::show {
namespace {

using Kind = Difference::Kind;

/// Two programs from one source, in which `{}` stands for what differs.
class Pair {
 public:
  Pair(Platform platform, const std::string& code, const std::string& first,
       const std::string& second)
      : original_(performerOf(platform, code, first)),
        other_(performerOf(platform, code, second)) {}

  Verdict compare(const Terms& terms = {.seconds = 5}) const {
    return Reference(original_, terms).compare(other_);
  }

  std::optional<Kind> kind(const Terms& terms = {.seconds = 5}) const {
    const std::optional<Difference> difference = compare(terms).difference;
    return difference ? std::optional(difference->kind) : std::nullopt;
  }

  int lineToBlame(const Difference& difference) const {
    const std::optional<uint16_t> instruction =
        investigate(difference, original_, other_)[1].instruction;
    return instruction ? other_.loaded.program.locate(*instruction).line : 0;
  }

 private:
  static Performer performerOf(Platform platform, std::string code, const std::string& part) {
    code.replace(code.find("{}"), 2, part);
    return {platform == Platform::Atari ? test::atariProgram(code) : test::spectrumProgram(code)};
  }

  Performer original_;
  Performer other_;
};

Pair spectrum(const std::string& code, const std::string& first, const std::string& second) {
  return {Platform::Spectrum, code, first, second};
}

Pair atari(const std::string& code, const std::string& first, const std::string& second) {
  return {Platform::Atari, code, first, second};
}

constexpr Terms exactly{.seconds = 5, .allowances = {.freeWorkMayDrift = false}};

/// A cell takes about 330 cycles, so one NOP more is 1.2% slower.
const std::string freeRunning = R"(frame ld hl,$5800 : inc e
cell ld b,22 : djnz $
 {}
 ld (hl),e : inc hl : ld a,h : cp $5b : jr nz,cell : jr frame)";

TEST(Same, FreeWorkMayRunALittleFasterOrSlower) {
  const Verdict verdict = spectrum(freeRunning, "", "nop").compare();
  EXPECT_FALSE(verdict.difference);
  EXPECT_FALSE(verdict.exact);
  EXPECT_EQ(spectrum(freeRunning, "nop", "").kind(), std::nullopt);
  EXPECT_EQ(spectrum(freeRunning, "", "nop : nop : nop").kind(), Kind::Pace);
  EXPECT_EQ(spectrum(freeRunning, "nop : nop : nop", "").kind(), Kind::Pace);
  EXPECT_EQ(spectrum(freeRunning, "", "nop").kind(exactly), Kind::Picture);
}

TEST(Same, FreeWorkMustMakeTheSameChanges) {
  EXPECT_EQ(spectrum(freeRunning, "set 7,d", "set 7,e").kind(), Kind::Picture);
  EXPECT_EQ(spectrum(freeRunning, "ld (0),a", "ld ($4000),a").kind(), Kind::Picture);
}

TEST(Same, ARasterSplitMustStayWhereItIs) {
  const std::string split =
      "frame halt : xor a : out ($fe),a : ld bc,500\n"
      "wait dec bc : ld a,b : or c : jr nz,wait\n {}\n inc a : out ($fe),a\n {} jr frame";
  const auto withDelay = [&](const std::string& place, const std::string& rest) {
    std::string code = split;
    code.replace(place == "before" ? code.rfind("{}") : code.find("{}"), 2, rest);
    return spectrum(code, "", "ld b,20 : djnz $\n");
  };
  const Pair moved = withDelay("before", "");
  const Verdict verdict = moved.compare();
  ASSERT_TRUE(verdict.difference);
  EXPECT_EQ(verdict.difference->frame, Frames{1});
  EXPECT_EQ(moved.lineToBlame(*verdict.difference), 6);
  EXPECT_TRUE(withDelay("after", "").compare().exact);
}

TEST(Same, AnAtariRasterThatOnlyWaitsForLinesIsTiedToo) {
  const std::string bars =
      "line sta $d40a\n ldy #8\n dey\n bne *-1\n {}\n stx $d01a\n inx\n jmp line";
  EXPECT_EQ(atari(bars, "", "nop").kind(), Kind::Picture);
  EXPECT_EQ(atari(bars, "clc", "nop").kind(), std::nullopt);
}

TEST(Same, AllowsAConstantDifferenceInStartUpTime) {
  const std::string code =
      " ld b,{}\nidle halt : djnz idle\nframe halt : inc b : ld a,b : and 63 : ld ($5800),a : jr "
      "frame";
  const Verdict later = spectrum(code, "10", "40").compare(exactly);
  EXPECT_FALSE(later.difference);
  EXPECT_EQ(later.offset, Frames{30});
  EXPECT_EQ(spectrum(code, "40", "10").compare(exactly).offset, Frames{-30});
}

TEST(Same, DoesNotTakeASkippedOpeningForAnEarlierStart) {
  const std::string code =
      " ld b,{}\nframe halt : inc b : ld a,b : and 63 : ld ($5800),a : jr frame";
  EXPECT_EQ(spectrum(code, "0", "20").kind(), Kind::Picture);
}

TEST(Same, ADisplayListMayMoveWithTheCode) {
  const std::string code =
      " {}\n mwa #list $230\nframe lda $14\n sta $2c8\n jmp frame\n"
      "list dta $70,$70,$42,a($e000),2,2,$41,a(list)";
  EXPECT_EQ(atari(code, "", "nop").kind(), std::nullopt);
}

TEST(Same, FindsALateEventAndItsLine) {
  const std::string code =
      " ld bc,700\nframe halt : dec bc : ld a,b : or c : jr nz,frame\n ld a,{}\n out ($fe),a\n jr "
      "$";
  const Pair pair = spectrum(code, "1", "2");
  EXPECT_EQ(pair.kind(), std::nullopt);
  const Verdict verdict = pair.compare({.seconds = 15});
  ASSERT_TRUE(verdict.difference);
  EXPECT_EQ(verdict.difference->frame, Frames{700});
  EXPECT_EQ(pair.lineToBlame(*verdict.difference), 5);
}

TEST(Same, TimingIsPitchForTheBeeper) {
  // 1% of the half period, which the allowance for speed would let through.
  const std::string tone = " di\nedge xor 16 : out ($fe),a : ld b,28 : djnz $\n {}\n jr edge";
  EXPECT_EQ(spectrum(tone, "", "nop").kind(), Kind::Pitch);
  EXPECT_EQ(spectrum(tone, "inc e", "nop").kind(), std::nullopt);
}

TEST(Same, WhereAnInterruptFallsIsNoChangeOfPitch) {
  // Short and long intervals take turns, and the start decides which of them the interrupts
  // stretch.
  const std::string tone =
      " {}\nedge xor 16 : out ($fe),a : xor 16 : out ($fe),a : ld b,0 : djnz $ : djnz $ : djnz $\n"
      " xor 16 : out ($fe),a : ld b,40 : djnz $ : jr edge";
  EXPECT_EQ(spectrum(tone, "", "ld b,77 : djnz $").kind(), std::nullopt);
}

TEST(Same, SoundWritesKeepTheirValuesAndTheirFrame) {
  const std::string code = " ld bc,$bffd\nframe halt\n {}\n inc e : out (c),e : halt : jr frame";
  EXPECT_EQ(spectrum(code, "", "nop").kind(), std::nullopt);
  EXPECT_EQ(spectrum(code, "", "out (c),e").kind(), Kind::Sound);
  EXPECT_EQ(spectrum(code, "", "inc e").kind(), Kind::Sound);
}

TEST(Same, AttractModeIsHeldOffOnlyIfTheOriginalLetsItCome) {
  const auto startUpOf = [](const std::string& code) {
    return Reference({test::atariProgram(code)}, {.seconds = 20, .secondsElsewhere = 1})
        .plain()
        .startUp;
  };
  EXPECT_FALSE(startUpOf("frame lsr $4d\n jmp frame").holdsOffAttractMode);
  Performance run({test::atariProgram(" jmp *")}, startUpOf(" jmp *"));
  run.runTo(Frames{33'000});
  EXPECT_LT(run.machine().peek(0x4D), 128);
}

TEST(Same, NoiseIsReplayedUnlessItCounts) {
  const std::string noise = "frame lda $14\n cmp $14\n beq *-2\n {}\n mva $d20a $2c8\n jmp frame";
  EXPECT_EQ(atari(noise, "", "nop").kind(), std::nullopt);
  EXPECT_EQ(atari(noise, "", "bit $d20a").kind(), Kind::Picture);
  const std::string counter =
      " di : xor a : ld r,a : ld hl,$5800\ncell {}\n ld a,r : ld (hl),a : inc l : jr nz,cell : "
      "halt";
  EXPECT_EQ(spectrum(counter, "", "nop").kind(), Kind::Picture);
}

TEST(Same, RThatIsReadRegularlyMayStartAnywhereButKeepsItsStep) {
  const std::string fill = " ld hl,$5800\ncell ld a,r : ld (hl),a : inc l : jr nz,cell : halt";
  EXPECT_EQ(spectrum(" di\n {}\n" + fill, "", "nop").kind(), std::nullopt);
  EXPECT_EQ(spectrum(" di : ld hl,$5800\ncell ld a,r : ld (hl),a : {} : inc l : jr nz,cell : halt",
                     "nop : nop", "ld e,0")
                .kind(),
            Kind::Picture);
}

TEST(Same, HoldsOnEveryModelAndWithDirtyRam) {
  const std::string code = " {}\n ld ($5800),a : jr $";
  EXPECT_EQ(spectrum(code, "xor a", "ld a,i").compare().difference->startUp.model, Model::Zx48);
  EXPECT_TRUE(spectrum(code, "xor a", "ld a,($9000)").compare().difference->startUp.dirtyRam);
  // What the original does not survive is not asked of the other.
  EXPECT_EQ(spectrum(code, "ld a,($9000)", "xor a").kind(), std::nullopt);
}

TEST(Same, HoldsWithALongerBasicLoader) {
  const Verdict verdict = spectrum(" {}\n out ($fe),a : jr $", "ld a,d", "ld a,$5c").compare();
  ASSERT_TRUE(verdict.difference);
  EXPECT_TRUE(verdict.difference->startUp.longLoader);
}

TEST(Same, PressesKeys) {
  const std::string code =
      "frame halt : ld a,$df : in a,($fe) : {}\n jr nz,frame : ld ($5800),a : jr $";
  EXPECT_FALSE(spectrum(code, "and 4", "or 4").compare().difference->startUp.keys.empty());
}

TEST(Same, IsForEverWhenBothStatesRepeat) {
  const std::string code = " di : ld a,2 : out ($fe),a\n {}\n halt";
  EXPECT_TRUE(spectrum(code, "", "nop").compare({.seconds = 30}).forEver);
  EXPECT_FALSE(spectrum(code, "", "ei").compare({.seconds = 30}).forEver);
}

}  // namespace
}  // namespace sizelab::show
