#pragma once

#include <span>
#include <string>

#include "analysis/audit.hpp"
#include "report/json.hpp"
#include "show/models.hpp"

namespace sizelab::report {

std::string toText(const analysis::Audit& audit, std::span<const show::ModelComparison> models);
Json toJson(const analysis::Audit& audit, std::span<const show::ModelComparison> models);

}  // namespace sizelab::report
