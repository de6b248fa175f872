#pragma once

#include <vector>

#include "data/include_file.hpp"

namespace sizelab::data {

inline constexpr int longestTable = 4096;

struct PackedTable {
  IncludeFile file;
  /// What the program will read: the values asked for, or others within the tolerance.
  std::vector<int> values;
  int worstError = 0;
};

/// The smallest form, decoder included, that keeps each value within the tolerance. It has been
/// run. Throws InputError unless all values are bytes, or all are signed bytes.
PackedTable packTable(const std::vector<int>& values, int tolerance, const Placement& placement);

}  // namespace sizelab::data
