#pragma once

#include <array>

#include "machine/observation.hpp"
#include "support/bytes.hpp"

namespace sizelab::atari {

inline constexpr int osRomSize = 0x4000;
inline constexpr int basicRomSize = 0x2000;
inline constexpr uint16_t basicStart = 0xA000;
inline constexpr uint16_t osStart = 0xC000;

/// The OS, then BASIC.
using Roms = std::array<uint8_t, osRomSize + basicRomSize>;

constexpr bool isHardware(uint16_t address) { return (address & 0xF800) == 0xD000; }

/// The 800XL's 64K, with the ROMs that PORTB lays over it. What is visible lies in one array, so an
/// access needs no translation, and a bank switch copies.
class Memory {
 public:
  Memory();

  uint8_t operator[](uint16_t address) const { return visible_[address]; }
  const uint8_t* at(uint16_t address) const { return &visible_[address]; }
  uint16_t word(uint16_t address) const {
    return makeWord(visible_[address], (*this)[address + 1]);
  }

  /// Whatever the page holds.
  void set(uint16_t address, uint8_t value) { visible_[address] = value; }

  bool isRom(uint16_t address) const { return (pages_[address >> 8] & rom) != 0; }
  bool isRam(uint16_t address) const { return pages_[address >> 8] < rom; }
  /// RAM that can be written without telling anybody.
  bool isPlain(uint16_t address) const { return pages_[address >> 8] == 0; }

  /// ANTIC may be about to read the page, and must catch up before it changes.
  void watch(uint16_t address) {
    pages_[address >> 8] |= watched;
    show(address);
  }
  void unwatch(uint16_t address) { pages_[address >> 8] &= ~watched; }

  /// ANTIC has read the page, or may.
  void show(uint16_t address) { shown_[address >> 8] = true; }
  Pages shownPages() const;
  /// Writes to just these pages are no longer plain, so that they can be logged.
  void log(const Pages& pages);

  void selectBanks(uint8_t portB, const Roms& roms);

 private:
  static constexpr uint8_t watched = 1;
  static constexpr uint8_t logged = 2;
  static constexpr uint8_t rom = 4;
  static constexpr uint8_t hardware = 8;

  void overlay(uint16_t start, int size, int romOffset, bool wanted, const Roms& roms);

  std::array<uint8_t, 256> pages_{};
  std::array<bool, 256> shown_{};
  std::array<uint8_t, addressSpaceSize> visible_{};
  /// The RAM under each ROM that is switched in, at that ROM's offset.
  Roms covered_{};
};

}  // namespace sizelab::atari
