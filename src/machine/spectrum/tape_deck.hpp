#pragma once

#include <bitset>
#include <memory>

#include "cpu/z80/registers.hpp"
#include "formats/spectrum/tape.hpp"
#include "machine/spectrum/bus.hpp"

namespace sizelab::spectrum {

/// Hands a tape's blocks to the ROM's LD-BYTES routine at once, in place of their sound.
class TapeDeck {
 public:
  void insert(Tape tape);
  size_t blocksLeft() const { return tape_ ? tape_->size() - position_ : 0; }
  bool hasLoaded(uint16_t address) const { return loaded_[address]; }

  /// Whether this is LD-BYTES calling LD-EDGE-1 to wait for a block's first edge.
  static bool isListening(Jump jump) { return jump.from == 0x056E && jump.to == 0x05E7; }

  /// Reads the next block, and leaves the processor at the end of LD-BYTES.
  void play(z80::Registers& registers, Bus& bus, int32_t time);

 private:
  std::shared_ptr<const Tape> tape_;
  size_t position_ = 0;
  std::bitset<addressSpaceSize> loaded_;
};

}  // namespace sizelab::spectrum
