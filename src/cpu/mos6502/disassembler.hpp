#pragma once

#include <string>

#include "support/bytes.hpp"

namespace sizelab::mos6502 {

struct Disassembly {
  std::string text;
  int size = 0;
};

/// The instruction at the start of `code`, which must not be empty, as MADS text that assembles to
/// the same bytes. What assemblers would encode otherwise, or a cut-off instruction, becomes `dta`.
Disassembly disassemble(ByteView code, uint16_t address);

/// Assemblers disagree on the names and encodings of the undocumented NOPs and of JAM.
bool assemblesBack(uint8_t opcode);

}  // namespace sizelab::mos6502
