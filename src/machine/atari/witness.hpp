#pragma once

#include <bitset>

#include "machine/atari/memory.hpp"
#include "machine/machine.hpp"

namespace sizelab::atari {

/// Remembers what the program took from the ROM, and how it went astray.
class Witness {
 public:
  void noteTransfer(uint16_t from, uint16_t to) {
    transferFrom_ = from;
    transferTo_ = to;
  }

  /// What follows a crash is not the program's doing.
  void noteRomRead(RomAccess access) {
    if (!crash_) reads_.note(access);
  }
  void noteRomCall(RomAccess access) {
    if (!crash_) calls_.note(access);
    lastRomCaller_ = access.from;
  }

  /// Empty memory is all BRK, and the OS returns from each to the next but one.
  void noteBreak(uint16_t address, const Memory& memory);
  void noteCrash(Crash::Kind kind, uint16_t address, const Memory& memory);

  RomUse romUse() const { return {calls_.sorted(), reads_.sorted()}; }
  /// The first.
  std::optional<Crash> crash() const { return crash_; }

 private:
  struct FirstAccesses {
    std::bitset<addressSpaceSize - basicStart> seen;
    std::vector<RomAccess> list;

    void note(RomAccess access) {
      if (access.address < basicStart || seen[access.address - basicStart]) return;
      seen[access.address - basicStart] = true;
      list.push_back(access);
    }
    std::vector<RomAccess> sorted() const;
  };

  std::optional<uint16_t> cameFrom(uint16_t address, const Memory& memory) const;

  uint16_t transferFrom_ = 0;
  uint16_t transferTo_ = 0;
  std::optional<uint16_t> lastRomCaller_;
  /// Where the current run of BRKs began.
  Crash slide_;
  int slideLength_ = 0;
  std::optional<Crash> crash_;
  FirstAccesses calls_;
  FirstAccesses reads_;
};

}  // namespace sizelab::atari
