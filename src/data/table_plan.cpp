#include "data/table_plan.hpp"

#include <algorithm>
#include <climits>

namespace sizelab::data {
namespace {

using Leeways = std::vector<Leeway>;

/// Narrows a leeway, and says whether anything is left of it.
bool narrow(Leeway& leeway, int lowest, int highest) {
  leeway.lowest = std::max(leeway.lowest, lowest);
  leeway.highest = std::min(leeway.highest, highest);
  return leeway.lowest <= leeway.highest;
}

int nearest(const Leeway& leeway) {
  return std::clamp(leeway.wanted, leeway.lowest, leeway.highest);
}

std::optional<TablePlan> asOffsets(Leeways leeways, int bits) {
  TablePlan plan{.bits = bits};
  if (bits < 8) {
    const int least = std::ranges::min(leeways, {}, &Leeway::highest).highest;
    const int most = std::ranges::max(leeways, {}, &Leeway::lowest).lowest;
    const int lowestBias = most - (1 << bits) + 1;
    if (lowestBias > least) return std::nullopt;
    plan.bias = std::clamp(0, lowestBias, least);
    for (Leeway& leeway : leeways) {
      narrow(leeway, plan.bias, plan.bias + (1 << bits) - 1);
    }
  }
  for (const Leeway& leeway : leeways) {
    plan.fields.push_back(nearest(leeway) - plan.bias);
  }
  return plan;
}

/// First finds the values from which the rest can still be reached, then picks among those. Errors
/// therefore never add up.
std::optional<TablePlan> asDeltas(Leeways leeways, int bits, int bias) {
  const int most = bias + (1 << bits) - 1;
  for (size_t index = 1; index < leeways.size(); ++index) {
    const Leeway& next = leeways[index - 1];
    if (!narrow(leeways[index], next.lowest - most, next.highest - bias)) return std::nullopt;
  }
  int value = nearest(leeways.back());
  TablePlan plan{.bits = bits, .bias = bias, .seed = value};
  plan.fields.resize(leeways.size() - 1);
  for (size_t index = plan.fields.size(); index-- > 0;) {
    narrow(leeways[index], value + bias, value + most);
    plan.fields[index] = nearest(leeways[index]) - value - bias;
    value = nearest(leeways[index]);
  }
  return plan;
}

std::vector<TablePlan> storedPlans(const Leeways& leeways) {
  std::vector<TablePlan> plans;
  for (const int bits : {8, 4, 2, 1}) {
    if (const auto plan = asOffsets(leeways, bits)) plans.push_back(*plan);
    if (bits == 8 || leeways.size() < 2) continue;
    // A bias of 0 needs no code on the Z80, and one of 1 none on the 6502.
    bool isFound = false;
    for (int bias = -0xFF; bias <= 0xFF; ++bias) {
      if (isFound && bias != 0 && bias != 1) continue;
      if (const auto plan = asDeltas(leeways, bits, bias)) {
        plans.push_back(*plan);
        isFound = true;
      }
    }
  }
  return plans;
}

/// The sum that leaves the pairs of values most room, if any suits them all.
std::optional<int> commonSum(const Leeways& leeways, const Mirror& mirror) {
  Leeway sum{0, INT_MIN, INT_MAX};
  for (int index = mirror.from; index < mirror.to; ++index) {
    const Leeway& copy = leeways[index];
    const Leeway& source = leeways[mirror.axis - index];
    if (!narrow(sum, copy.lowest + source.lowest, copy.highest + source.highest)) {
      return std::nullopt;
    }
  }
  return (sum.lowest + sum.highest) / 2;
}

/// What the values before the mirror must be, for those after it to come out right too.
std::optional<Leeways> folded(const Leeways& leeways, const Mirror& mirror) {
  Leeways half(leeways.begin(), leeways.begin() + mirror.from);
  for (int index = mirror.from; index < mirror.to; ++index) {
    const Leeway& copy = leeways[index];
    const int lowest = mirror.sum ? *mirror.sum - copy.highest : copy.lowest;
    const int highest = mirror.sum ? *mirror.sum - copy.lowest : copy.highest;
    if (!narrow(half[mirror.axis - index], lowest, highest)) return std::nullopt;
  }
  return half;
}

/// A table's middle lies between two values or on one; a wave's also lacks its closing value.
std::vector<Mirror> mirrorsOf(const Leeways& leeways) {
  constexpr int shortestWorthMirroring = 16;
  const int size = static_cast<int>(leeways.size());
  std::vector<Mirror> mirrors;
  if (size < shortestWorthMirroring) return mirrors;
  for (const int axis : {size - 1, size}) {
    Mirror mirror{axis / 2 + 1, size, axis};
    mirrors.push_back(mirror);
    mirror.sum = commonSum(leeways, mirror);
    if (mirror.sum) mirrors.push_back(mirror);
  }
  return mirrors;
}

std::vector<TablePlan> mirroredPlans(const Leeways& leeways, int mostMirrors) {
  std::vector<TablePlan> plans = storedPlans(leeways);
  if (mostMirrors == 0) return plans;
  for (const Mirror& mirror : mirrorsOf(leeways)) {
    const std::optional<Leeways> half = folded(leeways, mirror);
    if (!half) continue;
    for (TablePlan& plan : mirroredPlans(*half, mostMirrors - 1)) {
      plan.mirrors.push_back(mirror);
      plans.push_back(std::move(plan));
    }
  }
  return plans;
}

}  // namespace

std::vector<TablePlan> plansFor(const Leeways& leeways) { return mirroredPlans(leeways, 2); }

}  // namespace sizelab::data
