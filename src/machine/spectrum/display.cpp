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

constexpr int cellsPerRow = 8 * paperColumns;

/// The first paper line that shows each 32 bytes of screen memory.
constexpr auto firstLines = [] {
  std::array<uint8_t, screenSize / paperColumns> lines{};
  for (int line = paperLines - 1; line >= 0; --line) {
    lines[bitmapOffset(line) / paperColumns] = lines[attributeOffset(line) / paperColumns] = line;
  }
  return lines;
}();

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
  for (uint8_t* copy = screens_.data(); const int bank : {normalScreenBank, shadowScreenBank}) {
    const ByteView screen = std::span(state.ram[bank]).first(screenSize);
    if (!std::equal(screen.begin(), screen.end(), copy)) {
      std::ranges::copy(screen, copy);
      isCurrent_ = {};
    }
    copy += screenSize;
  }
  showScreen(Layout(state).screenBank);
  if (std::exchange(flashInverted_, flashInverted) != flashInverted) isCurrent_ = {};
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
      showScreen(change.value);
    }
  }
  drawBorderTo(timing_->cyclesPerFrame());
  drawPaperTo(paperLines * paperColumns);
  return pixels_;
}

void Display::showScreen(int bank) {
  const int screen = bank == shadowScreenBank ? screenSize : 0;
  if (std::exchange(shownScreen_, screen) != screen) isCurrent_ = {};
}

[[gnu::always_inline]] inline void Display::changeMemory(const Change& change) {
  const unsigned offset = change.address % bankSize;
  if (offset >= screenSize || change.address >= 2 * bankSize) return;
  const int screen = change.address - offset == changed::shadowScreen ? screenSize : 0;
  if (screen == shownScreen_) {
    const int column = static_cast<int>(offset % paperColumns);
    const int firstLine = firstLines[offset / paperColumns];
    const int lastLine = offset >= bitmapSize ? firstLine + 7 : firstLine;
    const bool isDrawn = lastLine * paperColumns + column < nextCell_;
    const int32_t firstShown =
        timing_->firstPixel + firstLine * timing_->cyclesPerLine + column * cyclesPerColumn;
    if (!isDrawn && firstShown < change.cycle) drawPaperTo(cellsPassed(change.cycle));
    isCurrent_[firstLine / 8] = false;
  }
  screens_[screen + offset] = change.value;
}

int Display::cellsPassed(int32_t cycle) const {
  const int32_t elapsed = std::max(0, cycle - timing_->firstPixel);
  const int columns = std::min(elapsed % timing_->cyclesPerLine / cyclesPerColumn, paperColumns);
  return std::min(elapsed / timing_->cyclesPerLine * paperColumns + columns,
                  paperLines * paperColumns);
}

/// A row of characters shares its colours, and its bitmap lines lie 256 bytes apart.
template <int Lines>
void Display::drawCells(int line, int firstColumn, int endColumn) {
  const CellColours* colours = cellColours[flashInverted_ ? 1 : 0].data();
  const uint8_t* bitmap = &screens_[shownScreen_ + bitmapOffset(line)];
  const uint8_t* attributes = &screens_[shownScreen_ + attributeOffset(line)];
  uint8_t* out = &pixels_[(borderHeight + line) * pictureWidth + borderWidth];
  for (int column = firstColumn; column < endColumn; ++column) {
    const CellColours cell = colours[attributes[column]];
#pragma GCC unroll 8
    for (int below = 0; below < Lines; ++below) {
      const uint64_t eight = cell.paper ^ (cell.contrast & inkMasks[bitmap[column + 256 * below]]);
      std::memcpy(out + 8 * column + below * pictureWidth, &eight, sizeof(eight));
    }
  }
}

void Display::drawPaperTo(int endCell) {
  while (nextCell_ < endCell) {
    const int line = nextCell_ / paperColumns;
    if (nextCell_ % cellsPerRow == 0 && endCell >= nextCell_ + cellsPerRow) {
      if (!std::exchange(isCurrent_[line / 8], true)) drawCells<8>(line, 0, paperColumns);
      nextCell_ += cellsPerRow;
      continue;
    }
    const int end = std::min(paperColumns, endCell - line * paperColumns);
    if (!isCurrent_[line / 8]) drawCells<1>(line, nextCell_ % paperColumns, end);
    nextCell_ = line * paperColumns + end;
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
