#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "data/logo.hpp"
#include "data/preview.hpp"
#include "show.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

constexpr int sunset = 3 * framesPerScene;
constexpr int secondRound = 7 * framesPerScene;
constexpr int night = 10 * framesPerScene;
constexpr int ending = 15 * framesPerScene;
constexpr int silence = 16 * framesPerScene;
constexpr int horizonLine = 121;

Program intro(const std::string& name) {
  return launch::load(projectFile("intros/dash/" + name)).program;
}

int stepAt(int frame) { return (frame + 1) / 4 % 4; }
int turnAt(int frame) { return (frame + 1) / 2 % 8; }
int hueOf(uint8_t colour) { return colour >> 4; }
int brightnessOf(uint8_t colour) { return colour & 15; }

/// The scanline at which the square starts, if the picture is the floor and the square.
std::optional<int> topOfSquare(const Moment& moment, int frame) {
  const Shape square = squareModel(turnAt(frame));
  for (int top = 1; top < 240 - 2 * 72; top += 2) {
    if (isWorld(moment, stepAt(frame), square, top)) return top;
  }
  return std::nullopt;
}

/// Whether the brightest pixels in the middle of the screen spell this.
bool showsLogo(const Moment& moment, std::string_view text) {
  const media::Picture logo = data::preview({data::letter(text, 16)});
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 128; ++x) {
      const bool isInk = logo.pixels[3 * (8 + y) * logo.width + 3 * (8 + x)] != 0;
      if (isInk != (brightnessOf(moment.pixels[(112 + y) * 336 + 104 + x]) > 8)) return false;
    }
  }
  return true;
}

TEST(Dash, IsAKilobyteThatDosCanLoad) {
  const Program program = intro("dash.asm");
  EXPECT_LE(program.size(), 1024);
  ASSERT_EQ(program.segments.size(), 2);
  EXPECT_GE(program.segments[0].address, 0x2000);
  EXPECT_EQ(program.segments[1].address, 0x2E0);
}

TEST(Dash, ShowsItsLogosInOrderAndEndsOnOne) {
  Show show(intro("dash.asm"));
  EXPECT_LT(show.darkFrames(), 12 * 50);
  const std::map<int, std::string_view> logos{{0, "DASH"},  {1, "INTO"},  {2, "DUSK"},
                                              {7, "DASH"},  {8, "INTO"},  {9, "DUSK"},
                                              {15, "DASH"}, {16, "DASH"}, {40, "DASH"}};
  for (const auto& [scene, text] : logos) {
    for (int frame = 0; frame < framesPerScene; frame += 15) {
      ASSERT_TRUE(showsLogo(show.at(scene * framesPerScene + frame), text))
          << scene << ", " << frame;
    }
  }
  EXPECT_THAT(show.findings(), testing::IsEmpty());
}

TEST(Dash, MirrorsItsRibbonsInGoldAndThenInPurple) {
  constexpr int gold = 1;
  constexpr int purple = 5;
  Show show(intro("dash.asm"));
  for (const auto& [first, hue] : {std::pair{0, gold}, {secondRound, purple}, {ending, purple}}) {
    std::set<Bytes> pictures;
    for (int frame = first; frame < first + 128; ++frame) {
      const Moment& moment = show.at(frame);
      pictures.insert(moment.pixels);
      for (int line = 0; line < 240; ++line) {
        const bool hasLetters = line >= 112 && line < 128;
        for (int clock = 44; clock < (hasLetters ? 96 : 128); ++clock) {
          const uint8_t colour = moment.colourAt(clock, line);
          ASSERT_EQ(colour, moment.colourAt(255 - clock, line)) << frame << ", " << line;
          ASSERT_TRUE(colour == 0 || hueOf(colour) == hue) << frame << ", " << line;
        }
      }
    }
    EXPECT_EQ(pictures.size(), 128);
  }
}

TEST(Dash, SetsTheSunOverTheFloorInTheFirstRound) {
  Show show(intro("dash.asm"));
  std::vector<int> hues;
  std::vector<int> brightnesses;
  for (int frame = sunset; frame < secondRound; ++frame) {
    const Moment& moment = show.at(frame);
    const int rows = 32 - (frame - sunset) / 32;
    ASSERT_TRUE(isWorld(moment, stepAt(frame), sunModel(rows), horizonLine + 2 - 2 * rows))
        << frame;
    if (frame % 128 == 0) {
      hues.push_back(hueOf(moment.colourAt(50, horizonLine)));
      brightnesses.push_back(brightnessOf(moment.colourAt(50, horizonLine)));
    }
  }
  EXPECT_TRUE(std::ranges::is_sorted(hues));
  EXPECT_LE(hues.front(), 2);
  EXPECT_EQ(hues.back(), 5);
  EXPECT_TRUE(std::ranges::is_sorted(brightnesses, std::greater()));
  EXPECT_LE(brightnesses.back(), brightnesses.front() / 2);
}

TEST(Dash, SpinsAndBouncesTheSquareInEveryFrameOfTheSecondRound) {
  Show show(intro("dash.asm"));
  std::vector<int> tops;
  for (int frame = night; frame < ending; ++frame) {
    const std::optional<int> top = topOfSquare(show.at(frame), frame);
    ASSERT_TRUE(top) << frame;
    tops.push_back(top.value_or(0));
  }
  EXPECT_GE(std::ranges::max(tops) - std::ranges::min(tops), 60);
  for (size_t index = 1; index < tops.size(); ++index) {
    ASSERT_LE(std::abs(tops[index] - tops[index - 1]), 4) << index;
  }
}

std::vector<Bytes> tuneDump() {
  const launch::Started tune = launch::start(launch::load(intro("inputs/tune.asm")));
  std::vector<Bytes> frames;
  while (frames.size() < 256) {
    const auto registers = tune.machine->runFrame(nothingWanted).soundRegisters;
    frames.emplace_back(registers.begin(), registers.end());
  }
  return frames;
}

TEST(Dash, PlaysTheTuneReshuffledAndMaskedByScene) {
  constexpr std::array order{0, 0, 1, 2, 0, 3, 1, 2};
  constexpr std::array<std::string_view, 2> playsIn{"xx.xxxxxx.xx.xxx..", ".xxxxxx.xxxxx.x..."};
  const std::vector<Bytes> tune = tuneDump();
  Show show(intro("dash.asm"));
  for (int frame = 0; frame < silence + 2 * framesPerScene; ++frame) {
    const Bytes& written = tune[order[frame / 64 % 8] * 64 + frame % 64];
    const Bytes& heard = show.at(frame).sound;
    for (const size_t channel : {0, 1}) {
      const uint8_t control = written[2 * channel + 1];
      if (playsIn[channel][frame / framesPerScene] == 'x' && control % 16 != 0) {
        ASSERT_EQ(heard[2 * channel], written[2 * channel]) << frame;
        ASSERT_EQ(heard[2 * channel + 1], control) << frame;
      } else {
        ASSERT_EQ(heard[2 * channel + 1] % 32, 0) << frame;
      }
    }
  }
}

TEST(Dash, IsInTune) {
  constexpr double clock = 1773447.0 / 28;
  const auto centsOff = [](double hertz) {
    return 100 * std::abs(std::remainder(12 * std::log2(hertz / 440), 1));
  };
  const std::vector<Bytes> tune = tuneDump();
  for (size_t frame = 0; frame < tune.size(); ++frame) {
    EXPECT_LT(centsOff(clock / 2 / (tune[frame][2] + 1)), 10) << frame;
    const int period = tune[frame][0] + 1;
    const int timbre = tune[frame][1] >> 4;
    const bool isKick = frame % 64 < 8;
    if (isKick || timbre == 0x8) continue;
    EXPECT_LT(centsOff(clock / (timbre == 0xC ? 15 : 2) / period), 10) << frame;
    EXPECT_TRUE(timbre != 0xC || std::gcd(period, 15) == 1) << frame;
  }
}

TEST(Dash, PlaysTheSameWithNoiseInFreeMemory) {
  Program program = intro("dash.asm");
  std::mt19937 random(1);
  for (const auto& [address, size] : {std::pair{0x80, 0x80}, {0x480, 0xBC00 - 0x480}}) {
    Segment noise{.address = static_cast<uint16_t>(address), .bytes = Bytes(size)};
    std::ranges::generate(noise.bytes, std::ref(random));
    program.segments.insert(program.segments.begin(), noise);
  }
  Show noisy(program);
  Show clean(intro("dash.asm"));
  for (int frame = 0; frame < silence; frame += 3) {
    ASSERT_TRUE(noisy.at(frame) == clean.at(frame)) << frame;
  }
}

TEST(DashRotator, SpinsTheSquareOverTheFloorInHalfAKilobyte) {
  EXPECT_LE(intro("rotator.asm").size(), 512);
  Show show(intro("rotator.asm"));
  for (int frame = 0; frame < 300; ++frame) {
    ASSERT_EQ(topOfSquare(show.at(frame), frame), 53) << frame;
  }
}

}  // namespace
}  // namespace sizelab::test
