#pragma once

#include <string>

#include "analysis/profile.hpp"
#include "report/json.hpp"

namespace sizelab::report {

/// Such as "126 bytes, 2 free of 128".
std::string sizeSummary(int size, std::optional<int> limit);
std::string sizeSummary(const analysis::SizeBreakdown& sizes);

/// Tables by line, label, segment and part, with the total last, where a terminal leaves it.
std::string toText(const analysis::SizeBreakdown& sizes,
                   const analysis::Profile* profile = nullptr);

Json toJson(const analysis::SizeBreakdown& sizes, const analysis::Profile* profile = nullptr);

}  // namespace sizelab::report
