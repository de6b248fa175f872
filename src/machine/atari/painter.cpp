#include "machine/atari/painter.hpp"

namespace sizelab::atari {
namespace {

constexpr int firstPlayfieldColour = 4;

/// PRIOR's bits, as conditions.
struct Priority {
  Lanes first, second, third, fourth, fifthPlayer, multicolour;

  explicit Priority(uint8_t bits)
      : first(hasBits(everyLane(bits), 0x01)),
        second(hasBits(everyLane(bits), 0x02)),
        third(hasBits(everyLane(bits), 0x04)),
        fourth(hasBits(everyLane(bits), 0x08)),
        fifthPlayer(hasBits(everyLane(bits), 0x10)),
        multicolour(hasBits(everyLane(bits), 0x20)) {}
};

/// A missile counts as its player, or as PF3 when the four make a fifth player.
void addObjects(Layers& layers, Lanes objects, const Priority& priority) {
  const auto missiles = std::bit_cast<Lanes>(std::bit_cast<LanePairs>(objects) >> 4) & 0x0F;
  const Lanes players = objects | (missiles & ~priority.fifthPlayer);
  layers.playfields[3] |= (missiles > 0) & priority.fifthPlayer;
#pragma GCC unroll 4
  for (int index = 0; index < 4; ++index) {
    layers.players[index] |= hasBits(players, 1 << index);
  }
}

/// GTIA's priority gates: which colour registers get through. Several are ORed; none is black.
std::array<Lanes, Colours().size()> selectColours(const Layers& layers, const Priority& priority) {
  const auto& [p0, p1, p2, p3] = layers.players;
  const auto& [pf0, pf1, pf2, pf3] = layers.playfields;
  const Lanes p01 = p0 | p1;
  const Lanes p23 = p2 | p3;
  const Lanes pf01 = pf0 | pf1;
  const Lanes pf23 = pf2 | pf3;
  const Lanes hideP01 = (pf01 & (priority.third | priority.fourth)) | (pf23 & priority.third);
  const Lanes hideP23 =
      p01 | (pf23 & (priority.second | priority.third)) | (pf01 & ~priority.first);
  const Lanes hidePF23 = (p23 & (priority.first | priority.fourth)) | (p01 & ~priority.third);
  const Lanes shownPF3 = pf3 & ~hidePF23;
  const Lanes hidePF01 =
      (p23 & priority.first) | (p01 & (priority.first | priority.second)) | shownPF3;
  return {p0 & ~hideP01,
          p1 & ~(hideP01 | (p0 & ~priority.multicolour)),
          p2 & ~hideP23,
          p3 & ~(hideP23 | (p2 & ~priority.multicolour)),
          pf0 & ~hidePF01,
          pf1 & ~hidePF01,
          pf2 & ~(hidePF23 | shownPF3),
          shownPF3,
          ~(p01 | p23 | pf01 | pf23)};
}

/// Without objects, at most one layer is on.
std::array<Lanes, Colours().size()> selectOnlyColour(const Layers& layers) {
  const auto& [p0, p1, p2, p3] = layers.players;
  const auto& [pf0, pf1, pf2, pf3] = layers.playfields;
  return {p0, p1, p2, p3, pf0, pf1, pf2, pf3, layers.background};
}

/// Modes 9 and 11 go round the colour registers, wherever no player is.
template <Reading How>
Lanes withNibbles(Lanes colours, Lanes nibbles, const Layers& layers) {
  const auto& [p0, p1, p2, p3] = layers.players;
  const Lanes open = ~(p0 | p1 | p2 | p3);
  if constexpr (How == Reading::Brightnesses) return colours | (nibbles & open);
  const auto hues = std::bit_cast<Lanes>(std::bit_cast<LanePairs>(nibbles) << 4);
  return (colours | (hues & open)) & ~((nibbles == 0) & open & 0x0F);
}

}  // namespace

template <Reading How, bool WithObjects>
[[gnu::flatten]] void Painter::paintSpan(Span span, uint8_t priorityBits, const ClockLine& signal,
                                         const ClockLine& objects) {
  const Priority priority(priorityBits);
  uint8_t* out = &pixels_[row_ * pictureWidth + 2 * (span.from - pictured.from)];
  for (int clock = span.from; clock < span.to; clock += laneCount, out += 2 * laneCount) {
    const auto mix = [&](const Layers& layers, const auto& selected) {
      Lanes colours{};
#pragma GCC unroll 9
      for (size_t index = 0; index < selected.size(); ++index) {
        colours |= selected[index] & loadLanes(&colours_[index][clock]);
      }
      constexpr bool hasNibbles = How == Reading::Brightnesses || How == Reading::Hues;
      return hasNibbles ? withNibbles<How>(colours, nibblesAt(signal, clock), layers) : colours;
    };
    Layers layers = layersAt<How>(signal, clock);
    const Lanes present = loadLanes(&objects[clock]);
    Lanes left;
    if (WithObjects && isAnySet(present)) {
      addObjects(layers, present, priority);
      left = mix(layers, selectColours(layers, priority));
    } else {
      left = mix(layers, selectOnlyColour(layers));
    }
    Lanes right = left;
    if constexpr (How == Reading::Hires) {
      // A set pixel takes PF1's brightness, whatever lies there.
      const Lanes change = (left ^ loadLanes(&colours_[firstPlayfieldColour + 1][clock])) & 0x0F;
      const Lanes codes = loadLanes(&signal[clock]);
      left ^= change & hasBits(codes, 2);
      right ^= change & hasBits(codes, 1);
    }
    storeLanes(out, __builtin_shufflevector(left, right, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                            6, 22, 7, 23));
    storeLanes(out + laneCount, __builtin_shufflevector(left, right, 8, 24, 9, 25, 10, 26, 11, 27,
                                                        12, 28, 13, 29, 14, 30, 15, 31));
  }
}

void Painter::paint(Span span, Reading how, uint8_t priority, const ClockLine& signal,
                    const Objects& objects) {
  span = span.within(pictured);
  if (span.empty()) return;
  recipes_[row_].valid = false;
  // The last lanes run over into the next row, which may not be painted again.
  uint8_t* nextRow = &pixels_[(row_ + 1) * pictureWidth];
  const std::array kept{loadLanes(nextRow), loadLanes(nextRow + laneCount)};
  withReading(how, [&]<Reading How>() {
    if (objects.extent().empty())
      return paintSpan<How, false>(span, priority, signal, objects.line());
    paintSpan<How, true>(span, priority, signal, objects.line());
  });
  storeLanes(nextRow, kept[0]);
  storeLanes(nextRow + laneCount, kept[1]);
}

}  // namespace sizelab::atari
