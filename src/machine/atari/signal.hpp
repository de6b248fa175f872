#pragma once

#include "machine/atari/standard.hpp"
#include "support/bytes.hpp"

namespace sizelab::atari {

/// A byte for each colour clock, with room for what is written or read past the end.
using ClockLine = std::array<uint8_t, 272>;

/// What ANTIC sends to GTIA for a colour clock: 0 is the background, and 4 to 7 are PF0 to PF3 or,
/// on a hi-res line, the four pairs of pixels.
inline constexpr uint8_t firstPlayfieldCode = 4;

/// All that decides the codes of a line that nothing disturbs.
struct RowSource {
  const uint8_t* bytes = nullptr;  ///< 48 of them.
  uint64_t settings = 0;           ///< 48 bits.
};

/// What turns the bytes of a row into codes.
struct RowStyle {
  int mode = 0;
  int row = 0;
  uint8_t characterControl = 0;
  const uint8_t* memory = nullptr;
  uint8_t characterBase = 0;
};

/// Writes the codes for a run of character names or bitmap bytes.
void encodeRow(const RowStyle& style, ByteView bytes, uint8_t* codes);

}  // namespace sizelab::atari
