#pragma once

#include <fmt/format.h>

#include "support/diagnostic.hpp"

namespace sizelab {

constexpr size_t kilobytes(size_t count) { return count << 10; }
constexpr size_t megabytes(size_t count) { return count << 20; }

/// Throws InputError if something, such as "a tape", has more bytes than its limit.
inline void limitSize(std::string_view what, size_t size, size_t limit, std::string file = {}) {
  if (size <= limit) return;
  const bool isLarge = limit >= megabytes(1);
  throw InputError(fmt::format("this is over the limit of {} {} for {}",
                               limit >> (isLarge ? 20 : 10), isLarge ? "MB" : "KB", what),
                   std::move(file));
}

}  // namespace sizelab
