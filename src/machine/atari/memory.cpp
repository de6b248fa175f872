#include "machine/atari/memory.hpp"

#include <algorithm>

namespace sizelab::atari {

Memory::Memory() {
  std::fill_n(&pages_[0xD0], 8, hardware);
  std::fill_n(&visible_[0xD000], 0x800, 0xFF);
}

Pages Memory::shownPages() const {
  Pages pages;
  for (size_t page = 0; page < pages.size(); ++page) {
    pages[page] = shown_[page];
  }
  return pages;
}

void Memory::log(const Pages& pages) {
  for (size_t page = 0; page < pages.size(); ++page) {
    pages_[page] = (pages_[page] & ~logged) | (pages[page] ? logged : 0);
  }
}

void Memory::selectBanks(uint8_t portB, const Roms& roms) {
  const bool os = (portB & 0x01) != 0;
  overlay(osStart, 0x1000, 0, os, roms);
  overlay(0xD800, 0x2800, 0x1800, os, roms);
  overlay(basicStart, basicRomSize, osRomSize, (portB & 0x02) == 0, roms);
  // The self-test is the part of the OS ROM that the hardware registers hide.
  overlay(0x5000, 0x800, 0x1000, os && (portB & 0x80) == 0, roms);
}

void Memory::overlay(uint16_t start, int size, int romOffset, bool wanted, const Roms& roms) {
  if (isRom(start) == wanted) return;
  if (wanted) std::copy_n(&visible_[start], size, &covered_[romOffset]);
  std::copy_n(wanted ? &roms[romOffset] : &covered_[romOffset], size, &visible_[start]);
  for (uint8_t& page : std::span(pages_).subspan(start >> 8, size >> 8)) {
    page ^= rom;
  }
}

}  // namespace sizelab::atari
