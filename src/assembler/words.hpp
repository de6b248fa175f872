#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace sizelab::assembler {

constexpr bool isAnyOf(auto value, auto... choices) { return ((value == choices) || ...); }

constexpr bool isBlank(char character) { return character == ' ' || character == '\t'; }
constexpr bool isDigit(char character) { return character >= '0' && character <= '9'; }
constexpr bool isQuote(char character) { return character == '"' || character == '\''; }
constexpr bool isLetter(char character) {
  return lowerCase(character) >= 'a' && lowerCase(character) <= 'z';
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

constexpr bool sameLetters(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  for (size_t index = 0; index < one.size(); ++index) {
    if (one[index] != other[index] && lowerCase(one[index]) != lowerCase(other[index])) {
      return false;
    }
  }
  return true;
}

/// The same whatever the letter case.
constexpr uint32_t hashOfLetters(std::string_view word) {
  uint32_t hash = 0;
  for (const char character : word) {
    hash = hash * 33 + (character | 0x20);
  }
  return uint64_t{hash} * 0x9E3779B97F4A7C15 >> 32;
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

/// Reserved words, in any letter case, and what they stand for.
template <class Meaning>
class Keywords {
 public:
  Keywords() = default;

  /// Each entry may have several spellings, with a space between them.
  Keywords(std::initializer_list<std::pair<std::string_view, Meaning>> entries) {
    for (const auto& [spellings, meaning] : entries) {
      add(spellings, meaning);
    }
  }

  void add(std::string_view spellings, const Meaning& meaning) {
    while (!spellings.empty()) {
      const std::string_view word = spellings.substr(0, spellings.find(' '));
      spellings.remove_prefix(std::min(word.size() + 1, spellings.size()));
      words_.push_back(word);
      meanings_.push_back(meaning);
      slots_[slotOf(word)] = words_.size();
    }
  }

  const Meaning* find(std::string_view word) const {
    const size_t number = slots_[slotOf(word)];
    return number == 0 ? nullptr : &meanings_[number - 1];
  }

  const std::vector<std::string_view>& words() const { return words_; }

 private:
  size_t slotOf(std::string_view word) const {
    size_t slot = hashOfLetters(word) % slots_.size();
    while (slots_[slot] != 0 && !sameLetters(words_[slots_[slot] - 1], word)) {
      slot = (slot + 1) % slots_.size();
    }
    return slot;
  }

  std::array<uint16_t, 1024> slots_{};  ///< Places in `words_`, from 1.
  std::vector<std::string_view> words_;
  std::deque<Meaning> meanings_;
};

/// Finds the word that a misspelt one was meant to be.
class Speller {
 public:
  explicit Speller(std::string_view misspelt);

  /// If `word` is the nearest, the suggestion is `fullName`.
  void consider(std::string_view word, std::string_view fullName);
  void consider(std::string_view word) { consider(word, word); }
  Speller& considerAll(const auto& words) {
    for (const std::string_view word : words) {
      consider(word);
    }
    return *this;
  }

  /// A question that names the nearest word, or `otherwise` if none is near.
  std::string help(std::string_view otherwise = {}) const;

 private:
  std::string misspelt_;
  std::string nearest_;
  size_t distance_;
};

}  // namespace sizelab::assembler
