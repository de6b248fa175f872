#include "machine/atari/video.hpp"

namespace sizelab::atari {

void Video::nextLine(Wiring wiring) {
  const bool seen = isSeen(wiring);
  if (seen) showTo(clocksPerLine, 2 * cyclesPerLine, wiring);
  antic_.nextLine(wiring.memory, seen);
  if (seen) objects_.nextLine();
  if (receivesObjects()) receiveObjects(wiring.memory);
  if (!seen) return;
  shownTo_ = unblanked.from;
  hires_ = antic_.isHires();
  if (wiring.painter != nullptr && antic_.inDisplay()) {
    wiring.painter->startRow(antic_.line() - firstShownLine, colours_);
  }
}

void Video::showTo(int clock, int cycle, Wiring wiring) {
  const Span span{shownTo_, std::min(clock, clocksPerLine)};
  if (span.empty() || !isSeen(wiring)) return;
  shownTo_ = span.to;
  if (!antic_.isUnblanked()) return;
  const int mode = priority_ >> 6;
  hires_ = hires_ && mode == 0;
  objects_.drawTo(span.to);
  const bool paints = wiring.painter != nullptr && antic_.inDisplay();
  const bool collides = detecting_ && !objects_.extent().within(unblanked).within(span).empty();
  if (!paints && !collides) return;

  const bool blank = mode == 0 && antic_.inDisplay() && !antic_.hasPlayfield();
  const auto how = blank ? Reading::Blank : static_cast<Reading>(mode == 0 ? hires_ : mode + 1);
  const auto makeSignal = [&]() -> const ClockLine& {
    if (!blank) antic_.completeSignal(span, cycle, wiring.memory);
    return antic_.signal();
  };
  const bool plain = paints && !blank && objects_.extent().empty() && span.from == unblanked.from &&
                     span.to == clocksPerLine;
  if (const auto row = plain ? antic_.undisturbedRow(wiring.memory) : std::nullopt) {
    return wiring.painter->paintIfChanged(*row, how, objects_, makeSignal);
  }
  const ClockLine& signal = makeSignal();
  if (collides) collisions_.detect(span, how, signal, objects_);
  if (paints) wiring.painter->paint(span, how, priority_, signal, objects_);
}

void Video::receiveStrayData(uint8_t data, int cycle) {
  const int player = cycle - (antic_.fetchesMissiles() ? 2 : 3);
  if (player < 0 || player >= 4 || !receivesObjects() || antic_.fetchesPlayers()) return;
  if ((ignoringDma() & 0x10 << player) == 0) objects_.setGraphics(player, data, 0);
}

void Video::receiveObjects(const Memory& memory) {
  const uint8_t ignoring = ignoringDma();
  if ((graphicsControl_ & 1) != 0) {
    const uint8_t data =
        antic_.fetchesMissiles() ? memory[antic_.objectAddress(-1)] : antic_.instruction();
    objects_.setMissileGraphics(data, ignoring, 0);
  }
  if ((graphicsControl_ & 2) == 0 || !antic_.fetchesPlayers()) return;
#pragma GCC unroll 4
  for (int player = 0; player < 4; ++player) {
    if ((ignoring & 0x10 << player) != 0) continue;
    objects_.setGraphics(player, memory[antic_.objectAddress(player)], 0);
  }
}

void Video::writeAntic(int reg, uint8_t value, int cycle, Wiring wiring) {
  if (reg == Antic::Dmactl) showTo(2 * cycle + 4, cycle, wiring);
  antic_.write(reg, value, cycle, wiring.memory);
}

/// A position acts five colour clocks after the write, and the others three.
void Video::writeObjects(int reg, uint8_t value, int cycle, Wiring wiring) {
  // Before the start of a line, no object has anything to catch up on.
  const int soon = isSeen(wiring) ? 2 * cycle + 3 : -2;
  if (reg < Sizep0) return objects_.setPosition(reg, value, soon + 2);
  if (reg < Sizem) return objects_.setSize(reg - Sizep0, value & 3, soon);
  if (reg >= Grafp0 && reg < Grafm) return objects_.setGraphics(reg - Grafp0, value, soon);
  if (reg == Sizem) return objects_.setMissileSizes(value, soon);
  objects_.setMissileGraphics(value, 0, soon);
}

void Video::writeGtia(int reg, uint8_t value, int cycle, Wiring wiring) {
  if (reg < Colpm0) return writeObjects(reg, value, cycle, wiring);
  if (reg <= Colbk) return setColour(reg - Colpm0, value, cycle, wiring.painter);
  switch (reg) {
    case Prior:
      if (value != priority_)
        showTo(2 * cycle + ((value ^ priority_) >= 0x40 ? 4 : 2), cycle, wiring);
      priority_ = value;
      return;
    case Vdelay: verticalDelay_ = value; return;
    case Gractl: graphicsControl_ = value; return;
    case Hitclr: catchUp(cycle, wiring); return collisions_.clear();
    default: return;
  }
}

}  // namespace sizelab::atari
