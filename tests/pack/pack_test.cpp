#include "pack/pack.hpp"
#include "codec/source_template.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include "formats/atari/xex.hpp"
#include "pack/estimate.hpp"
#include "pack/trial.hpp"
#include "samples.hpp"
#include "testing/programs.hpp"

namespace sizelab::pack {
namespace {

using testing::HasSubstr;

/// RANDOMIZE puts USR's result there.
constexpr uint16_t lastResult = 0x5C76;

/// Something worth packing, for after a program's code.
std::string table(Platform platform) { return codec::dataLines(platform, codeLike(700)); }

launch::Loaded onSpectrum(const std::string& code) {
  return test::spectrumProgram(code + "\n jr $\n" + table(Platform::Spectrum));
}

launch::Loaded onAtari(const std::string& code, const std::string& more = "") {
  return test::atariProgram(code + "\n jmp *\n" + table(Platform::Atari) + "\n" + more);
}

/// Quick depackers keep the tests quick.
Outcome packQuickly(const launch::Loaded& loaded) { return pack(loaded, {}, {.mostSeconds = 1}); }

/// What a program has stored a while after it started.
Bytes stored(const Program& program, uint16_t address, int size, int frames = 100) {
  const auto machine = launch::start(launch::load(program)).machine;
  machine->skip(Frames{frames});
  Bytes bytes;
  while (std::ssize(bytes) < size)
    bytes.push_back(machine->peek(address++));
  return bytes;
}

/// Returns the outcome, for more checks.
Outcome expectSameStores(const launch::Loaded& loaded, uint16_t address, int size) {
  Outcome outcome = packQuickly(loaded);
  EXPECT_TRUE(outcome.pays());
  const Bytes expected = stored(loaded.program, address, size);
  EXPECT_NE(expected, Bytes(size));
  for (const Attempt& attempt : outcome.attempts) {
    if (!attempt.works()) continue;
    EXPECT_EQ(stored(attempt.packed->program, address, size), expected) << attempt.name;
  }
  return outcome;
}

std::string errorOf(const launch::Loaded& loaded) {
  try {
    packQuickly(loaded);
  } catch (const InputError& error) {
    return error.diagnostics().front().message;
  }
  return "no error";
}

TEST(Pack, GivesBackTheZ80RegistersThatTheProgramUses) {
  const Outcome outcome = expectSameStores(
      onSpectrum(" ld ($9000),bc\n ld ($9002),de\n ld ($9004),hl\n ld ($9006),ix\n ld ($9008),a\n"
                 " sbc a,a\n ld ($9009),a\n exx\n ld ($900A),hl\n ld a,b\n ld ($900C),a"),
      0x9000, 13);
  EXPECT_GT(outcome.after(), packQuickly(onSpectrum("")).after() + 40);
}

TEST(Pack, GivesBackThe6502RegistersThatTheProgramUses) {
  expectSameStores(onAtari(" bvs *\n bmi *\n stx $600\n sty $601\n adc #5\n sta $602"), 0x600, 3);
  expectSameStores(onAtari(" bvs *\n lda #1\n adc #5\n sta $600"), 0x600, 1);
}

TEST(Pack, AProgramCanReturnToBasic) {
  const Outcome outcome = packQuickly(onSpectrum(" ret"));
  constexpr uint16_t errorNumber = 0x5C3A;
  const Program& packed = outcome.best->packed->program;
  EXPECT_EQ(stored(packed, lastResult, 2), (Bytes{0x00, 0x80}));
  EXPECT_EQ(stored(packed, errorNumber, 1), Bytes{0xFF});
}

TEST(Pack, AProgramCanReturnToBasicAfterHalfAMinute) {
  const Outcome outcome =
      pack(onSpectrum(
               " ld bc,1500\nwait: halt\n dec bc\n ld a,b\n or c\n jr nz,wait\n ld bc,1234\n ret"),
           {});
  for (const Attempt& attempt : outcome.attempts) {
    EXPECT_EQ(stored(attempt.packed->program, lastResult, 2, 1800), (Bytes{0xD2, 0x04}))
        << attempt.name;
  }
}

TEST(Pack, KeepsOutOfMemoryThatTheProgramTakesToBeEmpty) {
  const std::string sumOfPages =
      " ld hl,$7D00\n ld a,1\nsum: add a,(hl)\n inc l\n jr nz,sum\n"
      " inc h\n bit 1,h\n jr z,sum\n ld ($9000),a";
  expectSameStores(onSpectrum(sumOfPages), 0x9000, 1);
  expectSameStores(onAtari(" ldx #$7F\n txa\nsum eor $80,x\n dex\n bpl sum\n sta $600"), 0x600, 1);
}

TEST(Pack, FindsOutAboutMemoryThatIsReadOnlyAfterHalfAMinute) {
  const Outcome outcome = packQuickly(onAtari(
      "wait lda 19\n cmp #6\n bne wait\n ldx #$3F\nlook lda $C0,x\n sta $D200\n dex\n bpl look"));
  EXPECT_EQ(outcome.best->packed->recipe.layout.place, Layout::Place::Apart);
}

TEST(Pack, TellsOfAClockThatRunsOnMeanwhile) {
  EXPECT_THAT(packQuickly(onAtari(" lda 20\n sta 712")).notes.at(0).message,
              HasSubstr("reads $0014"));
}

TEST(Pack, KeepsTheStackAwayFromWhatTheProgramWrites) {
  const Outcome outcome = expectSameStores(
      onSpectrum(" call fill\n ld a,7\n ld ($9000),a\n jr $\n"
                 "fill: ld hl,$7C00\n ld de,$7C01\n ld bc,$3B0\n ld (hl),h\n ldir\n ret"),
      0x9000, 1);
  EXPECT_TRUE(outcome.best->packed->recipe.layout.restoresStack);
}

TEST(Pack, KeepsTheStackAwayFromWhatIsWrittenOnlyAfterHalfAMinute) {
  const Outcome outcome =
      packQuickly(onSpectrum(" ld bc,1500\nwait: halt\n dec bc\n ld a,b\n or c\n jr nz,wait\n"
                             " ld hl,$7C00\n ld de,$7C01\n ld bc,$3B0\n ld (hl),h\n ldir"));
  EXPECT_TRUE(outcome.best->packed->recipe.layout.restoresStack);
}

TEST(Pack, StartsAProgramThatRacesInterruptsJustAfterOne) {
  // For a fifth of a frame its interrupts lead to address 0.
  const Outcome outcome = expectSameStores(
      onSpectrum(" ld a,$A0\n ld i,a\n im 2\n ld b,0\nwait: ex (sp),hl\n ex (sp),hl\n djnz wait\n"
                 " di\n ld ($9000),a"),
      0x9000, 1);
  EXPECT_THAT(outcome.notes.at(0).message, HasSubstr("`halt`"));
  EXPECT_EQ(outcome.best->packed->image.bytes.front(), 0x76);
}

TEST(Pack, WarnsOfAProgramThatReadsAllOfMemoryForNoise) {
  const Outcome outcome =
      packQuickly(onSpectrum(" ld hl,0\nnext: ld a,(hl)\n out (254),a\n inc hl\n jr next"));
  EXPECT_TRUE(outcome.pays());
  EXPECT_EQ(outcome.notes.at(0).severity, Severity::Warning);
}

TEST(Pack, TakesAnXexOfManySegments) {
  const launch::Loaded loaded = onAtari(
      "early inc $600\n rts\n ini early\n org $80\n dta 5\n org $7000\nfar dta 9\n org $2C8\n dta "
      "$34\n"
      " org $3000\nmain lda $80\n sta $601\n lda far\n sta $602\n lda $2C8\n sta $603",
      " run main");
  expectSameStores(loaded, 0x600, 4);
}

TEST(Pack, TakesAnXexThatStartsThroughInit) {
  expectSameStores(onAtari(" brk\nmain inc $600", " ini main"), 0x600, 1);
}

TEST(Pack, AddsARunVectorOnRequest) {
  const launch::Loaded loaded = onAtari("");
  const Outcome outcome = pack(loaded, {}, {.mostSeconds = 1, .runVector = true});
  EXPECT_TRUE(xex::setsRun(outcome.best->packed->program.segments.back()));
  EXPECT_EQ(outcome.after(), packQuickly(loaded).after() + 6);
}

TEST(Pack, LeavesOtherBanksAndFarBlocksAsTheyAre) {
  launch::Loaded loaded = onSpectrum(
      " ld a,($4000)\n ld ($9000),a\n ld bc,$7FFD\n ld a,$11\n out (c),a\n ld a,($C000)\n ld "
      "($9001),a");
  loaded.program.segments.push_back({0x4000, Bytes(6912, 0xAA)});
  loaded.program.segments.push_back({0xC000, {0x55}, 1});
  expectSameStores(loaded, 0x9000, 2);
}

TEST(Pack, UnpacksOverBasicsVariablesWithInterruptsOff) {
  Bytes bytes{0xF3, 0x76};  // di, halt
  append(bytes, Bytes(3000, 0x5A));
  const Outcome outcome = packQuickly(launch::load(programOf(Platform::Spectrum, 0x5B00, bytes)));
  EXPECT_LT(outcome.after(), 100);
}

TEST(Pack, TheTimeLimitRulesOutSlowDepackers) {
  const launch::Loaded loaded = onSpectrum("");
  const Outcome outcome = pack(loaded, {}, {.mostSeconds = 0.1});
  EXPECT_LE(outcome.best->seconds, 0.1);
  EXPECT_GT(outcome.best->seconds, 0.003);
  EXPECT_EQ(outcome.attempts.back().obstacle->kind, Obstacle::Kind::Time);
  EXPECT_FALSE(pack(loaded, {}, {.mostSeconds = 0.001}).pays());
}

TEST(Pack, SaysWhyAProgramLeavesNoRoom) {
  Bytes bytes{0x18, 0xFE};
  bytes.resize(0xFC00 - 0x5DC8);
  Program program = programOf(Platform::Spectrum, 0x5DC8, bytes);
  program.segments.push_back({0xFC00, Bytes(0x300)});
  EXPECT_THAT(errorOf(launch::load(program)),
              HasSubstr("no depacker fits in memory: the program takes $5DC8-$FEFF"));

  bytes = {0x4C, 0x00, 0x04};
  bytes.resize(0xC000 - 0x0400);
  EXPECT_THAT(errorOf(launch::load(programOf(Platform::Atari, 0x0400, bytes))),
              HasSubstr("the OS needs all up to $0400"));
}

TEST(Pack, GivesTheSameFileOnOneThread) {
  const launch::Loaded loaded = onAtari("");
  Outcome alone;
  tbb::task_arena(1).execute([&] { alone = packQuickly(loaded); });
  EXPECT_EQ(alone.best->packed->program.segments,
            packQuickly(loaded).best->packed->program.segments);
}

TEST(Estimator, FollowsSmallChangesInBits) {
  const launch::Loaded loaded = onSpectrum(" ld a,1");
  const Outcome outcome = packQuickly(loaded);
  for (const Attempt& attempt : outcome.attempts) {
    if (!attempt.works()) continue;
    const Estimator estimator(*attempt.packed);
    const double before = estimator.sizeOf(loaded.program);
    EXPECT_NEAR(before, attempt.size(), 2) << attempt.name;
    Program changed = loaded.program;
    append(changed.segments.front().bytes, noise(10));
    EXPECT_NEAR(estimator.sizeOf(changed) - before, 11, 3) << attempt.name;
  }
}

TEST(Estimator, NoiseCostsMoreBitsThanARun) {
  Bytes bytes{0x18, 0xFE};
  append(bytes, noise(98));
  append(bytes, Bytes(200, 7));
  const std::vector<float> bits = bitsByAddress(
      *packQuickly(launch::load(programOf(Platform::Spectrum, 0x8000, bytes))).best->packed);
  EXPECT_NEAR(bits[0x8000 + 50], 8.1, 0.1);
  EXPECT_LT(bits[0x8000 + 200], 0.2);
}

}  // namespace
}  // namespace sizelab::pack
