/// Choosing the dialect, settings in comments, and -D.

#include <future>

#include "assembling.hpp"

namespace sizelab::test {
namespace {

std::string_view dialectOf(std::string text) {
  const Assembly assembly = assembled(std::move(text));
  EXPECT_EQ(messagesOf(assembly), "");
  return nameOf(assembly.program.source.dialect);
}

TEST(Detection, TakesTheDialectThatAcceptsTheSource) {
  EXPECT_EQ(dialectOf(" org 32768\n add e"), "sjasmplus");
  EXPECT_EQ(dialectOf("org 32768\ngo ld a,1\nend go"), "pasmo");
  EXPECT_EQ(dialectOf(" org $80\n asl"), "mads");
  EXPECT_EQ(dialectOf(" org $80\n sta ^4a"), "xasm");
}

TEST(Detection, AsksOnlyIfTheBytesDiffer) {
  EXPECT_EQ(dialectOf(" org 32768\n ld a,1"), "sjasmplus");
  EXPECT_EQ(dialectOf(" org $80\n lda 1 + 2"), "mads");
  const std::string messages = messagesOf(assembled(" org 32768\n nop\n ld hl,-1+2"));
  EXPECT_THAT(messages, HasSubstr(":3:2: error: sjasmplus and pasmo both accept this source"));
  EXPECT_THAT(messages, HasSubstr("--dialect sjasmplus or --dialect pasmo"));
  EXPECT_THAT(messagesOf(assembled(" org $80\n bne me\n lda me\nme rts")),
              HasSubstr(":3:2: error: mads and xasm both accept"));
}

TEST(Detection, UsesTheMachineWhereTheSourceDoesNotTell) {
  EXPECT_THAT(segmentsOf(assembled(" org $8000\n nop")), HasSubstr("both accept"));
  EXPECT_EQ(segmentsOf(assembled(" org $8000\n nop", {.platform = Platform::Atari})), "8000: ea");
  EXPECT_EQ(segmentsOf(assembled("; sizelab: machine zx48\n org $8000\n nop")), "8000: 00");
}

TEST(Detection, ReportsTheErrorsOfTheLikeliestDialect) {
  const Assembly assembly = assembled("org 32768\ngo jp og\nend go");
  EXPECT_EQ(assembly.program.source.dialect, Dialect::Pasmo);
  EXPECT_EQ(assembly.diagnostics.size(), 1U);
}

TEST(Detection, DoesNotLetTheOtherDialectSwallowASlip) {
  EXPECT_THAT(segmentsOf(assembled(" ld a,1\n rett")), HasSubstr("did you mean `ret`?"));
  EXPECT_THAT(segmentsOf(assembled(" org $80\nspeed lda 1 + sped")),
              HasSubstr("did you mean `speed`?"));
  EXPECT_THAT(messagesOf(assembledAs(Dialect::Pasmo, " rett")),
              HasSubstr("warning: this is not an instruction"));
  EXPECT_EQ(dialectOf(" again\n jr again"), "pasmo");
}

TEST(Detection, ObeysTheOptionAndThenTheComment) {
  const std::string source = "; sizelab: dialect pasmo\n db -1+2";
  EXPECT_EQ(segmentsOf(assembled(source)), "0000: fd");
  EXPECT_EQ(segmentsOf(assembled(source, {.dialect = Dialect::Sjasmplus})), "0000: 01");
  EXPECT_THAT(segmentsOf(assembled(source, {.platform = Platform::Atari})),
              HasSubstr("the pasmo dialect is not for this machine"));
}

TEST(Settings, ReachTheProgram) {
  const Program program = assembled(
                              "; sizelab: machine atari-ntsc\n ;; sizelab: limit 128\n"
                              " org $80 ; sizelab: stereo\n rts")
                              .program;
  EXPECT_EQ(program.model, Model::AtariNtsc);
  EXPECT_EQ(program.limit, 128);
  EXPECT_TRUE(program.stereo);
}

TEST(Settings, MarkPartsAndKeptLines) {
  const SourceMap map = assembled(
                            " di\n; sizelab: part music 64\n nop ; sizelab: keep\n"
                            "; sizelab: part effect\n nop ; sizelab: endkeep\n"
                            "; sizelab: part music\n ret\n db \"; sizelab: part text\"")
                            .program.source;
  ASSERT_EQ(map.parts.size(), 2U);
  EXPECT_EQ(map.parts[0].name, "music");
  EXPECT_EQ(map.parts[0].budget, 64);
  EXPECT_FALSE(map.parts[1].budget);
  std::vector<std::pair<int, bool>> marks;
  marks.reserve(map.placements.size());
  for (const Placement& placement : map.placements) {
    marks.emplace_back(placement.part, placement.kept);
  }
  EXPECT_EQ(marks, decltype(marks)({{-1, false}, {0, true}, {1, true}, {0, false}, {0, false}}));
}

TEST(Settings, ThatAreWrongAreErrors) {
  EXPECT_THAT(sjasmplus("; sizelab: limti 128"), HasSubstr("help: did you mean `limit`?"));
  EXPECT_THAT(sjasmplus("; sizelab: machine c64"), HasSubstr("help: choose from zx48, zx128"));
  EXPECT_THAT(sjasmplus("; sizelab: limit"), HasSubstr("expected a number of bytes"));
  EXPECT_THAT(sjasmplus("; sizelab: endkeep"), HasSubstr("`endkeep` has no `keep` before it"));
  EXPECT_THAT(mads("; sizelab: machine zx48"), HasSubstr("the machine zx48 cannot run"));
}

TEST(Defines, AreTextToSjasmplusAndSymbolsToTheOthers) {
  const auto with = [](Dialect dialect, std::string text, std::string value) {
    return segmentsOf(
        assembled(std::move(text), {.dialect = dialect, .defines = {{"N", std::move(value)}}}));
  };
  EXPECT_EQ(with(Dialect::Sjasmplus, " ifdef N\n db N*3\n endif", "1+1"), "0000: 04");
  EXPECT_EQ(with(Dialect::Pasmo, " db N*3", "1+1"), "0000: 06");
  EXPECT_EQ(with(Dialect::Mads, " org n\n .ifdef N\n rts\n .endif", "$80"), "0080: 60");
  EXPECT_EQ(with(Dialect::Xasm, " org N\n rts", "0x80"), "0080: 60");
  EXPECT_THAT(with(Dialect::Pasmo, "N equ 1", "2"), HasSubstr("`N` is already defined, with -D"));
  EXPECT_THAT(with(Dialect::Pasmo, " nop", "1+"), HasSubstr("-D N=1+: expected a value"));
}

TEST(Assembler, RunsOnSeveralThreadsAtOnce) {
  std::vector<std::future<std::string>> results(8);
  for (size_t number = 0; number < results.size(); ++number) {
    results[number] = std::async(std::launch::async, [number] {
      return sjasmplus(fmt::format(" dup 1000\n edup\n ld a,x\nx equ {}", number));
    });
  }
  for (size_t number = 0; number < results.size(); ++number) {
    EXPECT_EQ(results[number].get(), fmt::format("3e {:02x}", number));
  }
}

}  // namespace
}  // namespace sizelab::test
