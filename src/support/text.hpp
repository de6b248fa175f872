#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace sizelab {

/// Changes ASCII letters only, so text in any 8-bit encoding passes through.
constexpr char lowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](char letter) { return lowerCase(letter); });
  return lower;
}

}  // namespace sizelab
