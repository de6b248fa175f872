#include "window/playback.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace sizelab::window {
namespace {

launch::Started started(const std::string& source) {
  const assembler::Assembly assembly = assembler::assemble({"test.asm", source});
  if (hasErrors(assembly.diagnostics)) throw InputError(assembly.diagnostics);
  return launch::start(launch::load(assembly.program));
}

/// Counts frames at $9000, and those with Space down at $9002.
const std::string counter = R"( org $8000
frame: ld hl,($9000)
 inc hl
 ld ($9000),hl
 ld a,$7F
 in a,(254)
 rra
 ld hl,$9002
 jr c,up
 inc (hl)
up: halt
 jr frame)";

class Playing : public testing::Test {
 protected:
  Playing() { playback.load(started(counter)); }

  /// Returns the program's own count of frames.
  int advance(int times = 1) {
    for (int time = 0; time < times || playback.isSeeking(); ++time) {
      playback.advance();
    }
    return makeWord(peek(0x9000), peek(0x9001));
  }

  uint8_t peek(uint16_t address) const {
    return playback.timeline().present().machine->peek(address);
  }

  Playback playback;
};

TEST_F(Playing, SeeksBothWaysButNotBeforeTheFirstFrame) {
  EXPECT_EQ(advance(3), 3);
  playback.seekBy({500});
  EXPECT_EQ(advance(), 503);
  playback.seekBy({-251});
  EXPECT_EQ(advance(), 252);
  playback.seekBy({-1000});
  EXPECT_EQ(advance(), 1);
  playback.controls.fastForward = true;
  EXPECT_EQ(advance(), 9);
}

TEST_F(Playing, ANewBuildRestartsUnlessPausedOrToldToStay) {
  advance(20);
  playback.load(started(counter));
  EXPECT_EQ(advance(), 1);
  playback.controls.mark = {70};
  playback.load(started(counter));
  EXPECT_EQ(advance(5), 75);
  for (const Controls controls : {Controls{.paused = true}, Controls{.stays = true}}) {
    playback.controls = controls;
    playback.load(started(counter));
    EXPECT_EQ(advance(), 75);
  }
}

TEST_F(Playing, KeysAreReplayedUntilARestart) {
  advance(60);
  playback.setKey(Key{' '}, true);
  playback.setKey(Key{' '}, false);
  advance(10);
  EXPECT_EQ(peek(0x9002), 1);
  playback.seekBy({-40});
  advance();
  EXPECT_EQ(peek(0x9002), 0);
  advance(80);
  EXPECT_EQ(peek(0x9002), 1);
  playback.restart();
  playback.seekBy({120});
  advance();
  EXPECT_EQ(peek(0x9002), 0);
}

TEST(Timeline, KeepsFewCheckpointsAndOneOfThemNear) {
  Timeline timeline;
  timeline.begin(started(" org $8000\n di\n halt"));
  while (timeline.position() < Frames{30000}) {
    timeline.runFrame(nothingWanted);
  }
  EXPECT_EQ(timeline.checkpointCount(), Timeline::mostCheckpoints);
  timeline.approach({29749});
  EXPECT_EQ(timeline.position().count, 29700);
  timeline.approach({5000});
  EXPECT_GT(timeline.position().count, 3000);
}

TEST(Muting, SilencesItsOwnChannelOnBothMachines) {
  const std::vector<std::pair<std::string, int>> tones{
      {" org $8000\n ld bc,$FFFD\n ld a,7\n out (c),a\n ld a,$3D\n ld b,$BF\n out (c),a\n"
       " ld b,$FF\n ld a,9\n out (c),a\n ld b,$BF\n out (c),a\n"
       " ld b,$FF\n ld a,3\n out (c),a\n ld b,$BF\n out (c),a\n jr $",
       1},
      {" org $8000\nedge: xor 16\n out (254),a\n djnz $\n jr edge", 3},
      {" org $2000\n lda #$A8\n sta $D204\n sta $D205\n jmp *", 2}};
  for (const auto& [source, channel] : tones) {
    for (const int muted : {1 << channel, 15 - (1 << channel)}) {
      Playback playback;
      playback.controls.muted = muted;
      playback.load(started(source));
      for (int frame = 0; frame < 25; ++frame) {
        playback.advance();
      }
      const auto [least, most] = std::ranges::minmax(playback.advance().samples);
      EXPECT_EQ(most - least < 50, muted == 1 << channel) << source;
    }
  }
}

}  // namespace
}  // namespace sizelab::window
