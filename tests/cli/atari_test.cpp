#include "cli/fixture.hpp"
#include "testing/decoding.hpp"

namespace sizelab::cli {
namespace {

/// A tone on the first POKEY, a noise on the second, and a border of one colour.
constexpr std::string_view atariIntro = R"( org $2000
start lda #$A8
 sta $D201
 lda #$28
 sta $D213
 lda #$C8
 sta 712
loop jmp loop
)";

TEST_F(Cli, AnAtariSourceAndItsXexGiveTheSameShow) {
  folder.write("a.asm", atariIntro);
  EXPECT_EQ(ask({"build", "a.asm", "-o", "a.xex"})["size"], 24);
  EXPECT_EQ(contents("a.xex").size(), 24);
  EXPECT_EQ(ask({"size", "a.xex"})["size"], 24);
  ask({"rom", "-o", "os.rom"});
  ask({"render", "a.asm", "--frames", "5", "-o", "source.sum", "-o", "a.png"});
  ask({"render", "a.xex", "--frames", "5", "-o", "xex.sum", "--rom", "os.rom"});
  EXPECT_EQ(contents("source.sum"), contents("xex.sum"));
  const Colour border = test::decodeColours(folder / "a.png").front();
  EXPECT_GT(border.green, border.red + 30);
}

TEST_F(Cli, RenderFollowsTheAtarisRateAndChips) {
  folder.write("a.asm", atariIntro);
  EXPECT_EQ(ask({"render", "a.asm", "--machine", "atari-ntsc", "--stereo", "--seconds", "0.1", "-o",
                 "a.sapr", "-o", "a.wav", "-o", "a.mp4"})["frames"],
            6);
  const std::string dump = contents("a.sapr");
  EXPECT_THAT(dump, HasSubstr("STEREO\r\nNTSC\r\n"));
  const std::string frames = dump.substr(dump.find("\r\n\r\n") + 4);
  ASSERT_EQ(frames.size(), 6 * 18);
  EXPECT_EQ(frames[5 * 18 + 1], '\xA8');
  EXPECT_EQ(frames[5 * 18 + 9 + 3], '\x28');
  EXPECT_EQ(test::probe(folder / "a.wav", "stream=channels"), "2\n");
  EXPECT_EQ(test::probe(folder / "a.mp4", "stream=width,height,channels"), "1920,1080\n2\n");
}

TEST_F(Cli, ACrashIsReportedAndTheOutputsAreStillWritten) {
  folder.write("a.asm", " org $2000\n lda #0\n dta 2\n");
  const ProcessResult result = sizelab({"render", "a.asm", "--frames", "3", "-o", "a.png"});
  expectFailure(result, 1, "a.asm:3:");
  EXPECT_THAT(result.errors, HasSubstr("$2002"));
  EXPECT_TRUE(exists(folder / "a.png"));
}

TEST_F(Cli, ADamagedXexIsRefused) {
  folder.write("a.xex", "\xFF\xFF\x01\x20\x10\x20\xEA");
  expectFailure(sizelab({"render", "a.xex", "-o", "a.png"}), 1, "a.xex: error");
  EXPECT_FALSE(exists(folder / "a.png"));
}

TEST_F(Cli, RomExportsAnImageThatResetsIntoItself) {
  EXPECT_EQ(ask({"rom", "-o", "os.rom"})["size"], 16384);
  const Bytes image = readFile(folder / "os.rom");
  ASSERT_EQ(image.size(), 16384);
  EXPECT_GE(wordAt(image, 0xFFFC - 0xC000), 0xC000);
}

}  // namespace
}  // namespace sizelab::cli
