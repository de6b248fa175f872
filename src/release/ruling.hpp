#pragma once

#include "release/rules.hpp"

namespace sizelab::release {

struct Ruling {
  /// As the rules count it.
  int size = 0;
  /// The smallest that it fits.
  std::optional<int> sizeClass;
  Diagnostics violations;
  /// Where the rules came from, and those that only a person can check.
  Diagnostics notes;
};

/// The program's own limit counts too, measured as the rules measure.
Ruling applyRules(const Rules& rules, const launch::Loaded& loaded, const analysis::Audit& audit);

}  // namespace sizelab::release
