#include "machine/atari/objects.hpp"

#include <algorithm>

#include "machine/atari/lanes.hpp"

namespace sizelab::atari {
namespace {

constexpr std::array clocksPerBit{1, 2, 1, 4};

/// By size: the bit of the graphics that shows on each colour clock.
constexpr auto shownBits = [] {
  std::array<std::array<uint8_t, 2 * laneCount>, 4> bits{};
  for (size_t size = 0; size < bits.size(); ++size) {
    for (int clock = 0; clock < 8 * clocksPerBit[size]; ++clock) {
      bits[size][clock] = 0x80 >> (clock / clocksPerBit[size]);
    }
  }
  return bits;
}();

constexpr int widthOf(int index, uint8_t size) {
  return (index < Objects::firstMissile ? 8 : 2) * clocksPerBit[size];
}

}  // namespace

void Objects::setMissileSizes(uint8_t sizes, int at) {
  for (int missile = 0; missile < 4; ++missile) {
    setSize(firstMissile + missile, sizes >> 2 * missile & 3, at);
  }
}

void Objects::setMissileGraphics(uint8_t graphics, uint8_t ignoring, int at) {
#pragma GCC unroll 4
  for (int missile = 0; missile < 4; ++missile) {
    if ((ignoring >> missile & 1) != 0) continue;
    setGraphics(firstMissile + missile, graphics >> 2 * missile << 6, at);
  }
}

void Objects::drawAndSet(int index, uint8_t Object::*field, uint8_t value, int at) {
  if (objects_[index].*field == value) return;
  draw(index, at);
  objects_[index].*field = value;
}

void Objects::nextLine() {
  drawnTo_ = {};
  if (extent_.empty()) return;
  clearLine(line_);
  extent_ = {clocksPerLine, 0};
}

void Objects::drawActive(int end) {
  for (unsigned rest = active_; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    draw(index, end);
    if ((objects_[index].graphics | objects_[index].shifter) == 0) active_ &= ~(1 << index);
  }
}

void Objects::draw(int index, int end) {
  Object object = objects_[index];
  end = std::min(end, clocksPerLine);
  int clock = drawnTo_[index];
  drawnTo_[index] = std::max(clock, end);
  while (clock < end) {
    const bool comes = object.position >= clock && object.position < end;
    if (object.shifter == 0) {
      if (object.graphics == 0 || !comes) break;
      clock = object.position;
      if (clock + widthOf(index, object.size) <= end) {
        stamp(index);
        break;
      }
    }
    if (clock == object.position) {
      // The new image joins what is left of the old, which moves on if it was about to.
      object.shifter = object.shifter << (object.phase != 0) | object.graphics;
      object.phase = 0;
    }
    const int start = clock;
    for (const int stop = comes && object.position > clock ? object.position : end;
         clock < stop && object.shifter != 0; ++clock) {
      line_[clock] |= object.shifter >> 7 << index;
      object.phase = (object.phase + 1) & object.size;
      object.shifter <<= static_cast<int>(object.phase == 0);
    }
    cover({start, clock});
    if (clock == start) break;
  }
  objects_[index].shifter = object.shifter;
  objects_[index].phase = object.phase;
}

/// The whole image at once.
void Objects::stamp(int index) {
  const Object& object = objects_[index];
  const int width = widthOf(index, object.size);
  for (int offset = 0; offset < width; offset += laneCount) {
    const Lanes clear =
        (loadLanes(&shownBits[object.size][offset]) & everyLane(object.graphics)) == 0;
    uint8_t* place = &line_[object.position + offset];
    storeLanes(place, loadLanes(place) | (~clear & everyLane(1 << index)));
  }
  cover({object.position, object.position + width});
}

void Objects::cover(Span span) {
  extent_ = {std::min(extent_.from, span.from), std::max(extent_.to, span.to)};
}

}  // namespace sizelab::atari
