#include "show.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sizelab::test {
namespace {

constexpr int middle = 127;

/// Players cannot draw less than four pixels.
Stretch drawable(double left, double right) {
  const Stretch stretch{middle + static_cast<int>(std::lround(left)),
                        middle + static_cast<int>(std::lround(right))};
  return stretch.to - stretch.from < 4 ? Stretch{} : stretch;
}

}  // namespace

Show::Show(Program program)
    : loaded_(launch::load(std::move(program))), started_(launch::start(loaded_)) {
  // The loader's own screen is on display at first.
  for (; darkFrames_ < 10; ++darkFrames_) {
    advance(false);
  }
  for (advance(true); std::ranges::max(moment_.pixels) == 0 && darkFrames_ < 1000; advance(true)) {
    ++darkFrames_;
  }
}

const Moment& Show::at(int frame) {
  while (frame_ < frame) {
    advance(++frame_ == frame);
  }
  return moment_;
}

void Show::advance(bool isSeen) {
  const Frame frame = started_.machine->runFrame({.picture = isSeen, .sound = false});
  moment_ = {{frame.pixels.begin(), frame.pixels.end()},
             {frame.soundRegisters.begin(), frame.soundRegisters.end()}};
}

int floorModel(int clock, int line, int step) {
  const int x = clock - 48;
  const int z = line / 2 - 12 - 48;
  if (x < 0 || x >= 160 || z <= 0 || z >= 48) return 0;
  return (x < 80 ? 79 - x : x - 80) / z & (127 / z + step) & 3;
}

Shape squareModel(int frame) {
  const double halfSide = 74 / std::sqrt(8);
  const double cosine = std::cos((frame + 0.5) * std::numbers::pi / 16);
  const double sine = std::sin((frame + 0.5) * std::numbers::pi / 16);
  Shape shape;
  for (int row = 0; row < 72; ++row) {
    const double y = row - 35.5;
    shape.push_back(
        drawable(std::max((-halfSide - y * sine) / cosine, (y * cosine - halfSide) / sine),
                 std::min((halfSide - y * sine) / cosine, (y * cosine + halfSide) / sine)));
  }
  return shape;
}

Shape sunModel(int rows) {
  Shape shape;
  for (int row = 0; row < rows; ++row) {
    const double reach = std::sqrt(26 * 26 - std::pow(25.5 - row, 2));
    const bool isGap = row >= 12 && row % 5 <= (row > 20 ? 1 : 0);
    shape.push_back(isGap ? Stretch{} : drawable(-reach, reach));
  }
  return shape;
}

bool isWorld(const Moment& moment, int step, const Shape& shape, int top) {
  constexpr int shapeLayer = 4;
  int linesThatStandOut = 0;
  for (int line = 0; line < 240; ++line) {
    const int row = line >= top ? (line - top) / 2 : -1;
    const Stretch stretch = row >= 0 && row < std::ssize(shape) ? shape[row] : Stretch{};
    std::array<int, shapeLayer + 1> colours{-1, -1, -1, -1, -1};
    for (int clock = 44; clock < 212; ++clock) {
      const bool isCovered = clock >= stretch.from && clock < stretch.to;
      int& colour = colours[isCovered ? shapeLayer : floorModel(clock, line, step)];
      if (colour < 0) colour = moment.colourAt(clock, line);
      if (colour != moment.colourAt(clock, line)) return false;
    }
    linesThatStandOut += colours[shapeLayer] >= 0 && colours[shapeLayer] != colours[0] ? 1 : 0;
  }
  return linesThatStandOut >= std::ssize(shape);
}

}  // namespace sizelab::test
