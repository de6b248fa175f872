#include "machine/atari/video.hpp"

namespace sizelab::atari {
namespace {

constexpr uint8_t missileGraphics(uint8_t all, int missile) { return all >> 2 * missile << 6; }

}  // namespace

void Video::nextLine(Wiring wiring) {
  showTo(clocksPerLine, 2 * cyclesPerLine, wiring);
  objects_.nextLine();
  antic_.nextLine(wiring.memory);
  shownTo_ = unblanked.from;
  hires_ = antic_.isHires();
  if (graphicsControl_ != 0 && antic_.fetchesMissiles()) receiveObjects(wiring.memory);
  if (wiring.painter != nullptr && antic_.inDisplay()) {
    wiring.painter->startRow(antic_.line() - firstShownLine, colours_);
  }
}

void Video::showTo(int clock, int cycle, Wiring wiring) {
  const Span span{shownTo_, std::min(clock, clocksPerLine)};
  if (span.empty()) return;
  shownTo_ = span.to;
  if (!antic_.isUnblanked()) return;
  const int mode = priority_ >> 6;
  hires_ = hires_ && mode == 0;
  objects_.drawTo(span.to);
  const bool paints = wiring.painter != nullptr && antic_.inDisplay();
  const bool collides = !objects_.extent().within(unblanked).within(span).empty();
  if (!paints && !collides) return;

  const auto how = static_cast<Reading>(mode == 0 ? hires_ : mode + 1);
  const ClockLine& signal = antic_.signal(span, cycle, wiring.memory);
  if (collides) collisions_.detect(span, how, signal, objects_);
  if (paints) wiring.painter->paint(span, how, priority_, signal, objects_);
}

/// An object with its VDELAY bit set ignores the even lines' DMA.
void Video::receiveObjects(const Memory& memory) {
  const uint8_t ignoring = antic_.line() % 2 == 0 ? verticalDelay_ : 0;
  const bool missiles = (graphicsControl_ & 1) != 0;
  const bool players = (graphicsControl_ & 2) != 0 && antic_.fetchesPlayers();
  for (int index = 0; index < 4; ++index) {
    if (missiles && (ignoring & 0x01 << index) == 0) {
      const uint8_t graphics = missileGraphics(memory[antic_.objectAddress(-1)], index);
      objects_.setGraphics(Objects::firstMissile + index, graphics, 0);
    }
    if (players && (ignoring & 0x10 << index) == 0) {
      objects_.setGraphics(index, memory[antic_.objectAddress(index)], 0);
    }
  }
}

void Video::writeAntic(int reg, uint8_t value, int cycle, Wiring wiring) {
  if (reg == Antic::Dmactl) showTo(2 * cycle + 4, cycle, wiring);
  antic_.write(reg, value, cycle, wiring.memory);
}

/// Each kind of register acts some colour clocks after the write.
void Video::writeGtia(int reg, uint8_t value, int cycle, Wiring wiring) {
  const int clock = 2 * cycle;
  if (reg < Sizep0) return objects_.setPosition(reg, value, clock + 5);
  if (reg < Sizem) return objects_.setSize(reg - Sizep0, value & 3, clock + 3);
  if (reg >= Grafp0 && reg < Grafm) return objects_.setGraphics(reg - Grafp0, value, clock + 3);
  if (reg >= Colpm0 && reg <= Colbk) return setColour(reg - Colpm0, value, cycle, wiring.painter);
  switch (reg) {
    case Sizem:
      for (const int missile : {0, 1, 2, 3}) {
        objects_.setSize(Objects::firstMissile + missile, value >> 2 * missile & 3, clock + 3);
      }
      return;
    case Grafm:
      for (const int missile : {0, 1, 2, 3}) {
        objects_.setGraphics(Objects::firstMissile + missile, missileGraphics(value, missile),
                             clock + 3);
      }
      return;
    case Prior:
      if (value != priority_) showTo(clock + ((value ^ priority_) >= 0x40 ? 4 : 2), cycle, wiring);
      priority_ = value;
      return;
    case Vdelay: verticalDelay_ = value; return;
    case Gractl: graphicsControl_ = value; return;
    case Hitclr: catchUp(cycle, wiring); return collisions_.clear();
    default: return;
  }
}

}  // namespace sizelab::atari
