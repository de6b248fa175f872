#pragma once

#include <array>
#include <span>
#include <vector>

#include "machine/observation.hpp"

namespace sizelab::atari {

/// Turns the processor's writes into the changes that `Emulator::watch` asks for.
class ChangeLog {
 public:
  void watch(const Pages& pages) {
    pages_ = pages;
    isOn_ = true;
  }
  bool isOn() const { return isOn_; }

  /// Before the write. `old` is what memory holds there.
  void note(uint16_t address, uint8_t value, uint8_t old, int32_t cycle, bool stereo);

  std::span<const Change> changes() const { return changes_; }
  void clear() { changes_.clear(); }

 private:
  void noteRegister(int slot, Change change);

  bool isOn_ = false;
  Pages pages_;
  /// GTIA's and then ANTIC's, as last written, with a bit above for "known".
  std::array<uint16_t, 32 + 16> registers_{};
  std::vector<Change> changes_;
};

}  // namespace sizelab::atari
