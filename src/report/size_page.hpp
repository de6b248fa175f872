#pragma once

#include <string>

#include "analysis/profile.hpp"

namespace sizelab::report {

/// One HTML file that needs nothing else: the byte map, the source, the time and the picture.
std::string sizePage(const launch::Loaded& loaded, const analysis::SizeBreakdown& sizes,
                     const analysis::Profile& profile);

}  // namespace sizelab::report
