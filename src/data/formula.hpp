#pragma once

#include <string>
#include <vector>

namespace sizelab::data {

/// A formula's values for i = 0 to n - 1, with t = i / n, rounded half away from zero. Throws
/// InputError.
std::vector<int> tabulate(const std::string& formula, int length);

}  // namespace sizelab::data
