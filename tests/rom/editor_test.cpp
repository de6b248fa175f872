#include <fmt/format.h>
#include <gmock/gmock.h>

#include "rom/os_program.hpp"

namespace sizelab::test {
namespace {

const std::string eol = "\x9B";
const std::string up = "\x1C";
const std::string left = "\x1E";

OsProgram printed(const std::string& text, const std::string& setUp = "") {
  std::string data = "text\n";
  for (const uint8_t byte : asBytes(text))
    data += fmt::format(" dta {}\n", byte);
  OsProgram program(setUp + "\n" + cioCall(0, 11, "text", static_cast<int>(text.size())), data);
  program.finish();
  return program;
}

TEST(OsEditor, PrintsBetweenTheMargins) {
  const OsProgram program = printed("Hello" + eol + std::string(40, 'x'));
  EXPECT_EQ(program.row(0), "  Hello");
  EXPECT_EQ(program.row(1), "  " + std::string(38, 'x'));
  EXPECT_EQ(program.row(2), "  xx");
  EXPECT_EQ(program.byte(0xBC40 + 84), 0x80) << "the cursor";
  EXPECT_EQ(program.byte(0xBC40 + 7), 0) << "where the cursor has been";
}

TEST(OsEditor, HasShortCutsForACharacterAndALine) {
  OsProgram program(" ldx #<text\n ldy #>text\n jsr $C642\n lda #'!'\n jsr $F2B0",
                    "text dta c'Hi', $9B, c'no'");
  EXPECT_FALSE(program.finish().zero());
  EXPECT_EQ(program.row(0), "  Hi");
  EXPECT_EQ(program.row(1), "  !");
}

TEST(OsEditor, ScrollsByWholeLogicalLines) {
  std::string text = std::string(50, 'x') + eol;
  for (int line = 0; line < 22; ++line)
    text += std::to_string(line) + eol;
  const OsProgram program = printed(text);
  EXPECT_EQ(program.row(0), "  0");
  EXPECT_EQ(program.row(21), "  21");
  EXPECT_EQ(program.byte(0x54), 22);
}

TEST(OsEditor, ObeysControlCharacters) {
  EXPECT_EQ(printed("abc\x7E\x7Ex").row(0), "  ax");
  EXPECT_EQ(printed("abc" + eol + "\x7Dx").row(0), "  x");
  EXPECT_EQ(printed("a\x7Fx").row(0), "  a    x");
  EXPECT_EQ(printed("ab\x9F" + eol + "\x7Fx").row(1), "    x");
  EXPECT_EQ(printed("\x7F\x9E" + eol + "\x7Fx").row(1), std::string(15, ' ') + "x");
  EXPECT_EQ(printed("abc" + left + left + "\xFE").row(0), "  ac");
  EXPECT_EQ(printed("abc" + left + left + "\xFFx").row(0), "  axbc");
  EXPECT_EQ(printed(up + "x").row(23), "  x");
  EXPECT_EQ(printed("\x1D\x1Fx").row(1), "   x");
  EXPECT_EQ(printed("a" + eol + "b" + up + "\x9C").row(0), "  b");
  EXPECT_EQ(printed("a\x9D").row(1), "  a");
}

TEST(OsEditor, ShowsControlCharactersOnRequest) {
  EXPECT_EQ(printed("a\x1B\x7Dz").row(0), "  a}z");
  EXPECT_EQ(printed("a\x7Dz", " inc DSPFLG").row(0), "  a}z");
}

TEST(OsEditor, MakesRoomWhenALineGrows) {
  const OsProgram program = printed(eol + "below" + eol + up + up + std::string(37, 'x') + up +
                                    "\x1D" + left + "\xFF\xFF");
  EXPECT_EQ(program.row(0), "  " + std::string(36, 'x'));
  EXPECT_EQ(program.row(1), "  x");
  EXPECT_EQ(program.row(2), "  below");
}

TEST(OsEditor, WritesToTheTextWindowAndLeavesThePictureAlone) {
  const OsProgram program =
      printed("1" + eol + "2" + eol + "3" + eol + "4" + eol + "5", cioOpen(6, "S:", 0x1C, 7));
  EXPECT_EQ(program.row(0, 0xBF60), "  2");
  EXPECT_EQ(program.row(3, 0xBF60), "  5");
  EXPECT_EQ(program.byte(0x57), 7);
  EXPECT_THAT(program.bytes(0xB060, 96 * 40), testing::Each(0));
}

TEST(OsEditor, ReplacesAScreenWithoutText) {
  EXPECT_EQ(printed("x", " lda #8\n jsr $EF9C").row(0), "  x");
}

TEST(OsEditor, RefusesACursorOffTheScreen) { EXPECT_EQ(printed("x", " mva #24 ROWCRS").y(), 141); }

TEST(OsEditor, ReadsAnEditedLineWithoutItsPrompt) {
  OsProgram program(cioCall(0, 11, "prompt", 2) + cioCall(0, 5, "$3000", 40), "prompt dta c'? '");
  program.wait(1);
  for (const Key key : {Key{'a'}, Key{'x'}, Key::Backspace, Key{' '}, Key{'1'}, Key::Enter}) {
    program.press(key);
  }
  EXPECT_EQ(asText(program.finish().bytes(0x3000, 4)), "A 1" + eol);
  EXPECT_EQ(program.word(0x348), 4);
  EXPECT_EQ(program.row(0), "  ? A 1");
  EXPECT_EQ(program.byte(0x54), 1);
}

TEST(OsEditor, InsertsARowAtTheTop) {
  OsProgram program(" mva #'a' $BC40\n" + setOverflow + " jsr $F50C");
  EXPECT_EQ(program.finish().y() >> 6, 0b10);
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(program.row(0), "");
  EXPECT_EQ(program.row(1), "a");
}

}  // namespace
}  // namespace sizelab::test
