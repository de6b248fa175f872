#pragma once

#include <array>
#include <span>

#include "cpu/z80/instruction.hpp"
#include "support/bytes.hpp"

namespace sizelab::z80 {

struct Encoding {
  Instruction instruction;
  Page page = Page::Main;
  uint8_t opcode = 0;

  /// With prefixes and operands.
  int size() const;

  /// The first `size()` bytes count. `offset` goes with (ix+d) or (iy+d), and `value` with the
  /// operand that follows the opcode: for a relative jump it is the distance.
  std::array<uint8_t, 4> bytes(int value = 0, int offset = 0) const;
};

/// Every distinct instruction once, in the encoding that assemblers choose for it.
std::span<const Encoding> encodings();

}  // namespace sizelab::z80
