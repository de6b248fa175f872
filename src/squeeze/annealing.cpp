#include "squeeze/annealing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <unordered_set>

#include "squeeze/mutation.hpp"

namespace sizelab::squeeze {
namespace {

/// In the units of `Window::errorOf`.
constexpr double costOfByte = 3;
constexpr double temperature = 1.5;
/// A walk that has been wrong for this many moves is lost, and goes back.
constexpr int longestDetour = 80;
constexpr int mostGrowth = 2;

/// How many instructions of either are not in their longest common subsequence.
int unlikeness(const Sequence& one, const Sequence& other) {
  std::vector<int> common(other.size() + 1);
  for (const Instruction& instruction : one) {
    for (int diagonal = 0, index = 0; index < std::ssize(other); ++index) {
      const int above = common[index + 1];
      common[index + 1] =
          instruction == other[index] ? diagonal + 1 : std::max(above, common[index]);
      diagonal = above;
    }
  }
  return static_cast<int>(one.size() + other.size()) - 2 * common.back();
}

class Annealer {
 public:
  Annealer(const Window& window, Annealing& plan, uint64_t seed)
      : window_(window), plan_(plan), mutator_(window, seed), target_(window.size() - 1) {
    // To begin with, a few cases and one for each way through.
    std::set<std::tuple<int, uint16_t, int>> ways;
    for (const Window::Case& passage : std::views::reverse(window.cases())) {
      const bool isNew =
          ways.emplace(passage.item, passage.goal.state.pc, passage.goal.cycles / 4).second;
      if (tested_.size() < 3 || (isNew && tested_.size() < 6)) tested_.push_back(&passage);
    }
  }

  /// For each size, the first right sequence that the walk came upon.
  std::map<int, Sequence> walk() {
    std::map<int, Sequence> found;
    Sequence lastRight = window_.original();
    Sequence current = lastRight;
    Sequence trial;
    double cost = costOfSize(current);
    for (int64_t move = 0, detour = 0; move < plan_.moves; ++move) {
      if (move % 4096 == 0 && plan_.shouldStop()) break;
      if (detour > 0 && ++detour > longestDetour) {
        current = lastRight;
        cost = costOfSize(current);
        detour = 0;
      }
      trial = current;
      if (!mutator_.mutate(trial) || sizeOf(trial) > target_ + 1 + mostGrowth) continue;
      constexpr size_t fineness = 1 << 20;
      const double chance = static_cast<double>(1 + mutator_.draw(fineness)) / fineness;
      const double allowed = cost - temperature * std::log(chance) - costOfSize(trial);
      const std::optional<double> error = errorOf(trial, allowed);
      if (!error) continue;
      std::swap(current, trial);
      detour = *error > 0 ? std::max<int64_t>(detour, 1) : 0;
      if (*error == 0) {
        lastRight = current;
        if (sizeOf(current) <= target_) {
          found.emplace(sizeOf(current), current);
          target_ = sizeOf(current) - 1;
        }
      }
      cost = *error + costOfSize(current);
      if (*error > 0 && found.empty() && isNewNearMiss(current) && plan_.tryNearMiss(current))
        return {};
    }
    return found;
  }

 private:
  bool isNewNearMiss(const Sequence& sequence) {
    return plan_.tryNearMiss && sizeOf(sequence) < window_.size() && window_.isValid(sequence) &&
           nearMisses_.insert(window_.signatureOf(sequence)).second;
  }

  /// Nothing is gained by going below the next size, or the walk would throw everything out.
  double costOfSize(const Sequence& sequence) const {
    return costOfByte * std::max(0, sizeOf(sequence) - target_);
  }

  int errorIn(const Window::Case& passage, const Sequence& sequence) const {
    constexpr int mostForTiming = 6;
    const Window::Outcome outcome = window_.run(sequence, passage);
    const int mistimed =
        plan_.leeway ? std::abs(outcome.cycles - passage.goal.cycles) - *plan_.leeway : 0;
    return window_.errorOf(outcome, passage) + std::clamp(mistimed, 0, mostForTiming);
  }

  /// The mean over the tested cases, unless that is more than allowed. A sequence that passes them
  /// faces all the others, and one that it fails is tested from then on.
  std::optional<double> errorOf(const Sequence& sequence, double allowed) {
    constexpr size_t mostTested = 10;
    if (allowed < 0) return std::nullopt;
    ++plan_.tried;
    int sum = 0;
    for (double count = 0; const Window::Case* passage : tested_) {
      sum += errorIn(*passage, sequence);
      // The first cases tell much about the rest.
      if (sum > allowed * std::min(1.5 * ++count, static_cast<double>(tested_.size())))
        return std::nullopt;
    }
    if (sum > 0) return static_cast<double>(sum) / static_cast<double>(tested_.size());
    const Window::Case* counterexample = window_.counterexampleTo(sequence);
    if (counterexample == nullptr) return 0;
    if (tested_.size() == mostTested) tested_.pop_back();
    tested_.insert(tested_.begin(), counterexample);
    return std::nullopt;
  }

  const Window& window_;
  Annealing& plan_;
  Mutator mutator_;
  int target_;
  std::vector<const Window::Case*> tested_;
  std::unordered_set<uint64_t> nearMisses_;
};

/// Walks on among sequences that do the same, fit the room and rank no worse.
Sequence polish(const Window& window, Sequence best, int room, std::mt19937& random, auto rankOf) {
  constexpr int moves = 20'000;
  Mutator mutator(window, random());
  const Window::Case& passage = window.cases().back();
  const int error = window.errorOf(window.run(best, passage), passage);
  const uint64_t signature = window.signatureOf(best);
  const bool isRight = window.counterexampleTo(best) == nullptr;
  auto bestRank = rankOf(best);
  Sequence trial;
  for (int move = 0; move < moves; ++move) {
    trial = best;
    if (!mutator.mutate(trial) || (move % 2 == 0 && !mutator.mutate(trial)) ||
        sizeOf(trial) > room || window.errorOf(window.run(trial, passage), passage) != error ||
        window.signatureOf(trial) != signature)
      continue;
    const auto rank = rankOf(trial);
    if (rank > bestRank || (isRight && window.counterexampleTo(trial) != nullptr)) continue;
    best = trial;
    bestRank = rank;
  }
  return best;
}

}  // namespace

Sequence likestEquivalent(const Window& window, const Sequence& sequence, std::mt19937& random) {
  return polish(window, sequence, sizeOf(sequence), random, [&](const Sequence& each) {
    return std::pair(sizeOf(each), unlikeness(window.original(), each));
  });
}

Sequence bestTimedEquivalent(const Window& window, const Sequence& sequence, int room,
                             std::mt19937& random) {
  return polish(window, sequence, room, random, [&](const Sequence& each) {
    return std::tuple(std::abs(extraCycles(window, each)), sizeOf(each),
                      unlikeness(window.original(), each));
  });
}

double extraCycles(const Window& window, std::span<const Instruction> sequence) {
  const std::span<const Window::Case> cases =
      window.cases().first(std::min<size_t>(window.cases().size(), 12));
  int sum = 0;
  for (const Window::Case& passage : cases) {
    sum += window.run(sequence, passage).cycles - passage.goal.cycles;
  }
  return sum / static_cast<double>(cases.size());
}

std::vector<Sequence> anneal(const Window& window, Annealing& plan, std::mt19937& random) {
  Annealer annealer(window, plan, random());
  std::vector<Sequence> best;
  for (const auto& [size, sequence] : annealer.walk()) {
    if (best.size() < 2) best.push_back(likestEquivalent(window, sequence, random));
  }
  return best;
}

}  // namespace sizelab::squeeze
