#pragma once

#include "machine/machine.hpp"
#include "program/program.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::launch {

/// One warning for the calls and one for the reads that a substitute ROM cannot match, if any.
Diagnostics warnOfSubstitute(const RomUse& unmatched, const Program& program,
                             std::string_view help);

}  // namespace sizelab::launch
