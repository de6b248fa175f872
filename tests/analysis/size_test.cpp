#include "analysis/size.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "testing/folders.hpp"

namespace sizelab::analysis {
namespace {

using testing::ElementsAre;

SizeBreakdown sizesOf(std::string_view source) {
  const test::ScratchFolder folder;
  folder.write("data.inc", " db 1,2,3\n");
  return measureSize(launch::load(folder.write("intro.asm", source)));
}

template <class Item>
std::vector<std::string> namesAndSizes(const std::vector<Item>& items) {
  std::vector<std::string> all(items.size());
  std::ranges::transform(items, all.begin(), [](const Item& item) {
    return fmt::format("{} {}", item.name, item.size);
  });
  return all;
}

std::vector<std::string> linesAndSizes(const SizeBreakdown& sizes) {
  std::vector<std::string> all(sizes.lines.size());
  std::ranges::transform(sizes.lines, all.begin(), [](const LineSize& line) {
    return fmt::format("{}:{} {:X} {}", Path(line.location.file).stem().string(),
                       line.location.line, line.address, line.size);
  });
  return all;
}

TEST(Size, PartsContinueAndAddUpToTheWhole) {
  const SizeBreakdown sizes = sizesOf(R"( org $8000
 di
; sizelab: part music 4
 ld hl,0
; sizelab: part picture
 halt
; sizelab: part music
 jr $
)");
  EXPECT_EQ(sizes.size, 7);
  EXPECT_THAT(namesAndSizes(sizes.parts), ElementsAre("music 5", "picture 1", "(other) 1"));
  const Diagnostics excess = findExcess(sizes, "intro.asm");
  ASSERT_EQ(excess.size(), 1);
  EXPECT_EQ(describe(excess[0]),
            "intro.asm: warning: part `music` is 5 bytes, 1 over its budget of 4\n");
}

TEST(Size, ALabelOwnsTheBytesUpToTheNext) {
  const SizeBreakdown sizes = sizesOf(R"( org $8000
 di
start:
loop: ld a,0
value equ $-1
 jr loop
table: db 1,2,3
)");
  EXPECT_THAT(namesAndSizes(sizes.labels), ElementsAre("(no label) 1", "loop 4", "table 3"));
}

TEST(Size, MacrosRepeatsAndIncludesCountOnTheirLines) {
  const SizeBreakdown sizes = sizesOf(R"( org $8000
 macro twice
 inc a
 inc a
 endm
 twice
 dup 5
 rlca
 edup
 include "data.inc"
 nop : ret
)");
  EXPECT_THAT(linesAndSizes(sizes),
              ElementsAre("intro:6 8000 2", "intro:8 8002 5", "data:1 8007 3", "intro:11 800A 2"));
}

TEST(Size, OverwrittenBytesCountOnce) {
  Program program{.segments = {{0x8000, Bytes(4)}}};
  program.source.files = {{"intro.asm", "first\nsecond\n"}};
  program.source.placements = {
      {.place = {.line = 1}, .address = 0x8000, .runAddress = 0x8000, .size = 4},
      {.place = {.line = 2, .offset = 6}, .address = 0x8001, .runAddress = 0x8001, .size = 1}};
  EXPECT_THAT(linesAndSizes(measureSize({.program = program})),
              ElementsAre("intro:1 8000 3", "intro:2 8001 1"));
}

TEST(Size, AnXexCountsItsHeaders) {
  const SizeBreakdown sizes =
      measureSize({.program = {.platform = Platform::Atari,
                               .segments = {{0x80, Bytes(9)}, {0x2E0, Bytes(2)}}}});
  EXPECT_EQ(sizes.size, 21);
  EXPECT_THAT(namesAndSizes(sizes.parts), ElementsAre("(program) 11", "(headers) 10"));
}

TEST(Size, ASnapshotCountsWhole) {
  EXPECT_EQ(measureSize({.medium = launch::Medium::Snapshot, .image = Bytes(49179)}).size, 49179);
}

TEST(Size, TheLimitItselfIsAllowed) {
  EXPECT_TRUE(findExcess({.size = 128, .limit = 128}, "a").empty());
  EXPECT_TRUE(hasErrors(findExcess({.size = 129, .limit = 128}, "a")));
}

}  // namespace
}  // namespace sizelab::analysis
