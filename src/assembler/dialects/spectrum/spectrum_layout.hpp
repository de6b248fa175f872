#pragma once

#include "assembler/output.hpp"

namespace sizelab::assembler {

/// Which RAM bank the assembler writes to in each quarter of the address space. It is small
/// enough to be the mode of an Output::Piece.
class Paging {
 public:
  static constexpr int bankSize = 0x4000;
  static constexpr int bankCount = 8;

  explicit Paging(int mode = 0) : mode_(mode) {}

  int mode() const { return mode_; }
  void select(int slot, int bank);
  int bankIn(int slot) const;

  /// Numbers all memory: the 64K as USR leaves it, and then each bank that is paged out.
  int cellAt(int address) const;

 private:
  int mode_;
};

/// What the directives of a source say about the file that its author ships.
struct Shipment {
  struct Block {
    int start = 0;
    int end = 0;
    Paging paging;
  };

  std::vector<Block> blocks;
  std::optional<uint16_t> entry;
  /// Whether space that is only reserved, at an origin of its own, is left out.
  bool dropsBareSpace = false;
};

/// Makes the program's segments: the saved blocks if there are any, and else everything from the
/// lowest byte to the highest. Gaps are zero, and a byte assembled twice has its later value.
void layOutSpectrum(Output& output, const Shipment& shipment, Program& program);

/// The byte last assembled at an address, or 0.
uint8_t assembledByte(const Output& output, int address, Paging paging);

}  // namespace sizelab::assembler
