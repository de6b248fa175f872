#pragma once

#include "codec/lz.hpp"

namespace sizelab::codec {

/// Within so long a match, such as a gap between segments, there is nothing to gain by searching.
inline constexpr int longestSearched = 1024;

/// For each byte, matches that start there, nearest first: the `neighbours` nearest, and beyond
/// them only those longer than any before. Near ones may be worth more than their length, as a
/// later match can use their offset again.
std::vector<Tokens> findMatches(ByteView data, int farthest, int neighbours);

}  // namespace sizelab::codec
