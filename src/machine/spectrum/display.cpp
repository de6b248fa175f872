#include "machine/spectrum/display.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "machine/spectrum/paging.hpp"

namespace sizelab::spectrum {
namespace {

constexpr uint64_t everyByte = 0x0101010101010101;

/// A bitmap byte as eight pixels of $00 or $FF.
constexpr auto inkMasks = [] {
  std::array<uint64_t, 256> masks{};
  for (int bits = 0; bits < 256; ++bits) {
    std::array<uint8_t, 8> pixels{};
    for (int pixel = 0; pixel < 8; ++pixel) {
      pixels[pixel] = (bits << pixel & 0x80) != 0 ? 0xFF : 0;
    }
    masks[bits] = std::bit_cast<uint64_t>(pixels);
  }
  return masks;
}();

struct CellColours {
  uint64_t paper;
  uint64_t contrast;  ///< Ink XOR paper.
};

/// By flash phase and attribute.
constexpr auto cellColours = [] {
  std::array<std::array<CellColours, 256>, 2> colours{};
  for (int attribute = 0; attribute < 256; ++attribute) {
    const auto shade = [&](int colour) {
      return everyByte * (colour == 0 ? 0 : colour | (attribute >> 3 & 8));
    };
    const uint64_t ink = shade(attribute & 7);
    const uint64_t paper = shade(attribute >> 3 & 7);
    colours[0][attribute] = {paper, ink ^ paper};
    colours[1][attribute] = {attribute >= 0x80 ? ink : paper, ink ^ paper};
  }
  return colours;
}();

/// The paper line of a bitmap offset: swapping the two groups of bits is its own inverse.
constexpr int lineOf(int offset) { return bitmapOffset(offset / paperColumns) / paperColumns; }

}  // namespace

std::span<const Colour> palette() {
  static constexpr auto colours = [] {
    std::array<Colour, 16> all{};
    for (int index = 0; index < 16; ++index) {
      const auto level = [&](int bit) -> uint8_t {
        return (index & bit) == 0 ? 0 : index < 8 ? 0xD7 : 0xFF;
      };
      all[index] = {level(2), level(4), level(1)};
    }
    return all;
  }();
  return colours;
}

void Display::beginFrame(const Snapshot& state, bool flashInverted) {
  timing_ = &timingOf(state.model);
  std::copy_n(state.ram[normalScreenBank].begin(), screenSize, screens_.begin());
  std::copy_n(state.ram[shadowScreenBank].begin(), screenSize, screens_.begin() + screenSize);
  shownScreen_ = Layout(state).screenBank == shadowScreenBank ? screenSize : 0;
  flashInverted_ = flashInverted;
  borderColour_ = state.portFE & 7;
  nextCell_ = nextBorderLine_ = nextBorderPixel_ = 0;
}

std::span<const uint8_t> Display::draw(std::span<const Change> changes) {
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::Memory) changeMemory(change);
    if (change.kind != Change::Kind::Picture) continue;
    if (change.address == changed::portFE) {
      drawBorderTo(change.cycle);
      borderColour_ = change.value;
    } else {
      drawPaperTo(cellsPassed(change.cycle));
      shownScreen_ = change.value == shadowScreenBank ? screenSize : 0;
    }
  }
  drawBorderTo(timing_->cyclesPerFrame());
  drawPaperTo(paperLines * paperColumns);
  return pixels_;
}

void Display::changeMemory(const Change& change) {
  const int offset = change.address % bankSize;
  if (offset >= screenSize || change.address >= 2 * bankSize) return;
  const int screen = change.address - offset == changed::shadowScreen ? screenSize : 0;
  if (screen == shownScreen_ && isStillToDraw(offset, change.cycle)) {
    drawPaperTo(cellsPassed(change.cycle));
  }
  screens_[screen + offset] = change.value;
}

int Display::cellsPassed(int32_t cycle) const {
  const int32_t elapsed = std::max(0, cycle - timing_->firstPixel);
  const int columns = std::min(elapsed % timing_->cyclesPerLine / cyclesPerColumn, paperColumns);
  return std::min(elapsed / timing_->cyclesPerLine * paperColumns + columns,
                  paperLines * paperColumns);
}

/// Whether the beam has passed a cell that shows this byte and that has not been drawn yet.
bool Display::isStillToDraw(int offset, int32_t cycle) const {
  const bool isAttribute = offset >= bitmapSize;
  const int column = offset % paperColumns;
  const int firstLine = isAttribute ? (offset - bitmapSize) / paperColumns * 8 : lineOf(offset);
  const int lastLine = isAttribute ? firstLine + 7 : firstLine;
  return lastLine * paperColumns + column >= nextCell_ &&
         timing_->firstPixel + firstLine * timing_->cyclesPerLine + column * cyclesPerColumn <
             cycle;
}

void Display::drawPaperTo(int endCell) {
  const CellColours* colours = cellColours[flashInverted_ ? 1 : 0].data();
  while (nextCell_ < endCell) {
    const int line = nextCell_ / paperColumns;
    const int first = nextCell_ % paperColumns;
    const int end = std::min(paperColumns, endCell - line * paperColumns);
    // A whole row of characters shares its colours, and its bitmap lines lie 256 bytes apart.
    const bool wholeRow = nextCell_ % (8 * paperColumns) == 0 && endCell >= nextCell_ + 256;
    const uint8_t* bitmap = &screens_[shownScreen_ + bitmapOffset(line)];
    const uint8_t* attributes = &screens_[shownScreen_ + attributeOffset(line)];
    uint8_t* out = &pixels_[(borderHeight + line) * pictureWidth + borderWidth];
    for (int column = first; column < end; ++column) {
      const CellColours cell = colours[attributes[column]];
      const auto drawCell = [&](int below) {
        const uint64_t eight =
            cell.paper ^ (cell.contrast & inkMasks[bitmap[column + 256 * below]]);
        std::memcpy(out + 8 * column + below * pictureWidth, &eight, sizeof(eight));
      };
      drawCell(0);
      if (!wholeRow) continue;
#pragma GCC unroll 7
      for (int below = 1; below < 8; ++below) {
        drawCell(below);
      }
    }
    nextCell_ += wholeRow ? 8 * paperColumns : end - first;
  }
}

void Display::drawBorderTo(int32_t cycle) {
  const int32_t topLeft =
      timing_->firstPixel - borderHeight * timing_->cyclesPerLine - borderWidth / 2;
  const int32_t elapsed = std::max(0, cycle - topLeft);
  const int endLine = elapsed / timing_->cyclesPerLine;
  const int inLine = elapsed % timing_->cyclesPerLine & -timing_->borderStep;
  const int endPixel = std::min(2 * inLine, pictureWidth);

  const uint8_t colour = borderColour_;
  const auto fill = [&](int line, int from, int to) {
    uint8_t* row = &pixels_[line * pictureWidth];
    if (line < borderHeight || line >= borderHeight + paperLines) {
      std::fill(row + from, row + to, colour);
      return;
    }
    constexpr int rightBorder = pictureWidth - borderWidth;
    std::fill(row + std::min(from, borderWidth), row + std::min(to, borderWidth), colour);
    std::fill(row + std::max(from, rightBorder), row + std::max(to, rightBorder), colour);
  };
  if (nextBorderPixel_ > 0 && nextBorderLine_ < endLine) {
    fill(nextBorderLine_++, std::exchange(nextBorderPixel_, 0), pictureWidth);
  }
  const int wholeLinesEnd = std::min(endLine, pictureHeight);
  for (int line = nextBorderLine_; line < wholeLinesEnd; ++line) {
    fill(line, 0, pictureWidth);
  }
  nextBorderLine_ = wholeLinesEnd;
  if (endLine < pictureHeight) fill(endLine, std::exchange(nextBorderPixel_, endPixel), endPixel);
}

}  // namespace sizelab::spectrum
