#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

class MusicCommand : public Cli {
 protected:
  MusicCommand() {
    std::string sap = "SAP\r\nTYPE R\r\n\r\n";
    std::string psg = "PSG\x1A" + std::string(12, 0);
    // 20 frames of lead-in, and 2.3 passes of 64.
    for (int call = 0; call < 167; ++call) {
      const int frame = call < 20 ? call + 100 : (call - 20) % 64;
      const auto pitch = static_cast<char>(30 + frame * frame % 97);
      const auto volume = static_cast<char>(15 - frame % 8);
      sap += {pitch, static_cast<char>(0xA0 | volume), 50, '\xA3', 0, 0, 0, 0, 0};
      psg += {'\xFF', 0, pitch, 2, 50, 7, 0x38, 8, volume, 9, 3};
    }
    folder.write("tune.sapr", sap);
    folder.write("tune.psg", psg);
  }
};

TEST_F(MusicCommand, WritesSourceThatBuildsToTheSizeThatItReports) {
  for (const auto& [dump, include] : {std::pair{"tune.psg", "include"}, {"tune.sapr", "icl"}}) {
    const nlohmann::json answer = ask({"music", dump, "-o", "music.asm"});
    EXPECT_EQ(answer["loop_start"], 20);
    EXPECT_EQ(answer["loop_frames"], 64);
    EXPECT_EQ(answer["total"], answer["player"].get<int>() + answer["data"].get<int>());
    EXPECT_THAT(contents("music.asm"),
                HasSubstr("At most " + answer["play_cycles"].dump() + " cycles"));
    folder.write("user.asm", std::string(" org $6123\n ") + include + " \"music.asm\"\n");
    ask({"build", "user.asm", "-o", "user.bin"});
    EXPECT_EQ(contents("user.bin").size(), answer["total"]);
  }
}

TEST_F(MusicCommand, AProgramThatPlaysAloneRecordsAsTheSameTune) {
  for (const auto& [dump, program] :
       {std::pair{"tune.psg", "alone.tap"}, {"tune.sapr", "alone.xex"}}) {
    ask({"music", dump, "--method", "streams", "-o", "before.asm"});
    const auto playerIn = [&](const Path& name) {
      const std::string source = contents(name);
      return source.substr(source.find("\nmusic_play"));
    };
    for (const char* method : {"streams", "pages", "columns", "calls"}) {
      ask({"music", dump, "--method", method, "-o", program});
      ask({"music", program, "--frames", "400", "--method", "streams", "-o", "after.asm"});
      EXPECT_EQ(playerIn("after.asm"), playerIn("before.asm")) << program << " " << method;
    }
  }
}

TEST_F(MusicCommand, RunsASapProgram) {
  // INIT keeps the song's number as a pitch, and PLAYER counts a volume through 16 frames.
  folder.write(
      "sap.asm",
      " org $2000\n sta $D200\n rts\n inc $80\n lda $80\n and #15\n ora #$A0\n sta $D201\n rts\n");
  ask({"build", "sap.asm", "-o", "sap.xex"});
  folder.write("b.sap",
               "SAP\r\nTYPE B\r\nSONGS 40\r\nINIT 2000\r\nPLAYER 2004\r\n" + contents("sap.xex"));
  EXPECT_EQ(
      ask({"music", "b.sap", "--song", "40", "--method", "streams", "-o", "b.asm"})["loop_frames"],
      16);
  EXPECT_THAT(contents("b.asm"), HasSubstr("$27"));
  expectFailure(sizelab({"music", "b.sap", "--song", "41"}), 1, "has 40 songs");
}

TEST_F(MusicCommand, TakesARangeAndChannels) {
  const nlohmann::json part = ask({"music", "tune.psg", "--from", "30", "--frames", "40"});
  EXPECT_EQ(part["loop_start"], 30);
  EXPECT_EQ(part["loop_frames"], 40);
  EXPECT_EQ(ask({"music", "tune.psg", "--channels", "B"})["loop_frames"], 1);
  EXPECT_EQ(ask({"music", "tune.psg", "--loop", "7"})["loop_frames"], 160);
}

TEST_F(MusicCommand, FitsABudgetAndWritesBothSounds) {
  const int budget = ask({"music", "tune.sapr"})["total"].get<int>() - 5;
  const nlohmann::json answer = ask({"music", "tune.sapr", "--budget", std::to_string(budget), "-o",
                                     "small.wav", "--exact-wav", "exact.wav"});
  EXPECT_LE(answer["total"], budget);
  EXPECT_FALSE(answer["changes"].empty());
  EXPECT_GT(contents("exact.wav").size(), 84 * 960 * 2);
  EXPECT_NE(contents("small.wav"), contents("exact.wav"));
}

TEST_F(MusicCommand, NamesWhatIsWrong) {
  folder.write("short.sapr", contents("tune.sapr").substr(0, 100));
  expectFailure(sizelab({"music", "short.sapr"}), 1, "short.sapr: error: the file is cut short");
  expectFailure(sizelab({"music", "tune.psg", "--channels", "C"}), 1, "silent");
  expectFailure(sizelab({"music", "tune.psg", "--channels", "4"}), 2, "a, b, c");
  expectFailure(sizelab({"music", "tune.psg", "--from", "500"}), 1, "no frame 500");
  expectFailure(sizelab({"music", "tune.psg", "--dialect", "mads"}), 1, "the other machine");
  expectFailure(sizelab({"music", "tune.psg", "-o", "a.asm", "-o", "a.xex"}), 1, "xex");
  expectFailure(sizelab({"music", "tune.psg", "--mask", "--method", "calls"}), 2, "streams");
  expectFailure(sizelab({"music", "tune.psg", "--limit", "50", "-o", "a.asm"}), 1, "--budget");
  expectFailure(sizelab({"music", "intro.asm", "--frames", "9", "-o", "intro.asm"}), 1, "input");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.asm"));
}

}  // namespace
}  // namespace sizelab::cli
