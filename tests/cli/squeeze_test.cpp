#include <csignal>

#include "fixture.hpp"

namespace sizelab::cli {
namespace {

using SameCommand = Cli;
using SqueezeCommand = Cli;

TEST_F(SameCommand, ComparesASourceWithItsTape) {
  ask({"build", "intro.asm", "-o", "intro.tap"});
  EXPECT_EQ(ask({"same", "intro.asm", "intro.tap", "--seconds", "2"}).at("exact"), true);
}

TEST_F(SameCommand, GivesTheFrameTheLineAndAPicture) {
  folder.write("blue.asm", "BORDER equ 1\n include \"intro.asm\"");
  const nlohmann::json answer =
      ask({"same", "intro.asm", "blue.asm", "--seconds", "2", "-o", "both.png"}, 1);
  EXPECT_EQ(answer.at("frame"), 0);
  EXPECT_EQ(answer.at("line"), 6);
  EXPECT_TRUE(test::readText(folder / "both.png").starts_with("\x89PNG"));
}

TEST_F(SqueezeCommand, WritesASmallerSourceAndLeavesTheInput) {
  const nlohmann::json answer =
      ask({"squeeze", "intro.asm", "-o", "small.asm", "--seconds", "1", "--time", "20"});
  EXPECT_EQ(answer.at("before"), 20);
  EXPECT_LE(answer.at("after"), 18);
  EXPECT_EQ(ask({"size", "small.asm"}).at("size"), answer.at("after"));
  EXPECT_EQ(test::readText(folder / "intro.asm"), intro);
}

TEST_F(SqueezeCommand, ChangesTheInputOnlyWhenAsked) {
  EXPECT_EQ(sizelab({"squeeze", "intro.asm"}).status, 2);
  EXPECT_EQ(sizelab({"squeeze", "intro.asm", "-o", "./intro.asm"}).status, 1);
  EXPECT_EQ(test::readText(folder / "intro.asm"), intro);
  ask({"squeeze", "intro.asm", "--in-place", "--seconds", "1", "--time", "20"});
  EXPECT_LT(ask({"size", "intro.asm"}).at("size"), 20);
}

TEST_F(SqueezeCommand, SaysWhenNothingIsFound) {
  folder.write("tight.asm", " org $8000\n jr $\n");
  const ProcessResult result = sizelab({"squeeze", "tight.asm", "-o", "out.asm", "--seconds", "1"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("Nothing found"));
}

TEST_F(SqueezeCommand, RefusesWhatDoesNotBuildOrIsBuilt) {
  folder.write("bad.asm", " org $8000\n ld q,1\n");
  EXPECT_THAT(sizelab({"squeeze", "bad.asm", "-o", "out.asm"}).errors, HasSubstr("bad.asm:2"));
  ask({"build", "intro.asm", "-o", "intro.tap"});
  EXPECT_THAT(sizelab({"squeeze", "intro.tap", "-o", "out.asm"}).errors,
              HasSubstr("built program"));
  EXPECT_FALSE(exists(folder / "out.asm"));
}

TEST_F(SqueezeCommand, CtrlCKeepsTheResultSoFar) {
  const Path blueprint = test::projectFile("intros/blueprint/blueprint.asm");
  Process process(
      commandLine({"squeeze", blueprint, "-o", "out.asm", "--seconds", "1", "--time", "900"}));
  std::this_thread::sleep_for(std::chrono::seconds(2));
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 0);
  EXPECT_LE(ask({"size", "out.asm"}).at("size"), 128);
}

}  // namespace
}  // namespace sizelab::cli
