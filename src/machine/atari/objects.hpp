#pragma once

#include <algorithm>

#include "machine/atari/signal.hpp"

namespace sizelab::atari {

/// The four players, then the four missiles. Each is drawn only when one of its registers is about
/// to change or the line is needed.
class Objects {
 public:
  static constexpr int count = 8;
  static constexpr int firstMissile = 4;

  /// These take effect at a colour clock.
  void setPosition(int index, uint8_t position, int at) {
    set(index, &Object::position, position, at);
  }
  void setSize(int index, uint8_t size, int at) { set(index, &Object::size, size, at); }
  void setGraphics(int index, uint8_t graphics, int at) {
    set(index, &Object::graphics, graphics, at);
  }

  /// These take two bits for each missile. One whose bit is set in `ignoring` stays as it is.
  [[gnu::noinline]] void setMissileSizes(uint8_t sizes, int at);
  [[gnu::noinline]] void setMissileGraphics(uint8_t graphics, uint8_t ignoring, int at);

  void drawTo(int end) {
    if (active_ != 0) drawActive(end);
  }

  void nextLine();

  /// A bit for each object that is present.
  const ClockLine& line() const { return line_; }
  /// Nothing has been drawn outside it.
  Span extent() const { return extent_; }

 private:
  struct Object {
    uint8_t position = 0;
    uint8_t size = 0;
    uint8_t graphics = 0;
    uint8_t shifter = 0;
    uint8_t phase = 0;  ///< Colour clocks since the shifter last moved.
  };

  void set(int index, uint8_t Object::*field, uint8_t value, int at) {
    if (at > drawnTo_[index] && (active_ >> index & 1) != 0)
      return drawAndSet(index, field, value, at);
    drawnTo_[index] = std::max<int>(drawnTo_[index], std::min(at, clocksPerLine));
    objects_[index].*field = value;
    active_ |= (objects_[index].graphics != 0) << index;
  }

  [[gnu::noinline]] void drawAndSet(int index, uint8_t Object::*field, uint8_t value, int at);
  void drawActive(int end);
  void draw(int index, int end);
  void shiftOut(int index, Span span);
  void cover(Span span);

  std::array<Object, count> objects_{};
  std::array<uint8_t, count> drawnTo_{};
  /// Those that may have something to show.
  uint8_t active_ = 0;
  Span extent_{clocksPerLine, 0};
  ClockLine line_{};
};

}  // namespace sizelab::atari
