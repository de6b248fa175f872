#pragma once

#include "cpu/mos6502/datapath.hpp"

namespace sizelab::mos6502 {

/// A bus on which most accesses are to plain memory, and can say which: for those, `read` is
/// `fetch`, `write` is `store`, `rewrite` is nothing and `jumped` is `branched`.
///
/// A single call in an instruction's function, however seldom made, has the host save and restore
/// its registers every time. So the core rehearses an instruction, which compiles to no more than
/// the address checks, and then runs it through a Shortcut that contains no call.
template <class Board>
concept HasPlainMemory =
    requires(Board bus, uint16_t address, uint16_t from, uint8_t value, int32_t time) {
      { bus.readsPlainly(address, time, from) } -> std::same_as<bool>;
      { bus.writesPlainly(address, time) } -> std::same_as<bool>;
      { bus.jumpsPlainly(from, address) } -> std::same_as<bool>;
      bus.store(address, value);
    };

template <HasPlainMemory Board>
struct Shortcut {
  Board& board;

  uint8_t fetch(uint16_t address) const { return board.fetch(address); }
  static void idle(uint16_t /*address*/) {}
  uint8_t read(uint16_t address, int32_t /*time*/, uint16_t /*from*/) const {
    return fetch(address);
  }
  int32_t write(uint16_t address, uint8_t value, int32_t time) const {
    board.store(address, value);
    return time + 1;
  }
  static void rewrite(uint16_t /*address*/, uint8_t /*value*/, int32_t /*time*/) {}
  void branched(uint16_t from, uint16_t to) const { board.branched(from, to); }
  void jumped(uint16_t from, uint16_t to, Mnemonic /*how*/) const { branched(from, to); }
  bool acknowledgeNmi(int32_t time) const { return board.acknowledgeNmi(time); }
  int32_t deadline() const { return board.deadline(); }
  Registers& registers() const { return board.registers(); }
};

/// Changes nothing, and finds out whether the Shortcut would do.
template <HasPlainMemory Board>
struct Rehearsal : Shortcut<Board> {
  using Shortcut<Board>::board;

  Registers copy = board.registers();
  bool plain = true;

  uint8_t read(uint16_t address, int32_t time, uint16_t from) {
    plain = plain && board.readsPlainly(address, time, from);
    return board.fetch(address);
  }
  int32_t write(uint16_t address, uint8_t /*value*/, int32_t time) {
    plain = plain && board.writesPlainly(address, time);
    return time + 1;
  }
  static void branched(uint16_t /*from*/, uint16_t /*to*/) {}
  void jumped(uint16_t from, uint16_t to, Mnemonic /*how*/) {
    plain = plain && board.jumpsPlainly(from, to);
  }
  bool acknowledgeNmi(int32_t /*time*/) { return plain = false; }
  Registers& registers() { return copy; }
};

}  // namespace sizelab::mos6502
