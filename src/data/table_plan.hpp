#pragma once

#include <optional>
#include <vector>

namespace sizelab::data {

/// The values that will do in one place.
struct Leeway {
  int wanted = 0;
  int lowest = 0;
  int highest = 0;
};

/// Extends a table from `from` values to `to`, by reading it backwards.
struct Mirror {
  int from = 0;
  int to = 0;
  int axis = 0;            ///< Value i comes from value `axis - i`,
  std::optional<int> sum;  ///< taken away from this, if there is one.
};

/// A way to make a table: stored fields give its first values, and mirrors the rest.
struct TablePlan {
  int bits = 8;  ///< Of a field: 1, 2, 4, or 8 for values as they are.
  int bias = 0;  ///< Added to each field.
  /// If there is one, it is the last stored value, and each field leads from a value to the one
  /// before it.
  std::optional<int> seed;
  std::vector<int> fields;
  std::vector<Mirror> mirrors;  ///< In the order in which they run.
};

/// Every kind of plan that keeps within the leeways, the plainest first.
std::vector<TablePlan> plansFor(const std::vector<Leeway>& leeways);

}  // namespace sizelab::data
