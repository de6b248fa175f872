#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sizelab {

uint64_t hashOfBytes(std::span<const std::byte> bytes);

/// XXH3 of a contiguous range.
uint64_t hashOf(const auto& range) { return hashOfBytes(std::as_bytes(std::span(range))); }

}  // namespace sizelab
