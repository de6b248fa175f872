#pragma once

#include "machine/atari/board.hpp"

namespace sizelab::atari {

/// The bus for lines on which GTIA expects player graphics that ANTIC does not fetch, and takes
/// whatever passes instead. It shows the board every cycle's data.
class SnoopingBus {
 public:
  explicit SnoopingBus(Board& board) : board_(board), now_(board.time) {}

  uint8_t fetch(uint16_t address) {
    lastFetch_ = address;
    return show(board_.fetch(address));
  }
  void idle(uint16_t address) { show(board_.fetch(address)); }
  uint8_t read(uint16_t address, int32_t time, uint16_t from) {
    return show(board_.read(address, time, from));
  }
  void rewrite(uint16_t address, uint8_t value, int32_t time) {
    board_.rewrite(address, show(value), time);
  }

  /// While WSYNC holds it, the processor reads the next instruction's second byte again and again.
  int32_t write(uint16_t address, uint8_t value, int32_t time) {
    const int32_t next = board_.write(address, show(value), time);
    while (now_ < next) {
      show(board_.fetch(lastFetch_ + 2));
    }
    return next;
  }

  void branched(uint16_t from, uint16_t to) { board_.branched(from, to); }
  void jumped(uint16_t from, uint16_t to, mos6502::Mnemonic how) { board_.jumped(from, to, how); }
  bool acknowledgeNmi(int32_t time) { return board_.acknowledgeNmi(time); }
  int32_t deadline() const { return board_.deadline(); }
  mos6502::Registers& registers() { return board_.registers(); }

 private:
  uint8_t show(uint8_t data) {
    board_.noteBusData(data, now_++);
    return data;
  }

  Board& board_;
  int32_t now_;
  uint16_t lastFetch_ = 0;
};

}  // namespace sizelab::atari
