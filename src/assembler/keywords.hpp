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

}  // namespace sizelab::assembler
