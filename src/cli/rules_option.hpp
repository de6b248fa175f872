#pragma once

#include "cli/command.hpp"
#include "release/ruling.hpp"

namespace sizelab::cli {

/// --rules, and what follows from it.
class RulesOption {
 public:
  Option option();

  /// Nothing if the option was not given.
  std::optional<release::Rules> read(Platform platform) const;

 private:
  std::string nameOrFile_;
};

/// Reports the violations as errors. Without rules, only the program's own limit can be broken.
void enforce(const std::optional<release::Rules>& rules, const launch::Loaded& loaded,
             const analysis::Audit& audit, Console& console);

}  // namespace sizelab::cli
