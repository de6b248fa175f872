#pragma once

#include "cli/command.hpp"

namespace sizelab::cli {

using Definitions = std::vector<std::pair<std::string, std::string>>;

/// --vary: every combination of the symbols' values, laid out in a grid.
class VaryOption {
 public:
  Option option();

  bool isGiven() const { return !combinations_.front().empty(); }
  const std::vector<Definitions>& combinations() const { return combinations_; }

  /// The last symbol's values run along the rows. 0 leaves the grid's shape open.
  int columns() const { return columns_; }

 private:
  void add(const std::string& text);

  std::vector<Definitions> combinations_{Definitions()};
  int columns_ = 0;
};

}  // namespace sizelab::cli
