#pragma once

#include "assembler/assembler.hpp"

namespace sizelab::assembler {

/// The dialects that the source may be in, the likeliest first.
std::vector<Dialect> possibleDialects(const SourceFile& source, const Options& options);

}  // namespace sizelab::assembler
