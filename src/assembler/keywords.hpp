#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "assembler/characters.hpp"

namespace sizelab::assembler {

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
      entries_.push_back({keyOf(word), meaning});
      slots_[slotOf(word)] = words_.size();
    }
  }

  [[gnu::always_inline]] const Meaning* find(std::string_view word) const {
    const size_t number = slots_[slotOf(word)];
    return number == 0 ? nullptr : &entries_[number - 1].meaning;
  }

  const std::vector<std::string_view>& words() const { return words_; }

 private:
  struct Entry {
    uint64_t key;
    Meaning meaning;
  };

  static constexpr int slotBits = 10;

  /// The last eight characters without their case, which is all there is to most words.
  static uint64_t keyOf(std::string_view word) {
    uint64_t key = 0;
    for (const uint8_t character : word) {
      key = key << 8 | character;
    }
    return key | caseBits;
  }

  [[gnu::always_inline]] size_t slotOf(std::string_view word) const {
    const uint64_t key = keyOf(word);
    for (size_t slot = key * goldenRatio >> (64 - slotBits);; slot = (slot + 1) % slots_.size()) {
      const size_t number = slots_[slot];
      if (number == 0) return slot;
      if (entries_[number - 1].key != key) continue;
      if (word.size() < sizeof key || sameLetters(words_[number - 1], word)) return slot;
    }
  }

  std::array<uint16_t, 1 << slotBits> slots_{};  ///< Places in the vectors, from 1.
  std::vector<std::string_view> words_;
  std::vector<Entry> entries_;
};

}  // namespace sizelab::assembler
