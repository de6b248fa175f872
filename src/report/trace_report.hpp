#pragma once

#include <string>

#include "analysis/trace.hpp"
#include "program/program.hpp"
#include "report/json.hpp"

namespace sizelab::report {

/// A row for each step: the beam, the instruction, the registers before it, what it stores, and
/// its source line.
std::string toText(const analysis::Trace& trace, const Program& program, const Emulator& machine);
Json toJson(const analysis::Trace& trace, const Program& program, const Emulator& machine);

}  // namespace sizelab::report
