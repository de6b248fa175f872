#include "analysis/update_rate.hpp"

#include <gtest/gtest.h>

namespace sizelab::analysis {
namespace {

/// Of an effect that repaints 90 spots from top to bottom, so many in each frame.
std::optional<double> rateOfSweep(int spotsPerFrame, int frames = 300) {
  constexpr int spots = 90;
  UpdateRate rate;
  Bytes pixels(spots * 8);
  for (int frame = 0, next = 0; frame < frames; ++frame) {
    for (int count = 0; count < spotsPerFrame; ++count) {
      ++pixels[next++ % spots * 8];
    }
    rate.add(pixels);
  }
  return rate.perSecond(50);
}

TEST(UpdateRate, CountsSweepsRatherThanChangedFrames) {
  EXPECT_EQ(rateOfSweep(90), 50);
  EXPECT_NEAR(*rateOfSweep(60), 33.3, 0.4);
  EXPECT_NEAR(*rateOfSweep(20), 11.1, 0.2);
  EXPECT_NEAR(*rateOfSweep(7), 3.9, 0.1);
}

TEST(UpdateRate, CountsUpdatesThatTakeTurnsWithTheSpots) {
  UpdateRate rate;
  Bytes pixels(800);
  for (int frame = 0; frame < 300; ++frame) {
    if (frame % 5 == 0) ++pixels[frame / 5 % 4 * 8];
    rate.add(pixels);
  }
  EXPECT_EQ(rate.perSecond(50), 10);
}

TEST(UpdateRate, AStillPictureHasNoneOnceThatIsClear) {
  EXPECT_EQ(rateOfSweep(0, 10), std::nullopt);
  EXPECT_EQ(rateOfSweep(0), 0);
}

}  // namespace
}  // namespace sizelab::analysis
