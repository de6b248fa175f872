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

inline std::string upperCase(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return upper;
}

/// Tabs become spaces so that columns fit; control characters never reach the terminal.
inline std::string printable(std::string_view text) {
  constexpr size_t tabWidth = 8;
  std::string shown;
  for (const char character : text) {
    if (character == '\t') {
      shown.append(tabWidth - shown.size() % tabWidth, ' ');
    } else {
      shown += static_cast<unsigned char>(character) < ' ' ? '?' : character;
    }
  }
  return shown;
}

/// Such as "1 byte" or "2 bytes".
inline std::string counted(int count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// The text as one word of a shell command, in quotes if it needs them.
inline std::string shellWord(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-+=./,";
  if (!text.empty() && lowerCase(text).find_first_not_of(plain) == std::string::npos) {
    return std::string(text);
  }
  std::string quoted = "'";
  for (const char character : text) {
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  }
  return quoted + '\'';
}

}  // namespace sizelab
