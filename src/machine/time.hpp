#pragma once

#include <compare>
#include <cstdint>

namespace sizelab {

/// A number that cannot be mixed up with a number of something else.
template <class Unit>
struct Count {
  int64_t count = 0;

  constexpr auto operator<=>(const Count&) const = default;
  constexpr Count operator+(Count other) const { return {count + other.count}; }
  constexpr Count operator-(Count other) const { return {count - other.count}; }
  constexpr Count& operator+=(Count other) { return *this = *this + other; }
  constexpr Count& operator++() { return *this += Count{1}; }
};

using Cycles = Count<struct CycleUnit>;
using Frames = Count<struct FrameUnit>;

}  // namespace sizelab
