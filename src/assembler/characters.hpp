#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "support/text.hpp"

namespace sizelab::assembler {

constexpr bool isAnyOf(auto value, auto... choices) { return ((value == choices) || ...); }

constexpr bool isBlank(char character) {
  return character <= ' ' && (character == ' ' || character == '\t');
}
constexpr bool isDigit(char character) { return character >= '0' && character <= '9'; }
constexpr bool isQuote(char character) { return character == '"' || character == '\''; }
constexpr bool isLetter(char character) {
  return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/// Letters, digits and some more characters.
class Alphabet {
 public:
  constexpr explicit Alphabet(std::string_view more) {
    for (int code = 0; code < 128; ++code) {
      members_[code] = isLetter(static_cast<char>(code)) || isDigit(static_cast<char>(code));
    }
    for (const char character : more) {
      members_[static_cast<uint8_t>(character)] = true;
    }
  }

  constexpr bool has(char character) const { return members_[static_cast<uint8_t>(character)]; }

 private:
  std::array<bool, 256> members_{};
};

inline constexpr Alphabet alphanumerics("");
inline constexpr Alphabet wordCharacters("_");

/// For hashing eight characters at once: what makes letters small, and a factor that mixes well.
inline constexpr uint64_t caseBits = 0x2020202020202020;
inline constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;

constexpr bool sameLetters(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  for (size_t index = 0; index < one.size(); ++index) {
    if (one[index] != other[index] && lowerCase(one[index]) != lowerCase(other[index])) {
      return false;
    }
  }
  return true;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && isBlank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

}  // namespace sizelab::assembler
