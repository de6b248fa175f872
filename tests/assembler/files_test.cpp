/// Files as users save them, and included files.

#include "assembling.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

using namespace std::string_literals;

TEST(Text, MayHaveAnyLineEnds) {
  for (const std::string_view end : {"\n", "\r\n", "\r", "\x9B"}) {
    EXPECT_EQ(segmentsOf(assembled(fmt::format(" org $80{0}{0}me jmp me ; one{0} rts", end))),
              "0080: 4c 80 00 60");
    const Assembly wrong = assembled(fmt::format(" org $80{0}{0} lda #x{0} rts", end));
    EXPECT_EQ(wrong.diagnostics.at(0).location.line, 3);
    EXPECT_EQ(wrong.diagnostics.at(0).location.lineText, " lda #x");
  }
}

TEST(Text, MayHaveAByteOrderMarkOrAnEndMark) {
  EXPECT_EQ(segmentsOf(assembled("\xEF\xBB\xBFme jr me")), "0000: 18 fe");
  EXPECT_EQ(sjasmplus(" ret\r\n\x1A rest of the sector"), "c9");
  EXPECT_EQ(sjasmplus(" ret\x1A"), "c9");
}

TEST(Text, PassesOtherEncodingsThrough) {
  EXPECT_EQ(sjasmplus(" db \"\xE4\xE0\x9B\" ; \xF2\xE5\x9B\xEA\xF1\xF2"), "e4 e0 9b");
  EXPECT_EQ(sjasmplus(" encoding \"dos\"\n db \"\xE4\xFF\""), "a4 ef");
}

TEST(Text, InUtf16IsRefusedByName) {
  EXPECT_THAT(messagesOf(assembled("\xFF\xFE \0n\0o\0p\0"s)), HasSubstr("saved as UTF-16"));
  EXPECT_THAT(messagesOf(assembled(" \0n\0o\0p\0"s)), HasSubstr("saved as UTF-16"));
  EXPECT_THAT(messagesOf(assembled("\0 \0n\0o\0p"s)), HasSubstr("saved as UTF-16"));
  const ScratchFolder folder;
  folder.write("wide.asm", "\xFF\xFE \0n\0o\0p\0"s);
  EXPECT_THAT(messagesOf(assembledFile(folder.write("main.asm", " include \"wide.asm\""))),
              HasSubstr("main.asm:1:2: error: wide.asm: this file is saved as UTF-16"));
}

TEST(Text, OfOneLineInUtf8HasNoAtariLineEnds) {
  EXPECT_EQ(segmentsOf(assembled(" db \"\xC5\x9B\"")), "0000: c5 9b");
}

TEST(Text, HasTheSameColumnsAfterAByteOrderMark) {
  EXPECT_EQ(messagesOf(assembled("\xEF\xBB\xBF im 3")), messagesOf(assembled(" im 3")));
  EXPECT_EQ(assembler::listing(assembled("\xEF\xBB\xBF ret").program),
            assembler::listing(assembled(" ret").program));
}

TEST(Text, WithACharacterThatLooksLikeAsciiNamesIt) {
  for (const auto assemble : {sjasmplus, pasmo, mads, xasm}) {
    for (const char* line : {"\u00A0nop", " nop\u00A0", "label\u00A0nop"}) {
      EXPECT_THAT(assemble(line), HasSubstr("this line has a non-breaking space (U+00A0)"));
    }
    EXPECT_THAT(assemble(" nop\xA0"), HasSubstr("a non-breaking space (the byte $A0)"));
    EXPECT_THAT(assemble(" org \u201Ca\u201D"), HasSubstr("a curly quote (U+201C)"));
  }
  EXPECT_THAT(sjasmplus("\x1B[31m nop"), HasSubstr("the byte $1B"));
  EXPECT_THAT(sjasmplus(" ld \u0441,1"), HasSubstr("a Cyrillic letter (U+0441)"));
  EXPECT_THAT(mads("p\u0119tla nop"), HasSubstr("U+0119, which may stand only in a string"));
  EXPECT_THAT(sjasmplus(" db \"\u00A0\" 1 ; \u00A0"), testing::Not(HasSubstr("this line has")));
}

TEST(Text, TellsItsDialectFarDownALongFile) {
  const std::string filler = repeated(" nop ; on either processor\n", 2000);
  EXPECT_EQ(assembled(" org $80\n" + filler + " lda #1").program.platform, Platform::Atari);
  const std::string code = repeated(" ld a,-1+2\n", 2000) + "; SizeLab: dialect pasmo";
  EXPECT_EQ(assembled(code).program.segments.at(0).bytes.at(1), 0xFD);
}

TEST(Includes, AreFoundAsOnWindows) {
  const ScratchFolder folder;
  folder.write("lib/Inner.asm", " incbin \"DATA.bin\",1,2\n incbin data.bin ,-1\n");
  folder.write("lib/data.bin", "abcd");
  const Assembly assembly = assembledFile(folder.write("main.asm", " include \"LIB\\inner.ASM\""));
  EXPECT_EQ(segmentsOf(assembly), "0000: 62 63 64");
  const std::vector<SourceFile>& files = assembly.program.source.files;
  ASSERT_EQ(files.size(), 3U);
  EXPECT_EQ(files[1].path, folder / "lib/Inner.asm");
  EXPECT_EQ(files[2].text, "");
  EXPECT_EQ(assembly.program.locate(2).file, files[1].path);
}

TEST(Includes, MayLieInFoldersWithSpacesAndAccents) {
  const ScratchFolder folder;
  folder.write("M\u00F3j kod/Cz\u0119\u015B\u0107 1/DATA.ASM", " nop\x9B rts\x9B");
  const Path main =
      folder.write("M\u00F3j kod/MAIN.ASM", " org $80\r\n icl 'cz\u0119\u015B\u0107 1\\data'");
  EXPECT_EQ(segmentsOf(assembledFile(main)), "0080: ea 60");
}

TEST(Includes, AreLookedForInTheGivenFolders) {
  const ScratchFolder folder;
  folder.write("lib/inner.asm", " ins 'data'+1,-2\n");
  folder.write("lib/data", "abc");
  const Path main = folder.write("main.asm", " org $80\n icl 'inner'");
  EXPECT_THAT(segmentsOf(assembledFile(main)), HasSubstr("cannot find the file `inner`"));
  EXPECT_EQ(segmentsOf(assembledFile(main, {.includeFolders = {folder / "lib"}})), "0080: 63 64");
}

TEST(Includes, CannotReachPastTheEndOfAFile) {
  const ScratchFolder folder;
  folder.write("data", "abc");
  EXPECT_THAT(segmentsOf(assembledFile(folder.write("main.asm", " incbin \"data\",1,3"))),
              HasSubstr("a length in this file is -2..2, but this is 3"));
}

}  // namespace
}  // namespace sizelab::test
