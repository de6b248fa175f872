#pragma once

#include <cstdint>

#include "support/bytes.hpp"

namespace sizelab::z80 {

/// The whole processor between two instructions.
struct Registers {
  // The halves of a pair lie apart, or the compiler would read them with one wide load, which
  // stalls the host after a write to either half.
  uint8_t a = 0xFF, b = 0, d = 0, h = 0, ixh = 0, iyh = 0, i = 0;
  uint8_t f = 0xFF, c = 0, e = 0, l = 0, ixl = 0, iyl = 0, r = 0;
  uint16_t sp = 0xFFFF, pc = 0;
  uint16_t shadowAF = 0, shadowBC = 0, shadowDE = 0, shadowHL = 0;
  /// The internal address latch, which shows in flag bits 3 and 5 after `bit n,(hl)`.
  uint16_t memptr = 0;
  uint8_t interruptMode = 0;
  bool iff1 = false, iff2 = false;
  /// PC is then the address after the HALT, from which the processor goes on fetching.
  bool halted = false;

  bool justSetFlags = false;  ///< SCF and CCF can tell.
  bool justEnabled = false;   ///< No interrupt is taken directly after EI.
  bool justReadIff2 = false;  ///< An interrupt directly after `ld a,i` or `ld a,r` clears P/V.

  bool operator==(const Registers&) const = default;

  uint16_t af() const { return makeWord(f, a); }
  uint16_t bc() const { return makeWord(c, b); }
  uint16_t de() const { return makeWord(e, d); }
  uint16_t hl() const { return makeWord(l, h); }
  uint16_t ix() const { return makeWord(ixl, ixh); }
  uint16_t iy() const { return makeWord(iyl, iyh); }

  void setAF(uint16_t value) { split(value, a, f); }
  void setBC(uint16_t value) { split(value, b, c); }
  void setDE(uint16_t value) { split(value, d, e); }
  void setHL(uint16_t value) { split(value, h, l); }
  void setIX(uint16_t value) { split(value, ixh, ixl); }
  void setIY(uint16_t value) { split(value, iyh, iyl); }

 private:
  static void split(uint16_t value, uint8_t& high, uint8_t& low) {
    high = highByte(value);
    low = lowByte(value);
  }
};

}  // namespace sizelab::z80
