#pragma once

#include <span>
#include <string>

#include "analysis/audit.hpp"
#include "report/json.hpp"
#include "show/models.hpp"

namespace sizelab::report {

/// Such as "intro.asm:12  ld a,c", or the address and the instruction if there is no source.
std::string describePlace(const Location& location, uint16_t address, std::string_view instruction);

std::string toText(const analysis::Audit& audit, std::span<const show::ModelComparison> models);
Json toJson(const analysis::Audit& audit, std::span<const show::ModelComparison> models);

}  // namespace sizelab::report
