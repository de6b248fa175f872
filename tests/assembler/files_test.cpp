/// Files as users save them, included files, and the limits on runaway sources.

#include <rapidcheck/gtest.h>

#include "assembling.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

using namespace std::string_literals;

Assembly assembledFile(const Path& path, const assembler::Options& options = {}) {
  return assembler::assemble({path, readText(path)}, options);
}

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

TEST(Limits, StopAFileThatIncludesItself) {
  const ScratchFolder folder;
  EXPECT_THAT(segmentsOf(assembledFile(folder.write("main.asm", " include \"main.asm\""))),
              HasSubstr("may nest 256 deep at most"));
}

TEST(Limits, StopEndlessMacros) {
  const auto tooDeep = HasSubstr("may nest 256 deep at most");
  EXPECT_THAT(sjasmplus(" macro m\n m\n m\n endm\n m"), tooDeep);
  EXPECT_THAT(pasmo("mm macro\n mm\n endm\n mm"), tooDeep);
  EXPECT_THAT(mads(".macro m\n m\n.endm\n m"), tooDeep);
  EXPECT_THAT(sjasmplus(" db " + std::string(1000, '(')), tooDeep);
  EXPECT_THAT(sjasmplus(" define A A+A\n db A"),
              HasSubstr("expands to more than 16384 characters"));
  EXPECT_THAT(mads(".define a a\n dta a"), HasSubstr("more than 500000 statements"));
}

TEST(Limits, StopHugeRepeats) {
  const auto tooMany = HasSubstr("expands to more than 500000 statements");
  EXPECT_THAT(sjasmplus(" dup 2000000000\n edup"), tooMany);
  EXPECT_THAT(sjasmplus(" while 1\n endw"), tooMany);
  EXPECT_THAT(pasmo(" rept 60000\n rept 60000\n endm\n endm"), tooMany);
  EXPECT_THAT(mads(":2000000000 nop"), tooMany);
  EXPECT_THAT(xasm(":2000000000 nop"), tooMany);
  EXPECT_THAT(sjasmplus(" dup 9999\n org 0\n ds 65536\n edup"), HasSubstr("may be 4 MB at most"));
}

/// Whatever is made of the dialects' own words gives a program or an error with a line.
RC_GTEST_PROP(Limits, JumbledSourcesEndCleanly, ()) {
  static const std::vector<std::string> words{
      "\n",       "\n ",   "\n ",    " ",      ",",       "(",       ")",       "[",      "]",
      "{",        "}",     ":",      "'",      "\"",      "#",       "$",       "*",      "-",
      "=",        "\\",    "1",      "$2000",  "x",       ".x",      "?x",      "@",      "a",
      "hl",       "ld ",   "jr ",    "lda ",   "mwa ",    "scc",     "org ",    "db ",    "dta ",
      "ds ",      "equ ",  "if ",    "else",   "endif",   "macro ",  "endm",    "dup ",   "edup",
      "struct ",  "ends",  ".if ",   ".endif", ".macro ", ".endm",   ".local ", ".proc ", ".array ",
      ".struct ", ".var ", ".byte ", ".end",   "#if ",    "define ", "proc",    "local ", ":1"};
  const auto chosen = *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(words));
  for (const Dialect dialect : {Dialect::Sjasmplus, Dialect::Pasmo, Dialect::Mads, Dialect::Xasm}) {
    for (const Diagnostic& diagnostic :
         assembledAs(dialect, fmt::to_string(fmt::join(chosen, ""))).diagnostics) {
      RC_ASSERT(diagnostic.location.line > 0 || diagnostic.severity == Severity::Note);
    }
  }
}

}  // namespace
}  // namespace sizelab::test
