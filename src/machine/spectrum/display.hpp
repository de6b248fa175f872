#pragma once

#include <array>
#include <span>
#include <vector>

#include "formats/spectrum/snapshot.hpp"
#include "machine/machine.hpp"
#include "machine/spectrum/timing.hpp"

namespace sizelab::spectrum {

inline constexpr int bitmapSize = 6144;
inline constexpr int screenSize = 6912;
inline constexpr int borderWidth = 32;
inline constexpr int borderHeight = 24;
inline constexpr int pictureWidth = 8 * paperColumns + 2 * borderWidth;
inline constexpr int pictureHeight = paperLines + 2 * borderHeight;

/// Colours 8 to 15 are the bright ones. Bright black is drawn as 0, as it looks the same.
std::span<const Colour> palette();

/// Where a line of the paper starts in screen memory. Its address bits are 7 6 2 1 0 5 4 3.
constexpr int bitmapOffset(int line) {
  return (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2;
}
constexpr int attributeOffset(int line) { return bitmapSize + line / 8 * paperColumns; }

/// The addresses that a `Change` has here.
namespace changed {
inline constexpr uint16_t normalScreen = 0x4000;
inline constexpr uint16_t shadowScreen = 0x0000;
inline constexpr uint16_t portFE = 0x00FE;        ///< The border's bits, or the speaker's.
inline constexpr uint16_t screenChoice = 0x7FFD;  ///< The value is the bank.
}  // namespace changed

/// Draws a frame after it has run, from its starting state and its changes, as the beam would have.
class Display {
 public:
  void beginFrame(const Snapshot& state, bool flashInverted);
  std::span<const uint8_t> draw(std::span<const Change> changes);

 private:
  void changeMemory(const Change& change);
  int cellsPassed(int32_t cycle) const;
  void showScreen(int bank);
  void drawPaperTo(int endCell);
  template <int Lines>
  void drawCells(int line, int firstColumn, int endColumn);
  void drawBorderTo(int32_t cycle);

  const Timing* timing_ = nullptr;
  std::array<uint8_t, 2 * screenSize> screens_{};
  int shownScreen_ = 0;  ///< Its offset in `screens_`.
  bool flashInverted_ = false;
  uint8_t borderColour_ = 0;
  /// The rows of characters in `pixels_` that are as `screens_` would draw them.
  std::array<bool, paperLines / 8> isCurrent_{};
  int nextCell_ = 0;  ///< Cells of 8x1 pixels are numbered in the order drawn.
  int nextBorderLine_ = 0;
  int nextBorderPixel_ = 0;
  alignas(64) std::array<uint8_t, pictureWidth * pictureHeight> pixels_{};
};

}  // namespace sizelab::spectrum
