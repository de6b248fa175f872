#include "machine/atari/witness.hpp"

#include <algorithm>

namespace sizelab::atari {

std::vector<RomAccess> Witness::FirstAccesses::sorted() const {
  std::vector<RomAccess> accesses = list;
  std::ranges::sort(accesses, {}, &RomAccess::address);
  return accesses;
}

std::optional<uint16_t> Witness::cameFrom(uint16_t address, const Memory& memory) const {
  if (memory.isRom(address)) return lastRomCaller_;
  // Either the last jump led here, or the code before ran on.
  return transferTo_ == address ? transferFrom_ : address - 1;
}

void Witness::noteBreak(uint16_t address, const Memory& memory) {
  // Programs do run through a few zeros of their own data.
  constexpr int longestHarmlessSlide = 32;
  if (address != slide_.address + 2 * slideLength_ || slideLength_ == 0) {
    slide_ = {Crash::Kind::Runaway, address, cameFrom(address, memory)};
    slideLength_ = 0;
  }
  if (++slideLength_ > longestHarmlessSlide && !crash_) crash_ = slide_;
}

void Witness::noteCrash(Crash::Kind kind, uint16_t address, const Memory& memory) {
  if (!crash_) crash_ = {kind, address, cameFrom(address, memory)};
}

}  // namespace sizelab::atari
