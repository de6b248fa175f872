#pragma once

#include "machine/atari/antic.hpp"
#include "machine/atari/collisions.hpp"
#include "machine/atari/painter.hpp"

namespace sizelab::atari {

/// GTIA's picture side, and the ANTIC that feeds it. The beam catches up only for what needs it: a
/// change of PRIOR or of the playfield's width, a look at the collisions, or the end of the line.
class Video {
 public:
  // clang-format off
  enum Register : uint8_t {
    Hposp0, Sizep0 = 0x08, Sizem = 0x0C, Grafp0, Grafm = 0x11, Colpm0, Colbk = 0x1A,
    Prior, Vdelay, Gractl, Hitclr, Consol,
  };
  // clang-format on

  /// What the chips work on. Without a painter there is no picture.
  struct Wiring {
    Memory& memory;
    Painter* painter;
  };

  explicit Video(int lineCount) : antic_(lineCount) {}

  Antic& antic() { return antic_; }
  const Antic& antic() const { return antic_; }

  void nextLine(Wiring wiring);

  void writeAntic(int reg, uint8_t value, int cycle, Wiring wiring);
  void writeGtia(int reg, uint8_t value, int cycle, Wiring wiring);

  /// Brings the collisions up to date.
  void catchUp(int cycle, Wiring wiring) { showTo(2 * cycle + 2, cycle, wiring); }
  const Collisions& collisions() const { return collisions_; }

  /// The commonest write by far, which needs no catching up.
  void setColour(int index, uint8_t value, int cycle, Painter* painter) {
    const uint8_t colour = value & 0xFE;
    if (colours_[index] == colour) return;
    colours_[index] = colour;
    if (painter == nullptr) return;
    painter->setColour(index, colour, antic_.inDisplay() ? 2 * cycle + 1 : clocksPerLine);
  }

 private:
  void showTo(int clock, int cycle, Wiring wiring);
  void receiveObjects(const Memory& memory);

  Antic antic_;
  Colours colours_{};
  uint8_t priority_ = 0;
  uint8_t verticalDelay_ = 0;
  uint8_t graphicsControl_ = 0;
  /// Set only in horizontal blank, and cleared by any of PRIOR's modes.
  bool hires_ = false;
  int shownTo_ = 0;
  Objects objects_;
  Collisions collisions_;
};

}  // namespace sizelab::atari
