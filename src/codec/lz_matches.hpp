#pragma once

#include "codec/lz.hpp"

namespace sizelab::codec {

/// For each byte, matches that start there, nearest first: the `neighbours` nearest, and beyond
/// them only those longer than any before. Near ones may be worth more than their length, as a
/// later match can use their offset again.
std::vector<Tokens> findMatches(ByteView data, int farthest, int neighbours);

}  // namespace sizelab::codec
