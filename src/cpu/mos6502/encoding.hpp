#pragma once

#include <array>
#include <optional>
#include <span>

#include "cpu/mos6502/instruction.hpp"
#include "support/bytes.hpp"

namespace sizelab::mos6502 {

struct Encoding {
  Instruction instruction;
  uint8_t opcode = 0;

  int size() const { return instruction.size(); }

  /// The first `size()` bytes count. For a branch, `value` is the distance.
  std::array<uint8_t, 3> bytes(int value = 0) const {
    return {opcode, lowByte(value), highByte(value)};
  }
};

/// Every distinct instruction once: in its documented encoding, or else its lowest.
std::span<const Encoding> encodings();

/// The entry of `encodings()`, if the mnemonic has that mode.
const std::optional<Encoding>& encode(Mnemonic mnemonic, Mode mode);

}  // namespace sizelab::mos6502
