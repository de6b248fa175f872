#pragma once

#include <string>
#include <vector>

#include "support/bytes.hpp"

namespace sizelab::data {

/// The numbers in a list, a spreadsheet's row or column, or an assembler's data lines. Fractions
/// are rounded. Throws InputError at anything else, and past `longestTable` numbers.
std::vector<int> readNumbers(ByteView contents, const std::string& fileName);

}  // namespace sizelab::data
