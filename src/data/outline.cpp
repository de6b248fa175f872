#include "data/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "data/rounding.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::data {
namespace {

using std::numbers::pi;

Point turned(Point point, double angle) {
  return {point.x * std::cos(angle) - point.y * std::sin(angle),
          point.x * std::sin(angle) + point.y * std::cos(angle)};
}

/// Every corner must lie on the same side of every edge.
void checkConvex(const Polygon& polygon) {
  bool anyLeft = false;
  bool anyRight = false;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Point from = polygon[index];
    const Point to = polygon[(index + 1) % polygon.size()];
    for (const Point corner : polygon) {
      const double side =
          settled((to.x - from.x) * (corner.y - from.y) - (to.y - from.y) * (corner.x - from.x));
      anyLeft |= side < 0;
      anyRight |= side > 0;
    }
  }
  if (anyLeft && anyRight) {
    throw InputError("the polygon is not convex", {}, "list its corners in order around it");
  }
  if (!anyLeft && !anyRight) throw InputError("the polygon has no area");
}

std::optional<Reach> reachAt(const Polygon& polygon, double y) {
  std::vector<double> crossings;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Point from = polygon[index];
    const Point to = polygon[(index + 1) % polygon.size()];
    if (settled(to.y - from.y) != 0 && settled(from.y - y) * settled(to.y - y) <= 0) {
      crossings.push_back(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
    }
  }
  if (crossings.empty()) return std::nullopt;
  const auto [left, right] = std::ranges::minmax(crossings);
  const Reach reach{nearestInteger(-left), nearestInteger(right)};
  return reach.left + reach.right > 0 ? std::optional(reach) : std::nullopt;
}

}  // namespace

Polygon regularPolygon(int sides, int diameter) {
  Polygon polygon;
  for (int corner = 0; corner < sides; ++corner) {
    polygon.push_back(turned({0, diameter / 2.0}, (2 * corner + 1) * pi / sides));
  }
  return polygon;
}

std::vector<Outline> trace(const Rotation& rotation) {
  checkConvex(rotation.polygon);
  const double step = rotation.degrees * pi / 180 / rotation.frames;
  std::vector<Polygon> positions(rotation.frames);
  double radius = 0;
  double height = 0;
  for (int frame = 0; frame < rotation.frames; ++frame) {
    for (const Point corner : rotation.polygon) {
      positions[frame].push_back(turned(corner, (frame + 0.5) * step));
      radius = std::max(radius, settled(std::hypot(corner.x, corner.y)));
      height = std::max(height, std::abs(positions[frame].back().y));
    }
  }
  if (radius > longestReach) {
    throw InputError(fmt::format("a corner is {:.1f} pixels from the centre, and the most is {}",
                                 radius, longestReach));
  }
  const int rows =
      rotation.rows.value_or(2 * std::max(1, nearestInteger(height / rotation.rowHeight)));
  if (rows > mostRows) {
    throw InputError(fmt::format("the shape takes {} rows, and the most is {}", rows, mostRows), {},
                     "make it smaller, or the rows taller with --scanlines");
  }

  std::vector<Outline> outlines(rotation.frames);
  for (int frame = 0; frame < rotation.frames; ++frame) {
    for (int row = 0; row < rows; ++row) {
      const double middle = (row + 0.5 - rows / 2.0) * rotation.rowHeight;
      outlines[frame].push_back(reachAt(positions[frame], middle));
    }
  }
  return outlines;
}

}  // namespace sizelab::data
