/// The limits on runaway sources.

#include <rapidcheck/gtest.h>

#include "assembling.hpp"

namespace sizelab::test {
namespace {

/// An error at a line of a file.
auto refusal(std::string_view message) {
  return testing::ContainsRegex(fmt::format("\\.asm:[0-9]+:[0-9]+: error: [^\n]*{}", message));
}

struct Spelling {
  Dialect dialect;
  std::string_view include;
  std::string_view condition;
  std::string_view bracket;
};

class LimitsOf : public testing::TestWithParam<Spelling> {
 protected:
  static std::string messages(std::string_view text) { return bytesOf(GetParam().dialect, text); }

  static std::string including(std::string_view name) {
    return fmt::format(" {} \"{}\"\n", GetParam().include, name);
  }

  std::string messagesOfFile(std::string_view text) const {
    return messagesOf(assembledFile(folder.write("main.asm", text), {GetParam().dialect}));
  }

  const ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(Dialects, LimitsOf,
                         testing::Values(Spelling{Dialect::Sjasmplus, "include", " if 1\n", "("},
                                         Spelling{Dialect::Pasmo, "include", " if 1\n", "("},
                                         Spelling{Dialect::Mads, "icl", " .if 1\n", "("},
                                         Spelling{Dialect::Xasm, "icl", " ift 1\n", "["}),
                         [](const auto& each) { return std::string(nameOf(each.param.dialect)); });

TEST_P(LimitsOf, IncludeCycles) {
  folder.write("other.asm", including("main.asm"));
  EXPECT_THAT(messagesOfFile(including("main.asm")), refusal("may nest 256 deep at most"));
  EXPECT_THAT(messagesOfFile(including("other.asm")), refusal("may nest 256 deep at most"));
  EXPECT_THAT(messagesOfFile(including("./main.asm")), refusal("may nest 256 deep at most"));
}

TEST_P(LimitsOf, IncludesThatMultiply) {
  for (int level = 0; level < 8; ++level) {
    folder.write(fmt::format("{}.asm", level),
                 repeated(including(fmt::format("{}.asm", level + 1)), 10));
  }
  folder.write("8.asm", "");
  EXPECT_THAT(messagesOfFile(including("0.asm")), refusal("more than 500000 statements"));
}

TEST_P(LimitsOf, Nesting) {
  EXPECT_THAT(messages(" org " + repeated(GetParam().bracket, 300)),
              refusal("an expression may nest 256 deep at most"));
  EXPECT_THAT(messages(" org " + repeated("~", 300)),
              refusal("an expression may nest 256 deep at most"));
  EXPECT_THAT(messages(repeated(GetParam().condition, 4097)),
              HasSubstr(":4098:2: error: conditionals may nest 4096 deep at most"));
}

TEST_P(LimitsOf, FileSizes) {
  resize_file(folder.write("large.asm", " nop "), 17 << 20);
  resize_file(folder.write("larger.asm", " nop "), 33 << 20);
  EXPECT_THAT(messagesOfFile(including("large.asm")), refusal("may be 16 MB at most"));
  EXPECT_THAT(messagesOfFile(including("larger.asm")), refusal("files may total 32 MB"));
  EXPECT_THAT(messages(std::string(17 << 20, ' ')),
              HasSubstr("test.asm: error: a source file may be 16 MB at most"));
}

TEST(Limits, StopEndlessMacros) {
  const auto tooDeep = refusal("may nest 256 deep at most");
  EXPECT_THAT(sjasmplus(" macro m\n m\n m\n endm\n m"), tooDeep);
  EXPECT_THAT(pasmo("mm macro\n mm\n endm\n mm"), tooDeep);
  EXPECT_THAT(mads(".macro m\n m\n.endm\n m"), tooDeep);
  EXPECT_THAT(mads(".define a a\n dta a"), refusal("more than 500000 statements"));
}

TEST(Limits, StopTextThatGrows) {
  const auto tooLong = refusal("expands to more than 16384 characters");
  EXPECT_THAT(sjasmplus(" define A A+A\n db A"), tooLong);
  EXPECT_THAT(pasmo("mm macro x\n mm x+x\n endm\n mm 1"), tooLong);
  EXPECT_THAT(mads(".macro m\n m :1+:1\n.endm\n m 1"), tooLong);
}

TEST(Limits, StopHugeRepeats) {
  const auto tooMany = refusal("expands to more than 500000 statements");
  EXPECT_THAT(sjasmplus(" dup 2000000000\n edup"), tooMany);
  EXPECT_THAT(sjasmplus(" while 1\n endw"), tooMany);
  EXPECT_THAT(pasmo(" rept 60000\n rept 60000\n endm\n endm"), tooMany);
  EXPECT_THAT(mads(":2000000000 nop"), tooMany);
  EXPECT_THAT(xasm(":2000000000 nop"), tooMany);
  EXPECT_THAT(sjasmplus(" dup 9999\n org 0\n ds 65536\n edup"), refusal("may be 4 MB at most"));
}

TEST(Limits, CountStatementsInAllFiles) {
  const std::string lines = repeated(" org 0\n", 500'001);
  EXPECT_THAT(pasmo(lines), HasSubstr(":500001:2: error: the source expands to more than 500000"));
  const ScratchFolder folder;
  folder.write("long.asx", " end\n" + lines);
  EXPECT_THAT(messagesOf(assembledFile(folder.write("main.asm", " icl 'long'\n icl './long'"),
                                       {Dialect::Xasm})),
              HasSubstr("main.asm:2:2: error: all files may have 1000000 statements at most"));
}

TEST(Limits, CountSymbolsThatAreDefinedOrOnlyNamed) {
  const auto tooMany = refusal("there may be 200000 symbols at most");
  EXPECT_THAT(mads(".rept 300000,#\nlabel:1\n.endr"), tooMany);
  EXPECT_THAT(sjasmplus(" db 0" + repeated("+n{0}", 200'001)), tooMany);
}

TEST(Limits, CountTheFilesThatAreLookedFor) {
  EXPECT_THAT(mads(".rept 30000,#\n ert .fileexists('absent:1')\n.endr"),
              refusal("may name 20000 files at most"));
}

TEST(Limits, KeepOnlyTheStartOfALongLineInAMessage) {
  const Assembly assembly = assembledAs(Dialect::Sjasmplus, " im 3" + repeated(":nop", 5000));
  EXPECT_EQ(assembly.diagnostics.at(0).location.lineText.size(), 1024U);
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
