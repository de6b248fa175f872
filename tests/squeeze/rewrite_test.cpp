#include "squeeze/rewrite.hpp"

#include <gtest/gtest.h>

#include "squeeze/origin.hpp"
#include "testing/programs.hpp"

namespace sizelab::squeeze {
namespace {

std::shared_ptr<Study> studyOf(Platform platform, const std::string& text) {
  return study(std::make_shared<Version>(Version{Draft(text), {test::loadSource(platform, text)}}),
               {{defaultModel(platform)}}, {Frames{1}}, nullptr);
}

/// The source after some of its instructions are replaced by those of another.
std::string rewritten(Platform platform, const std::string& source, int first, int count,
                      const std::string& code) {
  const std::shared_ptr<Study> studied = studyOf(platform, source);
  Replacement replacement{first, count};
  for (const auto other = studyOf(platform, " org $8000\n nop\n " + code);
       const Item& item : other->items) {
    if (item.address > 0x8000) replacement.with.push_back(item.instruction);
  }
  Rewrite rewrite(*studied);
  rewrite.replace(replacement);
  return studied->draft().with(rewrite.edit({}))->text();
}

std::string z80(const std::string& lines, int first, int count, const std::string& code) {
  const std::string origin = " org $8000\r\n";
  return rewritten(Platform::Spectrum, origin + lines, first, count, code).substr(origin.size());
}

std::string mads(const std::string& lines, int first, int count, const std::string& code) {
  const std::string origin = " org $8000\n";
  return rewritten(Platform::Atari, origin + lines, first, count, code).substr(origin.size());
}

TEST(Rewrite, KeepsLabelsCommentsEncodingAndLineEnds) {
  EXPECT_EQ(z80("top:\tLD\tA,0\t; \xCD\xEE\xEB\xFC\r\n\tRET", 0, 1, "xor a"),
            "top:\tXOR\tA\t; \xCD\xEE\xEB\xFC\r\n\tRET");
  EXPECT_EQ(z80("  ld   a,0    ; zero\r\n", 0, 1, "xor a"), "  xor  a      ; zero\r\n");
  EXPECT_EQ(z80("top  nop\r\n     nop ; why\r\n     nop\r\n     ret", 0, 3, ""),
            "top\r\n         ; why\r\n     ret");
  EXPECT_EQ(z80("  ld hl,0\r\n  ret", 0, 1, "ld h,a : ld l,a"), "  ld h,a\r\n  ld l,a\r\n  ret");
}

TEST(Rewrite, LeavesAloneWhatComesAgain) {
  EXPECT_EQ(z80(" ld b,1\r\n inc  A\r\n ld c,2\r\n", 0, 3, "ld bc,$102 : inc a"),
            " ld bc,$0102\r\n inc  A\r\n");
}

TEST(Rewrite, HandlesJoinedStatements) {
  EXPECT_EQ(z80(" nop : inc a : ret", 0, 1, ""), " inc a : ret");
  EXPECT_EQ(z80(" nop : inc a : ret", 2, 1, ""), " nop : inc a");
}

TEST(Rewrite, UsesTheAuthorsNames) {
  EXPECT_EQ(z80("top nop\r\n jp nz,top", 1, 1, "jr nz,$8000"), "top nop\r\n jr nz,top");
  EXPECT_EQ(z80(" ld hl,table+1\r\ntable ret", 0, 1, "ld l,4"), " ld l,low (table+1)\r\ntable ret");
  EXPECT_EQ(mads(" lda table,x\ntable rts", 0, 1, "ldy $8004,x"), " ldy table+1,x\ntable rts");
}

TEST(Rewrite, SpellsOutACommandThatMakesSeveralInstructions) {
  EXPECT_EQ(mads("colour = $2c8\n mva #0 colour\n rts", 0, 1, "txa"),
            "colour = $2c8\n txa\n sta colour\n rts");
}

TEST(Rewrite, MarksACommentThatNothingMarked) {
  const auto studied = studyOf(Platform::Atari, " org $2000\n rts");
  studied->version =
      std::make_shared<Version>(Version{Draft(" org $2000\n lda #0  start at zero")});
  Rewrite rewrite(*studied);
  rewrite.replace(SourcePlace{.offset = 12, .length = 6}, {});
  EXPECT_EQ(rewrite.edit({}).changes[0].after, " ;       start at zero");
}

TEST(Rewrite, MovesAnInstructionAcrossALabel) {
  const auto studied = studyOf(Platform::Spectrum, " org $8000\n inc a\n inc b\nmid inc c\n ret");
  const std::span<const Item> items = studied->items;
  Rewrite rewrite(*studied);
  rewrite.replace({0,
                   3,
                   {items[0].instruction, Instruction::label(0x8002), items[2].instruction,
                    items[1].instruction}});
  EXPECT_EQ(studied->draft().with(rewrite.edit({}))->text(),
            " org $8000\n inc a\nmid inc c\n    inc b\n ret");
}

TEST(Numbers, AreFoundAndShiftedInTheirOwnNotation) {
  std::vector<int> values;
  for (const Number& number : numbersIn("x1 equ $b000+0xA0*12-%101+#c0 ; 99")) {
    values.push_back(number.value);
  }
  EXPECT_EQ(values, std::vector({0xB000, 0xA0, 12, 0xC0}));
  EXPECT_EQ(shifted("$b0ff", 1), "$b100");
  EXPECT_EQ(shifted("0xA0", 11), "0xAB");
  EXPECT_EQ(shifted("base+2", -3), "base-1");
}

TEST(Draft, MakesNoEditOfSplicesThatOverlap) {
  EXPECT_TRUE(Draft("abcd\n").changesFor({{0, 3, "x"}, {2, 2, "y"}}).empty());
}

TEST(Draft, RefusesToChangeWhatIsKept) {
  const Draft draft("; Sizelab: keep\n org 1\n; sizelab: endkeep\n org 2");
  const auto renumbered = [&](const Draft& from, int line) {
    return from.with({from.changesFor({{from.lines()[line].offset + 5, 1, "9"}})});
  };
  EXPECT_FALSE(renumbered(draft, 1));
  EXPECT_FALSE(renumbered(renumbered(draft, 3).value(), 1));
}

TEST(Draft, AppliesAnEditOnlyWhileItsLinesStand) {
  const Draft draft("a\nb\nc");
  const Edit first{draft.changesFor({{0, 1, "x\ny"}})};
  const Edit second{draft.changesFor({{4, 1, "z"}})};
  EXPECT_EQ(draft.with(first)->with(second)->text(), "x\ny\nb\nz");
  EXPECT_EQ(draft.with(first)->lines().back().number, 3);
  EXPECT_FALSE(draft.with(first)->with(first));
}

}  // namespace
}  // namespace sizelab::squeeze
