#include <sstream>

#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

TEST_F(Cli, EveryCommandHasHelpWithExamplesAndIsInTheManPage) {
  const std::string overview = sizelab({"--help"}).output;
  const std::string manPage = sizelab({"man"}).output;
  std::istringstream lines(overview.substr(overview.find("Commands:\n") + 10));
  int count = 0;
  for (std::string line; std::getline(lines, line) && !line.empty(); ++count) {
    const std::string command = line.substr(2, line.find(' ', 2) - 2);
    const ProcessResult help = sizelab({command, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.output, HasSubstr("Examples:\n  sizelab " + command));
    EXPECT_THAT(manPage, HasSubstr(".SS sizelab " + command));
  }
  EXPECT_GE(count, 12);
  EXPECT_THAT(sizelab({"--version"}).output, testing::MatchesRegex("sizelab [0-9.]+\n"));
}

TEST_F(Cli, BashCompletesCommandsOptionsValuesAndFiles) {
  folder.write("complete.bash", sizelab({"completion", "bash"}).output);
  const auto offered = [&](const std::string& words) {
    return Process(
               {"env", "--chdir", folder.path(), "bash", "-c",
                R"(. ./complete.bash; COMP_WORDS=(sizelab $0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                       _sizelab; echo "${COMPREPLY[*]}")",
                words})
        .wait()
        .output;
  };
  EXPECT_EQ(offered("rel"), "release\n");
  EXPECT_EQ(offered("render intro.asm --va"), "--vary\n");
  EXPECT_EQ(offered("data lo"), "logo\n");
  EXPECT_EQ(offered("data rotator --sid"), "--sides\n");
  EXPECT_EQ(offered("run -m at"), "atari-pal atari-ntsc\n");
  EXPECT_EQ(offered("check --rules lov"), "lovebyte\n");
  EXPECT_EQ(offered("size in"), "intro.asm\n");
  EXPECT_EQ(offered("size --limit in"), "\n");
}

TEST_F(Cli, WrongUsageIsStatus2AndNamesTheFault) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{}, "a command is required"},
      {{"bild"}, "`bild` is not a command"},
      {{"size"}, "PROGRAM is required"},
      {{"size", "intro.asm", "--fast"}, "--fast"},
      {{"size", "intro.asm", "--machine", "c64"}, "zx48, zx128"},
      {{"size", "intro.asm", "--org", "$10000"}, "from 0 to 65535"},
      {{"size", "intro.asm", "--limit", "12x"}, "`12x` is not a whole number"},
      {{"size", "intro.asm", "-D", "=1"}, "has no name"},
      {{"build", "intro.asm", "-o", "intro.exe"}, ".tap"},
      {{"trace", "intro.asm", "--at", "nowhere"}, "neither an address nor a symbol"},
      {{"trace", "intro.asm", "--wrote", "9-8"}, "ends before it starts"},
      {{"render", "intro.asm", "-o", "a.png", "--vary", "A"}, "not a name with values"},
      {{"render", "intro.asm", "-o", "a.png", "--vary", "A=1,,2"}, "empty"},
      {{"render", "intro.asm", "-o", "a.png", "--vary", "A=1", "--vary", "A=2"}, "varied twice"},
      {{"release", "intro.asm", "-o", "a.rar"}, ".zip"},
      {{"render", "intro.asm"}, "--output is required"},
      {{"render", "intro.asm", "-o", "a.png", "--seconds", "nan"}, "not a number of seconds"},
      {{"render", "intro.asm", "-o", "a.png", "--seconds", "1e30"}, "limited to 1000000 frames"},
      {{"render", "intro.asm", "-o", "a.png", "--seconds", "1", "--frames", "1"}, "not both"},
      {{"render", "intro.asm", "-o", "a.png", "--from", "9", "--frames", "9"}, "leaves nothing"},
  };
  for (const auto& [arguments, message] : cases) {
    expectFailure(sizelab(arguments), 2, message);
  }
  EXPECT_THAT(folder.names(), ElementsAre("intro.asm"));
}

TEST_F(Cli, FailuresAreAnsweredInJsonToo) {
  EXPECT_EQ(ask({"size", "intro.asm", "--fast"}, 2)["diagnostics"][0]["severity"], "error");
  EXPECT_EQ(ask({"size", "absent\xFF.asm"}, 1)["diagnostics"][0]["file"], "absent\uFFFD.asm");
  folder.write("wrong.asm", " org $8000\n ld a,nowhere\n");
  EXPECT_EQ(ask({"build", "wrong.asm"}, 1)["diagnostics"][0]["line"], 2);
}

TEST_F(Cli, ColourIsOnlyForATerminalThatWantsIt) {
  const auto onTerminal = [&](const std::string& noColour) {
    return Process({"env", "TERM=xterm", "NO_COLOR=" + noColour, "SHELL=/bin/sh",
                    std::string("PROGRAM=") + SIZELAB_PROGRAM, "script", "--quiet", "--command",
                    "\"$PROGRAM\" size", "/dev/null"})
        .wait()
        .output;
  };
  EXPECT_THAT(onTerminal(""), HasSubstr("\x1B["));
  EXPECT_THAT(onTerminal("1"), testing::StartsWith("error: "));
  EXPECT_THAT(sizelab({"size"}, {"TERM=xterm"}).errors, testing::StartsWith("error: "));
}

TEST_F(Cli, AnAnswerThatCannotBeWrittenIsAFailure) {
  expectFailure(sizelab({"size", "intro.asm"}, {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"}), 1,
                "standard output");
}

}  // namespace
}  // namespace sizelab::cli
