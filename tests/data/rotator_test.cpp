#include "data/rotator.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "support/diagnostic.hpp"

namespace sizelab::data {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class Rotator : public testing::TestWithParam<Platform> {
 protected:
  /// Fails the test unless the unpacker, which packRotator runs, gives the outlines back.
  static IncludeFile packed(const Rotation& rotation) {
    const std::vector<Outline> outlines = trace(rotation);
    IncludeFile file = packRotator(outlines, {GetParam(), "shape", 0x8000});
    EXPECT_EQ(readOutlines(file.unpacked, rotation.frames, std::ssize(outlines[0])), outlines);
    return file;
  }
};

INSTANTIATE_TEST_SUITE_P(Both, Rotator, testing::Values(Platform::Atari, Platform::Spectrum));

TEST_P(Rotator, UnpacksASquareToWithinHalfAPixelOnEveryRow) {
  const IncludeFile file = packed({regularPolygon(4, 72)});
  const std::vector<Outline> outlines = readOutlines(file.unpacked, 8, 72);
  for (int frame = 0; frame < 8; ++frame) {
    const double angle = (frame + 0.5) * std::numbers::pi / 16;
    for (int row = 0; row < 72; ++row) {
      const Reach reach = outlines[frame][row].value_or(Reach{});
      for (int column = -40; column < 40; ++column) {
        const double x = column + 0.5;
        const double y = row - 35.5;
        const double distance = std::max(std::abs(x * std::cos(angle) + y * std::sin(angle)),
                                         std::abs(y * std::cos(angle) - x * std::sin(angle)));
        ASSERT_EQ(column >= -reach.left && column < reach.right, distance < 36 / std::sqrt(2))
            << column << ", " << row << " in frame " << frame;
      }
    }
  }
}

TEST_P(Rotator, StoresOneEdgeOfHalfASquaresFrames) {
  const IncludeFile file = packed({regularPolygon(4, 72)});
  EXPECT_EQ(file.dataSize, 4 * 72 / 2);
  EXPECT_LE(file.codeSize, 56);
}

TEST_P(Rotator, UsesOnlyTheSymmetriesThatTheShapeHas) {
  const std::string triangle = packed({regularPolygon(3, 60), 120}).method;
  EXPECT_THAT(triangle, HasSubstr("mirrored"));
  EXPECT_THAT(triangle, Not(HasSubstr("point")));
  const std::string slanted = packed({{{-30, -10}, {10, -10}, {30, 10}, {-10, 10}}, 180}).method;
  EXPECT_THAT(slanted, HasSubstr("point"));
  EXPECT_THAT(slanted, Not(HasSubstr("mirrored")));
}

TEST_P(Rotator, LeavesOutASymmetryThatCostsMoreThanItSaves) {
  EXPECT_THAT(packed({regularPolygon(4, 6), 90, 2}).method, Not(HasSubstr("point")));
}

TEST_P(Rotator, JumpsWhereAnEdgeIsTooFlatForADelta) {
  EXPECT_THAT(packed({regularPolygon(4, 192), 90, 32}).method, HasSubstr("jumps"));
}

TEST_P(Rotator, UnpacksAnyConvexPolygon) {
  std::mt19937 random(1);
  const auto between = [&](int least, int most) {
    return least + int(random() % (most - least + 1));
  };
  for (int trial = 0; trial < 60; ++trial) {
    Polygon polygon = regularPolygon(between(3, 9), between(4, 120));
    const double squash = trial % 3 == 0 ? 1 : between(1, 10) / 10.0;
    const int shift = trial % 2 == 0 ? 0 : between(-30, 30);
    for (Point& corner : polygon) {
      corner = {corner.x * squash + shift, corner.y};
    }
    packed({polygon, 1.0 * between(-4, 4) * 90, between(1, 12), 1.0 * between(1, 3)});
  }
}

TEST(Outlines, CanBeCutToFewerRows) {
  const std::vector<Outline> whole = trace({regularPolygon(4, 80)});
  const std::vector<Outline> cut = trace({.polygon = regularPolygon(4, 80), .rows = 70});
  EXPECT_EQ(cut[3], Outline(whole[3].begin() + 5, whole[3].end() - 5));
}

TEST(Outlines, RefuseWhatRowsCannotHold) {
  const auto refuses = [](const Rotation& rotation, const std::string& message) {
    EXPECT_THAT([&] { trace(rotation); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  refuses({{{0, 0}, {20, -20}, {0, 30}, {-20, -20}}}, "not convex");
  refuses({{{0, 0}, {1, 1}, {2, 2}}}, "no area");
  refuses({regularPolygon(4, 200)}, "the most is 96");
  refuses({regularPolygon(4, 120), 90, 8, 0.5}, "the most is 192");
}

TEST(Outlines, MustFitIntoMemory) {
  EXPECT_THROW(packRotator(trace({regularPolygon(4, 72)}), {Platform::Spectrum, "shape", 0xFC00}),
               InputError);
}

}  // namespace
}  // namespace sizelab::data
