#pragma once

#include <algorithm>
#include <limits>
#include <utility>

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
      if (fetches) instruction_ = memory[std::exchange(pointer, following(pointer))];
      bytes += fetches;
      startsScrolling_ = scrollsVertically() && !wasScrolling;
      endsScrolling_ = wasScrolling && !scrollsVertically();
      row_ = startsScrolling_ ? scroll : 0;
    } else {
      row_ = (row_ + 1) % 16;
    }
    const bool loadsScan = firstRow_ && mode() > jumpMode && (instruction_ & loadBit) != 0;
    if (fetches && (loadsScan || mode() == jumpMode)) {
      addressPlace_ = pointer;
      pointer = following(following(pointer));
      readAddress(memory);
      waiting_ = !loadsScan && (instruction_ & loadBit) != 0;
      bytes += 2;
    }
    findLastRow(scroll);
    return bytes;
  }

  /// Where this row's address stands, if it has one. Until cycle 6 it can still be changed.
  uint16_t addressPlace() const { return addressPlace_; }
  void readAddress(const Memory& memory) {
    (mode() == jumpMode ? pointer : scan) =
        makeWord(memory[addressPlace_], memory[following(addressPlace_)]);
  }

  /// How many of the next rows need no byte of the list and raise no interrupt.
  int quietRows(bool dma, uint8_t scroll) const {
    const bool interrupting = (instruction_ & 0x80) != 0;
    if (mode() != jumpMode) return std::max(0, (finalRow(scroll) - row_ + 16) % 16 - interrupting);
    const bool repeats = (waiting_ || !dma) && !endsScrolling_;
    return repeats && !interrupting ? std::numeric_limits<int>::max() : 0;
  }

  /// Goes on to one of those.
  void nextQuietRow(uint8_t scroll) {
    if (mode() == jumpMode) return;
    row_ = (row_ + 1) % 16;
    firstRow_ = false;
    findLastRow(scroll);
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

  uint8_t instruction() const { return instruction_; }
  int mode() const { return instruction_ & 0x0F; }
  bool isWaiting() const { return waiting_; }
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
  static uint16_t following(uint16_t address) {
    return (address & 0xFC00) | ((address + 1) & 0x03FF);
  }

  int finalRow(uint8_t scroll) const {
    if (endsScrolling_) return scroll;
    return mode() == 0 ? instruction_ >> 4 & 7 : displayModes[mode()].height - 1;
  }

  void findLastRow(uint8_t scroll) { lastRow_ = row_ == finalRow(scroll); }

  uint16_t addressPlace_ = 0;
  uint8_t instruction_ = 0;
  uint8_t row_ = 0;
  bool firstRow_ = true;
  bool lastRow_ = true;
  bool startsScrolling_ = false;
  bool endsScrolling_ = false;
  bool waiting_ = false;
};

}  // namespace sizelab::atari
