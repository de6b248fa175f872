#pragma once

#include "machine/machine.hpp"

namespace sizelab::atari {

/// Cycles of a line are numbered so that the processor comes back from WSYNC on 105.
inline constexpr int cyclesPerLine = 114;
inline constexpr int firstShownLine = 8;
inline constexpr int verticalBlankLine = 248;

/// Horizontal positions are in colour clocks, as in HPOSP0. A cycle is two of them.
inline constexpr int clocksPerLine = 2 * cyclesPerLine;

/// A stretch of a line, without its end.
struct Span {
  int from = 0;
  int to = 0;

  constexpr bool empty() const { return from >= to; }
  constexpr Span within(Span other) const {
    return {from > other.from ? from : other.from, to < other.to ? to : other.to};
  }
};

/// What lies outside horizontal blank.
inline constexpr Span unblanked{0x22, 0xDE};
/// What a television shows of that.
inline constexpr Span pictured{0x2C, 0xD4};

inline constexpr int pictureWidth = 2 * (pictured.to - pictured.from);
inline constexpr int pictureHeight = verticalBlankLine - firstShownLine;

constexpr int linesPerFrame(Model model) { return model == Model::AtariPal ? 312 : 262; }

/// A palette index is GTIA's colour byte.
MachineSpecs specsOf(Model model, bool stereo);

}  // namespace sizelab::atari
