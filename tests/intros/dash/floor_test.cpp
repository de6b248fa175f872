#include <gmock/gmock.h>

#include <set>

#include "launch/launch.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

constexpr int pictureCount = 4;
constexpr int framesPerPicture = 8;
constexpr int framesToDraw = 260;

int modelColour(int x, int y, int frame) {
  const int z = y - 48;
  if (z <= 0) return 0;
  return (std::abs(x - 80) / z) & (127 / z + frame) & 3;
}

class DashFloor : public testing::Test {
 protected:
  void run(int frames) const { machine.skip(Frames{frames}); }

  Bytes picture() const {
    const auto pixels = machine.runFrame({.sound = false}).pixels;
    return {pixels.begin(), pixels.end()};
  }

  launch::Loaded loaded = launch::load(projectFile("intros/dash/floor.asm"));
  launch::Started started = launch::start(loaded);
  Machine& machine = *started.machine;
};

TEST_F(DashFloor, IsAFileOfAtMost128Bytes) {
  EXPECT_LE(launch::buildFile(loaded, ".xex").size(), 128);
}

TEST_F(DashFloor, DrawsFourScreensThatEqualTheFormula) {
  run(framesToDraw);
  for (int frame = 0; frame < pictureCount; ++frame) {
    const int screen = 0x8060 + 0x1000 * frame;
    for (int y = 0; y < 96; ++y) {
      for (int x = 0; x < 160; ++x) {
        const int colour = machine.peek(screen + 40 * y + x / 4) >> (6 - x % 4 * 2) & 3;
        ASSERT_EQ(colour, modelColour(x, y, frame)) << x << ", " << y << " in frame " << frame;
      }
    }
  }
  EXPECT_THAT(launch::review(loaded, started), testing::IsEmpty());
}

TEST_F(DashFloor, IsDarkWhileItDraws) {
  run(3);
  for (int look = 0; look < 4; ++look) {
    EXPECT_THAT(picture(), testing::Each(0));
    run(50);
  }
}

TEST_F(DashFloor, ShowsTheScreensInTurn) {
  run(framesToDraw);
  std::vector<int> pages;
  for (int step = 0; step <= pictureCount; ++step) {
    pages.push_back(machine.peek(0x231));
    run(framesPerPicture);
  }
  for (int step = 0; step < pictureCount; ++step) {
    EXPECT_EQ(pages[step + 1], pages[step] == 0xAF ? 0x7F : pages[step] + 0x10);
  }
}

TEST_F(DashFloor, ShadesTheSkyAndTheFloorByRow) {
  run(framesToDraw);
  const Bytes pixels = picture();
  const auto horizon = pixels.begin() + std::ssize(pixels) / 2;
  EXPECT_GE(std::set(pixels.begin(), horizon).size(), 8);
  EXPECT_GE(std::set(horizon, pixels.end()).size(), 12);
}

}  // namespace
}  // namespace sizelab::test
