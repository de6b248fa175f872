#include "machine/atari/change_log.hpp"

#include <utility>

#include "machine/atari/pokey.hpp"
#include "machine/atari/video.hpp"

namespace sizelab::atari {

void ChangeLog::note(uint16_t address, uint8_t value, uint8_t old, int32_t cycle, bool stereo) {
  using enum Change::Kind;
  const auto change = [&](int mirrorMask, int valueMask, Change::Kind kind) {
    return Change{cycle, makeWord(address & mirrorMask, highByte(address)),
                  lowByte(value & valueMask), kind};
  };
  if (!isHardware(address)) {
    if (pages_[highByte(address)] && value != old) changes_.push_back(change(0xFF, 0xFF, Memory));
  } else if (highByte(address) == 0xD0) {
    constexpr int speakerBit = 0x08;
    const int reg = address % 32;
    const bool isColour = reg >= Video::Colpm0 && reg <= Video::Colbk;
    if (reg == Video::Consol) return noteRegister(reg, change(31, speakerBit, Level));
    if (reg != Video::Hitclr) noteRegister(reg, change(31, isColour ? 0xFE : 0xFF, Picture));
  } else if (highByte(address) == 0xD2) {
    constexpr int volumeOnly = 0x10;
    const int reg = address % 16;
    const bool setsLevel = reg < 8 && reg % 2 == 1 && (value & volumeOnly) != 0;
    if (reg <= Pokey::Stimer || reg == Pokey::Skctl) {
      changes_.push_back(change(stereo ? 31 : 15, 0xFF, setsLevel ? Level : Sound));
    }
  } else if (highByte(address) == 0xD4) {
    const int reg = address % 16;
    if (reg == Antic::Wsync) changes_.push_back(change(15, 0, Wait));
    if (reg < Antic::Wsync) noteRegister(32 + reg, change(15, 0xFF, Picture));
  }
}

void ChangeLog::noteRegister(int slot, Change change) {
  const uint16_t known = 0x100 | change.value;
  if (std::exchange(registers_[slot], known) != known) changes_.push_back(change);
}

}  // namespace sizelab::atari
