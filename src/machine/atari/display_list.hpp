#pragma once

#include "machine/atari/memory.hpp"

namespace sizelab::atari {

struct DisplayMode {
  uint8_t height = 1;
  uint8_t pace = 0;  ///< As in DmaSettings.
  bool text = false;
  bool hires = false;
};

inline constexpr std::array<DisplayMode, 16> displayModes{{
    {1, 0},               // 0: blank lines
    {1, 0},               // 1: jump
    {8, 1, true, true},   // 2: GRAPHICS 0
    {10, 1, true, true},  // 3: with descenders
    {8, 1, true},         // 4: GRAPHICS 12
    {16, 1, true},        // 5: GRAPHICS 13
    {8, 2, true},         // 6: GRAPHICS 1
    {16, 2, true},        // 7: GRAPHICS 2
    {8, 3},               // 8: GRAPHICS 3
    {4, 3},               // 9: GRAPHICS 4
    {4, 2},               // A: GRAPHICS 5
    {2, 2},               // B: GRAPHICS 6
    {1, 2},               // C: GRAPHICS 14
    {2, 1},               // D: GRAPHICS 7
    {1, 1},               // E: GRAPHICS 15
    {1, 1, false, true},  // F: GRAPHICS 8 to 11
}};

/// ANTIC's program: which mode line is on, and which of its rows.
class DisplayList {
 public:
  uint16_t pointer = 0;
  /// Where the playfield's next byte comes from.
  uint16_t scan = 0;

  /// Goes on to the next row, and returns how many bytes of the list that took. Without DMA the
  /// last instruction repeats.
  int nextRow(const Memory& memory, bool dma, uint8_t scroll) {
    const bool fetches = dma && !waiting_;
    firstRow_ = lastRow_;
    int bytes = 0;
    if (firstRow_) {
      const bool wasScrolling = scrollsVertically();
      if (fetches) instruction_ = nextByte(memory);
      bytes += fetches;
      startsScrolling_ = scrollsVertically() && !wasScrolling;
      endsScrolling_ = wasScrolling && !scrollsVertically();
      row_ = startsScrolling_ ? scroll : 0;
    } else {
      row_ = (row_ + 1) % 16;
    }
    const bool loadsScan = firstRow_ && mode() > jumpMode && (instruction_ & loadBit) != 0;
    if (fetches && (loadsScan || mode() == jumpMode)) {
      const uint8_t low = nextByte(memory);
      const uint16_t address = makeWord(low, nextByte(memory));
      (loadsScan ? scan : pointer) = address;
      waiting_ = !loadsScan && (instruction_ & loadBit) != 0;
      bytes += 2;
    }
    findLastRow(scroll);
    return bytes;
  }

  /// VSCROL counts until cycle 0 for where a mode line starts, and until 108 for where it ends.
  void changeScroll(int cycle, uint8_t scroll) {
    if (cycle == 0 && firstRow_ && startsScrolling_) row_ = scroll;
    if (cycle <= 108) findLastRow(scroll);
  }

  /// Vertical blank cuts the mode line short.
  void suspend() {
    lastRow_ = true;
    waiting_ = false;
    instruction_ &= ~loadBit;
  }

  int mode() const { return instruction_ & 0x0F; }
  int row() const { return row_; }
  bool isFirstRow() const { return firstRow_; }
  bool scrollsHorizontally() const { return mode() > jumpMode && (instruction_ & 0x10) != 0; }
  bool interrupts() const { return lastRow_ && (instruction_ & 0x80) != 0; }

 private:
  static constexpr int jumpMode = 1;
  /// On a mode line it loads the scan address, and on a jump it waits for vertical blank.
  static constexpr uint8_t loadBit = 0x40;

  bool scrollsVertically() const { return mode() > jumpMode && (instruction_ & 0x20) != 0; }

  /// The pointer does not carry out of its 1K.
  uint8_t nextByte(const Memory& memory) {
    const uint8_t byte = memory[pointer];
    pointer = (pointer & 0xFC00) | ((pointer + 1) & 0x03FF);
    return byte;
  }

  void findLastRow(uint8_t scroll) {
    const int usual = mode() == 0 ? instruction_ >> 4 & 7 : displayModes[mode()].height - 1;
    lastRow_ = row_ == (endsScrolling_ ? scroll : usual);
  }

  uint8_t instruction_ = 0;
  uint8_t row_ = 0;
  bool firstRow_ = true;
  bool lastRow_ = true;
  bool startsScrolling_ = false;
  bool endsScrolling_ = false;
  bool waiting_ = false;
};

}  // namespace sizelab::atari
