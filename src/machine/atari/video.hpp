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

  /// A bit each for the positions, sizes and colours, which matter only while the line is seen.
  static constexpr uint32_t cosmeticRegisters = ((1 << Grafp0) - 1) | 0x1FF << Colpm0;

  /// What the chips work on. Without a painter there is no picture.
  struct Wiring {
    Memory& memory;
    Painter* painter;
  };

  explicit Video(int lineCount) : antic_(lineCount) {}

  Antic& antic() { return antic_; }
  const Antic& antic() const { return antic_; }

  void nextLine(Wiring wiring);

  bool isSeen(Wiring wiring) const { return wiring.painter != nullptr || detecting_; }

  /// How many of the next lines leave nothing to do here but `Antic::nextSteadyLine`.
  int quietLines(Wiring wiring) const {
    const bool busy = (isSeen(wiring) && antic_.isUnblanked()) || receivesObjects();
    return busy ? 0 : antic_.steadyLines();
  }

  bool receivesObjects() const {
    return graphicsControl_ != 0 && (antic_.fetchesMissiles() || antic_.fetchesInstruction());
  }

  /// GTIA takes the first cycle on which ANTIC holds the processor for the missiles' DMA, and
  /// expects the players' to follow, whether or not ANTIC fetches them.
  bool mistakesBusForPlayers(Wiring wiring) const {
    return (graphicsControl_ & 2) != 0 && isSeen(wiring) && antic_.inDisplay() &&
           !antic_.fetchesPlayers() && antic_.mayHoldProcessorEarly();
  }
  void receiveStrayData(uint8_t data, int cycle);

  /// Until then the collision registers stay clear.
  void startDetectingCollisions() { detecting_ = true; }
  bool detectsCollisions() const { return detecting_; }

  void writeAntic(int reg, uint8_t value, int cycle, Wiring wiring);
  void writeGtia(int reg, uint8_t value, int cycle, Wiring wiring);

  /// A position, size or graphics register.
  void writeObjects(int reg, uint8_t value, int cycle, Wiring wiring);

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
  /// An object with its VDELAY bit set ignores the even lines' DMA.
  uint8_t ignoringDma() const { return antic_.line() % 2 == 0 ? verticalDelay_ : 0; }
  [[gnu::noinline]] void showTo(int clock, int cycle, Wiring wiring);
  [[gnu::noinline]] void receiveObjects(const Memory& memory);

  Antic antic_;
  Colours colours_{};
  uint8_t priority_ = 0;
  uint8_t verticalDelay_ = 0;
  uint8_t graphicsControl_ = 0;
  /// Set only in horizontal blank, and cleared by any of PRIOR's modes.
  bool hires_ = false;
  bool detecting_ = false;
  int shownTo_ = 0;
  Objects objects_;
  Collisions collisions_;
};

}  // namespace sizelab::atari
