#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "squeeze/annealing.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

/// The bench cannot see what these do to interrupts or the refresh counter.
bool isOpaque(const Study& study, int item) {
  const cpu::Form& form = *study.items[item].instruction.form;
  return form.special && !study.processor->effectsOf(form).accessesData;
}

/// Unlike a block, a stretch goes on after a conditional jump and past a label.
bool continuesStretch(const Study& study, int item) {
  if (item == study.itemCount() || !study.isOpen(item) || isOpaque(study, item)) return false;
  if (study.continuesBlock(item)) return true;
  const Item& before = study.items[item - 1];
  const cpu::Flow flow = before.instruction.form->flow;
  const bool comesBack =
      flow == cpu::Flow::Call || (flow == cpu::Flow::Next && study.usages[item - 1].wentElsewhere);
  return before.end() == study.items[item].address && !comesBack &&
         study.placeOf(item) != study.placeOf(item - 1) &&
         (study.items[item].labelled || !study.usages[item].jumpedTo);
}

/// A saving that upsets the timing is sought again with less and less leeway.
void annealStretch(Workshop& workshop, const Window& window, int64_t moves) {
  const Study& study = window.study();
  std::vector<int> items(window.count());
  std::iota(items.begin(), items.end(), window.first());
  workshop.sieve.aim(study, items);
  const auto tryNearMiss = [&](const Sequence& sequence) {
    return workshop.sieve.test({{{window.first(), window.count(), sequence}}}).passed &&
           (offerInPlaceOf(workshop, window, likestEquivalent(window, sequence, workshop.random),
                           false) ||
            workshop.shouldStop());
  };
  Annealing plan{moves, std::nullopt, [&] { return workshop.shouldStop(); }, tryNearMiss};
  while (true) {
    const std::vector<Sequence> found = anneal(window, plan, workshop.random);
    workshop.triedOnSamples += std::exchange(plan.tried, 0);
    double leastMistiming = INFINITY;
    for (const Sequence& sequence : found) {
      if (offerInPlaceOf(workshop, window, sequence, true) ||
          offerRetimed(workshop, window, sequence))
        return;
      leastMistiming = std::min(leastMistiming, std::abs(extraCycles(window, sequence)));
    }
    if (found.empty() || leastMistiming == 0 || plan.leeway == 0) return;
    plan.tryNearMiss = nullptr;
    plan.leeway = plan.leeway ? 0 : static_cast<int>(leastMistiming / 2);
  }
}

}  // namespace

void addAnnealingIdeas(const Study& study, int moves, std::vector<Idea>& ideas) {
  for (const int longest : {6, 12}) {
    for (int first = 0; first < study.itemCount(); ++first) {
      if (!study.isOpen(first) || isOpaque(study, first)) continue;
      int count = 1;
      while (count < longest && continuesStretch(study, first + count))
        ++count;
      if (count > longest / 3) {
        ideas.push_back({keyFor(fmt::format("anneal {}", moves), study, first, count),
                         [&study, first, count, moves](Workshop& workshop) {
                           annealStretch(workshop, Window(study, first, count),
                                         int64_t{moves} * count * count / 8);
                         }});
      }
      // The next overlaps this one by half, unless this one ended early.
      const bool goesOn = count == longest && continuesStretch(study, first + count);
      first += (goesOn ? count / 2 : count) - 1;
    }
  }
}

}  // namespace sizelab::squeeze
