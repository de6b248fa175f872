#pragma once

#include <bitset>

#include "machine/machine.hpp"

namespace sizelab::atari {

/// The keys that are down. The arrows are the first joystick, and Control is also its button.
class Keyboard {
 public:
  void set(Key key, bool down);

  bool isDown(Key key) const { return down_[static_cast<uint8_t>(key)]; }
  /// For KBCODE, if a key of the matrix is down.
  std::optional<uint8_t> code() const;
  /// These have a bit set for each closed switch.
  uint8_t consoleKeys() const;
  uint8_t joystick() const;

 private:
  std::bitset<256> down_;
  std::optional<uint8_t> lastPressed_;
};

}  // namespace sizelab::atari
