#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/diagnostic.hpp"

namespace sizelab::report {

/// Such as "intro.asm:12  ld a,c", or the address and the instruction if there is no source.
std::string describePlace(const Location& location, uint16_t address, std::string_view instruction);

}  // namespace sizelab::report
