#pragma once

#include <string>
#include <string_view>

namespace sizelab::assembler {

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
