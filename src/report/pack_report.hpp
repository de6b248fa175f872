#pragma once

#include <string>

#include "pack/pack.hpp"
#include "report/json.hpp"

namespace sizelab::report {

/// A table of what was tried, and the verdict.
std::string packText(const pack::Outcome& outcome, std::optional<int> limit);

Json packJson(const pack::Outcome& outcome);

}  // namespace sizelab::report
