#include "assembler/speller.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <utility>

#include "support/text.hpp"

namespace sizelab::assembler {
namespace {

constexpr size_t longestSpelt = 40;

/// Counts insertions, deletions, changes and swaps of neighbours.
size_t editDistance(std::string_view one, std::string_view other) {
  using Row = std::array<uint8_t, longestSpelt + 1>;
  Row older{};
  Row old{};
  Row row{};
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= one.size(); ++i) {
    older = std::exchange(old, row);
    row[0] = i;
    for (size_t j = 1; j <= other.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (one[i - 1] != other[j - 1])});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
        row[j] = std::min<int>(row[j], older[j - 2] + 1);
      }
    }
  }
  return row[other.size()];
}

}  // namespace

Speller::Speller(std::string_view misspelt)
    : misspelt_(lowerCase(misspelt)), distance_(std::min<size_t>(misspelt.size() / 3, 2)) {}

void Speller::consider(std::string_view word, std::string_view fullName) {
  const size_t longer = std::max(word.size(), misspelt_.size());
  const size_t shorter = std::min(word.size(), misspelt_.size());
  if (longer > longestSpelt || longer - shorter > distance_) return;
  const size_t distance = editDistance(misspelt_, lowerCase(word));
  const bool isShorter = nearest_.empty() || fullName.size() < nearest_.size();
  if (distance > distance_ || (distance == distance_ && !isShorter)) return;
  distance_ = distance;
  nearest_ = fullName;
}

std::string Speller::help(std::string_view otherwise) const {
  return nearest_.empty() ? std::string(otherwise) : fmt::format("did you mean `{}`?", nearest_);
}

}  // namespace sizelab::assembler
