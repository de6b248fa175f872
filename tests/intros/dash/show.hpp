#pragma once

#include <optional>
#include <vector>

#include "launch/launch.hpp"

/// Dash as its audience gets it: pictures and sound registers.
namespace sizelab::test {

inline constexpr int framesPerScene = 256;

struct Moment {
  Bytes pixels;
  Bytes sound;

  /// By colour clock, as in HPOSP0, and scanline of the picture.
  uint8_t colourAt(int clock, int line) const { return pixels[line * 336 + 2 * (clock - 44)]; }
  bool operator==(const Moment&) const = default;
};

/// An intro, from its first lit frame on.
class Show {
 public:
  explicit Show(Program program);

  /// Frames can only be asked for in rising order.
  const Moment& at(int frame);

  int darkFrames() const { return darkFrames_; }
  std::span<const Colour> palette() const { return started_.machine->specs().palette; }
  Diagnostics findings() const { return launch::review(loaded_, started_); }

 private:
  void advance(bool isSeen);

  launch::Loaded loaded_;
  launch::Started started_;
  Moment moment_;
  int darkFrames_ = 0;
  int frame_ = 0;
};

/// The colour clocks that a shape covers in one row, without the last.
struct Stretch {
  int from = 0;
  int to = 0;
};

using Shape = std::vector<Stretch>;

/// The floor's colour number at a colour clock and a scanline of the picture.
int floorModel(int clock, int line, int step);
Shape squareModel(int frame);
Shape sunModel(int rows);

/// Whether the picture is this step of the floor with the shape in front, from this scanline down.
/// On each scanline, the shape and each of the floor's colour numbers must have one colour all the
/// way across, so a late write to any register shows.
bool isWorld(const Moment& moment, int step, const Shape& shape, int top);

}  // namespace sizelab::test
