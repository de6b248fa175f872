#include <csignal>

#include "cli/fixture.hpp"
#include "testing/decoding.hpp"

namespace sizelab::cli {
namespace {

TEST_F(Cli, RenderWritesEverySpectrumOutputInOneRun) {
  Words arguments{"render", "intro.asm", "--frames", "5"};
  for (const std::string extension : {"png", "gif", "mp4", "wav", "psg", "scr", "mem", "sum"}) {
    arguments.insert(arguments.end(), {"-o", "a." + extension});
  }
  const nlohmann::json answer = ask(arguments);
  EXPECT_EQ(answer["outputs"].size(), 8);
  const std::vector<Colour> picture = test::decodeColours(folder / "a.png");
  ASSERT_EQ(picture.size(), answer["width"].get<int>() * answer["height"].get<int>());
  EXPECT_GT(picture.front().red, 150);
  EXPECT_EQ(picture.front().green, 0);
  EXPECT_EQ(test::decodeColours(folder / "a.gif").back(), picture.back());
  EXPECT_EQ(test::probe(folder / "a.mp4", "stream=codec_name"), "h264\naac\n");
  EXPECT_NEAR(test::decodeSamples(folder / "a.wav").size(), 5 * 960, 960);
  EXPECT_THAT(contents("a.psg"), HasSubstr("\x08\x08"));
  EXPECT_EQ(contents("a.mem").substr(0x8000, 2), "\x3E\x02");
  EXPECT_EQ(contents("a.mem").substr(0x4000, 6912), contents("a.scr"));
  EXPECT_EQ(test::readLines(folder / "a.sum").size(), 5);
}

TEST_F(Cli, RenderCountsFramesFromTheStart) {
  const auto recorded = [&](Words arguments) {
    arguments.insert(arguments.begin(), {"render", "intro.asm", "-o", "a.sum"});
    ask(arguments);
    return test::readLines(folder / "a.sum").size();
  };
  EXPECT_EQ(recorded({}), 500);
  EXPECT_EQ(recorded({"--from", "700"}), 500);
  EXPECT_EQ(recorded({"--from", "10", "--frames", "25"}), 15);
  EXPECT_EQ(recorded({"--from", "10", "--seconds", "0.5"}), 15);
  EXPECT_EQ(recorded({"--seconds", "10", "--machine", "pentagon"}), 488);
}

TEST_F(Cli, RenderFromALaterFrameGivesTheEndOfTheWholeRun) {
  ask({"render", "intro.asm", "--frames", "6", "-o", "whole.sum"});
  ask({"render", "intro.asm", "--frames", "6", "--from", "2", "-o", "end.sum"});
  EXPECT_THAT(contents("whole.sum"), testing::EndsWith(contents("end.sum")));
}

TEST_F(Cli, RenderFailsOnlyForALimitGivenOnTheCommandLine) {
  folder.write("a.asm", "; sizelab: limit 19\n" + std::string(intro));
  EXPECT_EQ(ask({"render", "a.asm", "-o", "a.scr"})["diagnostics"][0]["severity"], "warning");
  ask({"render", "a.asm", "-o", "a.scr", "--limit", "19"}, 1);
}

class FailedRender : public Cli {
 protected:
  FailedRender() { folder.write("old.sum", "old"); }

  void TearDown() override {
    EXPECT_EQ(contents("old.sum"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("intro.asm", "old.sum"));
  }

  static Words render(Words more) {
    more.insert(more.begin(), {"render", "intro.asm", "-o", "old.sum"});
    return more;
  }
};

TEST_F(FailedRender, OutputForAnotherMachine) {
  expectFailure(sizelab(render({"-o", "a.sapr"})), 1, "POKEY");
}

TEST_F(FailedRender, MissingRom) {
  expectFailure(sizelab(render({"--rom", "absent.rom"})), 1, "absent.rom");
}

TEST_F(FailedRender, MissingFfmpeg) {
  expectFailure(sizelab(render({"-o", "a.mp4"}), {"PATH=/nowhere"}), 1, "install ffmpeg");
}

TEST_F(FailedRender, NoRoomForAnOutput) {
  for (const std::string name : {"a.png", "a.gif", "a.mp4", "a.wav", "a.mem"}) {
    expectFailure(
        sizelab(render({"-o", name, "--frames", "5", "--scale", "4"}), {"prlimit", "--fsize=500"}),
        1, name + ": error: cannot write");
  }
}

TEST_F(FailedRender, Interrupted) {
  for (const int request : {SIGINT, SIGTERM}) {
    Process process(commandLine(render({"-o", "a.mp4", "--frames", "1000000"})));
    ASSERT_TRUE(eventually([&] { return folder.names().size() > 4; }));
    process.signal(request);
    EXPECT_EQ(process.wait().status, 128 + request);
  }
}

}  // namespace
}  // namespace sizelab::cli
