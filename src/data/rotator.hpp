#pragma once

#include "data/include_file.hpp"
#include "data/outline.hpp"

namespace sizelab::data {

/// Outlines as 4-bit deltas with their unpacker, which has been run and checked against them.
/// It fills a page of RAM for each edge: frame k's right edge is page k, and its left edge is the
/// kth page from the end. The placement's RAM must start a page.
IncludeFile packRotator(const std::vector<Outline>& outlines, const Placement& placement);

/// The outlines that unpacked pages describe.
std::vector<Outline> readOutlines(ByteView pages, int frames, int rows);

}  // namespace sizelab::data
