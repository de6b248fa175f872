#include "squeeze/rewrite.hpp"

#include <gtest/gtest.h>

#include "testing/programs.hpp"

namespace sizelab::squeeze {
namespace {

/// The source after some of its instructions are replaced by those of another.
std::string rewritten(Platform platform, const std::string& source, int first, int count,
                      const std::string& code) {
  const auto versionOf = [&](const std::string& text) {
    Version version{Draft(text), {test::loadSource(platform, text)}};
    version.study({defaultModel(platform)}, {}, Frames{1}, nullptr);
    return version;
  };
  const Version version = versionOf(source);
  Replacement replacement{first, count};
  const Version other = versionOf(" org $8000\n nop\n " + code);
  for (const Item& item : other.items) {
    if (item.address > 0x8000) replacement.with.push_back(item.instruction);
  }
  Rewrite rewrite(version);
  rewrite.replace(replacement);
  return version.draft.with(rewrite.edit({}))->text();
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
  Version version{Draft(" org $2000\n lda #0  start at zero\n rts")};
  Rewrite rewrite(version);
  rewrite.replace(SourcePlace{.offset = 12, .length = 6}, {});
  EXPECT_EQ(rewrite.edit({}).changes[0].after, " ;       start at zero\n");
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
