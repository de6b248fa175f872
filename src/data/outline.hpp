#pragma once

#include <optional>
#include <vector>

namespace sizelab::data {

/// In pixels from the centre of rotation, rightwards and downwards.
struct Point {
  double x = 0;
  double y = 0;
};

using Polygon = std::vector<Point>;

inline constexpr int mostRows = 192;
inline constexpr int longestReach = 96;

/// Standing on a side, with its corners on a circle of this diameter.
Polygon regularPolygon(int sides, int diameter);

struct Rotation {
  Polygon polygon;
  double degrees = 90;  ///< Clockwise, over all the frames.
  int frames = 8;
  double rowHeight = 1;     ///< In pixels.
  std::optional<int> rows;  ///< An even number, to cut the shape's tips off or to add empty rows.
};

/// How many pixels of a row lie each side of the centre. One is negative if all lie on the other.
struct Reach {
  int left = 0;
  int right = 0;

  bool operator==(const Reach&) const = default;
};

/// One frame, from the top row down. Rows that miss the shape are empty.
using Outline = std::vector<std::optional<Reach>>;

/// The outlines, all with the same even number of rows. Frame k is turned by k + 1/2 steps: that
/// makes each the mirror image of another, and spares a square its level edge, a jump too long for
/// a delta. Throws InputError if the polygon is not convex or is too large.
std::vector<Outline> trace(const Rotation& rotation);

}  // namespace sizelab::data
