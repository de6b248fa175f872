#pragma once

#include <cmath>

namespace sizelab::data {

/// Drops the noise of floating point, so that mirror images round alike.
inline double settled(double value) { return std::round(value * 1e6) / 1e6; }

/// False for infinities, NaN and whatever is too large for `nearestInteger`.
inline bool isCountable(double value) { return std::abs(value) < 1e9; }

inline int nearestInteger(double value) { return static_cast<int>(std::lround(settled(value))); }

}  // namespace sizelab::data
