#include "machine/atari/objects.hpp"

#include <algorithm>

#include "machine/atari/lanes.hpp"

namespace sizelab::atari {
namespace {

/// By size, as a power of two.
constexpr std::array clocksPerBit{0, 1, 0, 2};

/// By size: the bit of the shifter that shows on each colour clock, if it has just moved.
constexpr auto shownBits = [] {
  std::array<std::array<uint8_t, 3 * laneCount>, 4> bits{};
  for (size_t size = 0; size < bits.size(); ++size) {
    for (int clock = 0; clock < 8 << clocksPerBit[size]; ++clock) {
      bits[size][clock] = 0x80 >> (clock >> clocksPerBit[size]);
    }
  }
  return bits;
}();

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

[[gnu::flatten]] void Objects::draw(int index, int end) {
  Object& object = objects_[index];
  const Span span{drawnTo_[index], std::min(end, clocksPerLine)};
  if (span.empty()) return;
  drawnTo_[index] = span.to;
  const bool triggers = object.position >= span.from && object.position < span.to;
  if (object.shifter != 0) shiftOut(index, {span.from, triggers ? object.position : span.to});
  if (!triggers) return;
  // The new image joins what is left of the old, which moves on if it was about to.
  object.shifter = object.shifter << (object.phase != 0) | object.graphics;
  object.phase = 0;
  shiftOut(index, {object.position, span.to});
}

void Objects::shiftOut(int index, Span span) {
  Object& object = objects_[index];
  const int scale = clocksPerBit[object.size];
  // A change of size can leave a phase that the new size never reaches, and one even sticks.
  for (; object.phase >> scale != 0 && !span.empty(); ++span.from) {
    line_[span.from] |= object.shifter >> 7 << index;
    cover({span.from, span.from + 1});
    object.phase = (object.phase + 1) & object.size;
    object.shifter <<= static_cast<int>(object.phase == 0);
  }
  const int length = std::min(span.to - span.from, (8 << scale) - object.phase);
  if (length <= 0 || object.shifter == 0) return;

  const Lanes shifter = everyLane(object.shifter);
  const uint8_t* bits = &shownBits[object.size][object.phase];
  const int elapsed = object.phase + length;
  object.shifter <<= elapsed >> scale;
  object.phase = elapsed % (1 << scale);
  cover({span.from, span.from + length});
  for (int offset = 0; offset < length; offset += laneCount) {
    const Lanes lit = ((loadLanes(bits + offset) & shifter) != 0) & firstLanes(length - offset);
    uint8_t* place = &line_[span.from + offset];
    storeLanes(place, loadLanes(place) | (lit & everyLane(1 << index)));
  }
}

void Objects::cover(Span span) {
  extent_ = {std::min(extent_.from, span.from), std::max(extent_.to, span.to)};
}

}  // namespace sizelab::atari
