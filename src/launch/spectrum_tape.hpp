#pragma once

#include <string_view>

#include "formats/spectrum/tape.hpp"
#include "program/program.hpp"

namespace sizelab::launch {

/// BANKM, the variable from which 128 BASIC restores port $7FFD.
inline constexpr uint16_t rememberedPaging = 0x5B5C;

/// The program behind a BASIC loader: `CLEAR n: LOAD ""CODE: RANDOMIZE USR e` wherever that works.
/// `file` names the tape and the errors.
spectrum::Tape tapeOf(const Program& program, const Path& file);

/// A tape's code blocks, and the address in its loader's last USR call.
Program programOn(const spectrum::Tape& tape);

}  // namespace sizelab::launch
