// Rules, release, new and variants.

#include "cli/fixture.hpp"
#include "testing/decoding.hpp"

namespace sizelab::cli {
namespace {

/// An XEX of this many bytes, at this address.
std::string atariOf(int size, const std::string& origin = "$2000") {
  return "; sizelab: dialect mads\n org " + origin + "\n jmp *\n :" + std::to_string(size - 9) +
         " nop\n";
}

class Party : public Cli {
 protected:
  nlohmann::json check(const std::string& source, const std::string& rules, int violations,
                       const std::string& limit = "4096") const {
    folder.write("a.asm", source);
    nlohmann::json answer =
        ask({"check", "a.asm", "--rules", rules, "--frames", "2", "--limit", limit},
            violations > 0 ? 1 : 0);
    EXPECT_EQ(answer["violations"].size(), violations) << answer["violations"];
    return answer;
  }

  std::string unzip(const std::string& option, const std::string& member = "*") const {
    return Process({"unzip", option, folder / "out.zip", member}).wait().output;
  }
};

TEST_F(Party, LovebyteLeavesTheHeaderOutOfSmallClassesOnly) {
  EXPECT_EQ(check(atariOf(70), "lovebyte", 0, "64")["size_class"], 64);
  check(atariOf(71), "lovebyte", 1, "64");
  EXPECT_EQ(check(atariOf(129), "lovebyte", 0)["size_class"], 256);
  check(atariOf(1025), "lovebyte", 1);
}

TEST_F(Party, EachShippedRuleCanBeBroken) {
  check(atariOf(256), "outline", 0);
  check(atariOf(257), "outline", 1);
  check(atariOf(20, "$600"), "forever", 0);
  check(atariOf(20, "$1FFF"), "forever", 1);
  check("; sizelab: machine zx48\n org $8000\n jr $", "forever", 1);
  check(" org $8000\n jr $", "silly-venture", 1);
  check(" org $8000\n ld ixl,1\n jr $", "lost-party", 0);
  EXPECT_EQ(check(" org $2000\n lax $80\n jmp *", "lost-party", 1)["violations"][0]["line"], 2);
  check(" org $8000\n jr $", "dihalt", 0);
  check(" org $8000\n nop\nstart: jr $\n end start", "dihalt", 1);
  check(" org $8000\n jr $\n ds 255,1", "CAFe", 1);
}

TEST_F(Party, RulesCanBeTheUsersOwnAndSlipsAreNamed) {
  folder.write("own.toml", "\xEF\xBB\xBFsizes = [8]\r\n[spectrum]\r\nforbid = [\"rom-calls\"]");
  check(" org $8000\n jr $", "own.toml", 0);
  check(" org $8000\n call $52\n jr $", "own.toml", 1);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n[atari]\nsize = 3", "own.toml:3:1: error: there is no rule `size`"},
           {"sizes = 256", "must be a list"},
           {"forbid = [\"fun\"]", "one of entry-registers"},
           {"keep_free = [[2, 1]]", "a first and a last"},
           {std::string(20'000, ' '), "limit of 16 KB"},
           {"sizes = [", "own.toml:1:"}}) {
    folder.write("own.toml", text);
    expectFailure(sizelab({"check", "intro.asm", "--rules", "own.toml"}), 1, message);
  }
  expectFailure(sizelab({"check", "intro.asm", "--rules", "nowhere"}), 1, "lovebyte");
}

TEST_F(Party, AReleaseHoldsAllThatWasAskedFor) {
  folder.write("lib/part.inc", " jr $\n");
  folder.write("code/a.asm", " org $8000\n include \"../lib/part.inc\"\n");
  folder.write("notes.txt", "Hello\nall");
  ask({"release", "code/a.asm", "-o", "out.zip", "--source", "--video", "--frames", "5", "--author",
       "Zo\u00EB " + std::string(50, 'z'), "--notes", "notes.txt"});
  EXPECT_EQ(
      unzip("-Z1"),
      "out.tap\nout.txt\nfile_id.diz\nsource/code/a.asm\nsource/lib/part.inc\nout.png\nout.mp4\n");
  EXPECT_THAT(folder.names(), ElementsAre("code", "intro.asm", "lib", "notes.txt", "out.zip"));
  ask({"build", "code/a.asm", "-o", "a.tap"});
  EXPECT_EQ(unzip("-p", "out.tap"), contents("a.tap"));
  EXPECT_THAT(unzip("-p", "out.txt"), HasSubstr("size:    2 bytes\r\n"));
  EXPECT_THAT(unzip("-p", "out.txt"), testing::EndsWith("Hello\r\nall\r\n"));
  EXPECT_THAT(unzip("-p", "file_id.diz"), testing::MatchesRegex("([ -~]{45}\r\n){6}"));
  EXPECT_THAT(test::probe(folder.write("out.mp4", unzip("-p", "out.mp4")), "stream=width,height"),
              HasSubstr("1920,1080"));
}

TEST_F(Party, ARefusedReleaseWritesNothing) {
  folder.write("jam.asm", "; sizelab: dialect mads\n org $2000\n dta 2\n");
  for (const auto& [options, message] : std::vector<std::pair<Words, std::string>>{
           {{"intro.asm", "--limit", "19"}, "over the limit"},
           {{"intro.asm", "--rules", "forever"}, "needs the contact"},
           {{"intro.asm", "--add", "intro.asm", "--add", "intro.asm"}, "twice"},
           {{"jam.asm"}, "jams"}}) {
    Words arguments{"release", "-o", "out.zip", "--frames", "2"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    expectFailure(sizelab(arguments), 1, message);
  }
  EXPECT_THAT(folder.names(), ElementsAre("intro.asm", "jam.asm"));
}

TEST_F(Cli, StartersMoveAndPlayOnEveryModelAndReplaceNothing) {
  for (const std::string model :
       {"zx48", "zx128", "zx-plus3", "pentagon", "atari-pal", "atari-ntsc"}) {
    ask({"new", model, "--machine", model});
    const nlohmann::json answer =
        ask({"render", model + ".asm", "--from", "100", "--frames", "150", "-o", "a.sum"});
    EXPECT_EQ(answer["machine"], model);
    EXPECT_EQ(answer["diagnostics"].size(), 0) << answer;
    const Words sums = test::readLines(folder / "a.sum");
    EXPECT_NE(sums.front().substr(0, 16), sums.back().substr(0, 16));
    EXPECT_NE(sums.front().substr(17), sums.back().substr(17));
  }
  expectFailure(sizelab({"new", "intro"}), 1, "exists already");
  EXPECT_EQ(contents("intro.asm"), intro);
}

TEST_F(Cli, VariantsStandSideBySideOverTheirCaptions) {
  folder.write("a.asm", " org $8000\n ld a,RED+BLUE\n out (254),a\n jr $\n ds BLUE,1\n");
  const nlohmann::json answer = ask({"render", "a.asm", "--vary", "RED=0,2,4", "--vary", "BLUE=0,1",
                                     "--frames", "2", "-o", "a.png", "-o", "a.gif", "-o", "a.mp4"});
  EXPECT_EQ(answer["variants"][3], R"({"size": 7, "values": {"RED": "2", "BLUE": "1"}})"_json);
  const std::vector<Colour> sheet = test::decodeColours(folder / "a.png");
  constexpr int width = 2 * 320 + 4;
  ASSERT_EQ(sheet.size(), width * (3 * 276 - 4));
  for (int colour = 0; colour < 6; ++colour) {
    const int corner = colour / 2 * 276 * width + colour % 2 * 324;
    const auto [red, green, blue] = sheet[corner];
    EXPECT_EQ((blue > 0) + 2 * (red > 0) + 4 * (green > 0), colour);
    const auto caption = std::span(sheet).subspan(corner + 245 * width, 320);
    EXPECT_GT(std::ranges::count(caption, Colour{255, 255, 255}), 5);
  }
  expectFailure(sizelab({"render", "a.asm", "--vary", "RED=1", "--vary", "BLUE=no", "-o", "a.png"}),
                1, "with RED=1 BLUE=no");
}

TEST_F(Cli, VariantsThatCrashOrDoNotDifferAreWarnedOf) {
  folder.write("a.asm", "; sizelab: dialect mads\n org $2000\n dta CODE\n jmp *\n");
  const auto warnings = [&](const Words& options) {
    Words arguments{"render", "a.asm", "-o", "a.png", "--frames", "2"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return ask(arguments)["diagnostics"].dump();
  };
  EXPECT_THAT(warnings({"--vary", "CODE=234,2"}), HasSubstr("crashes: CODE=2 "));
  EXPECT_THAT(warnings({"-D", "CODE=234", "--vary", "OTHER=1,2"}), HasSubstr("the same bytes"));
}

}  // namespace
}  // namespace sizelab::cli
