#pragma once

#include <string>

#include "support/bytes.hpp"

namespace sizelab::z80 {

struct Disassembly {
  std::string text;
  int size = 0;
};

/// The instruction at the start of `code`, which must not be empty, as text that assembles to the
/// same bytes. An encoding that no assembler would choose, or a cut-off one, becomes `db`.
Disassembly disassemble(ByteView code, uint16_t address);

}  // namespace sizelab::z80
