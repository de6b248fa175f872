#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "program/target.hpp"

namespace sizelab::spectrum {

inline constexpr int paperLines = 192;
inline constexpr int paperColumns = 32;
inline constexpr int cyclesPerColumn = 4;

/// Times count in processor cycles from the start of the frame's interrupt.
struct Timing {
  int clockHertz;
  int32_t cyclesPerLine;
  int32_t lines;
  int32_t firstPixel;  ///< When the beam reaches the paper's top left corner.
  int32_t interruptLength;
  int32_t borderStep;  ///< How often the border's colour is latched.
  int32_t firstDelay;  ///< The first cycle at which the video circuit holds the processor up.
  std::array<uint8_t, 8> delays;
  uint8_t contendedBanks;  ///< A bit for each.
  /// Sinclair's ULA also holds up internal and port cycles, and leaves its fetches on the bus.
  bool hasUla;

  constexpr int32_t cyclesPerFrame() const { return cyclesPerLine * lines; }
};

const Timing& timingOf(Model model);

/// How long an access to contended memory waits, for each cycle of a frame and a little beyond.
std::span<const uint8_t> contentionOf(Model model);

}  // namespace sizelab::spectrum
