#include <fmt/format.h>

#include <map>

#include "squeeze/annealing.hpp"
#include "squeeze/synthesis.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

/// When several sequences pass in place and fail once the bytes move, the rest will too.
constexpr int mostOffers = 10;

/// Deletion and single instructions, grouped by what they do to the samples.
std::vector<std::vector<Sequence>> inexactCandidates(const Window& window) {
  constexpr size_t mostAlike = 3;
  std::vector<std::vector<Sequence>> groups;
  std::map<uint64_t, size_t> groupOf;
  const uint64_t exact = window.signatureOf(window.original());
  const auto add = [&](const Sequence& sequence) {
    const uint64_t signature = window.signatureOf(sequence);
    if (signature == exact || !window.isValid(sequence)) return;
    const auto [entry, isNew] = groupOf.emplace(signature, groups.size());
    if (isNew) groups.emplace_back();
    if (groups[entry->second].size() < mostAlike) groups[entry->second].push_back(sequence);
  };
  if (window.count() > 3) return groups;
  add({});
  for (const Instruction& instruction :
       poolFor(window, window.count() == 3 ? 1 : std::min(window.size() - 1, 3))) {
    add({instruction});
  }
  return groups;
}

/// True once an edit is accepted.
bool tryExact(Workshop& workshop, const Window& window) {
  int offers = 0;
  for (const Sequence& sequence : synthesise(window)) {
    if (workshop.shouldStop() || offers == mostOffers) break;
    if (!workshop.sieve.test({{{window.first(), window.count(), sequence}}}).passed) continue;
    ++offers;
    if (offerInPlaceOf(workshop, window, sequence, true)) return true;
    if (offers == 1 && offerRetimed(workshop, window, sequence)) return true;
  }
  return false;
}

void tryInexact(Workshop& workshop, const Window& window) {
  int offers = 0;
  for (const std::vector<Sequence>& alike : inexactCandidates(window)) {
    for (const Sequence& sequence : alike) {
      if (workshop.shouldStop() || offers == mostOffers) return;
      if (!workshop.sieve.test({{{window.first(), window.count(), sequence}}}).passed) break;
      ++offers;
      if (offerInPlaceOf(workshop, window, sequence, false)) return;
    }
  }
}

}  // namespace

bool offerInPlaceOf(Workshop& workshop, const Window& window, const Sequence& sequence,
                    bool isExact) {
  Rewrite rewrite(window.study());
  rewrite.replace({window.first(), window.count(), sequence});
  constexpr std::array reasons{"the show does not depend on it", "nothing uses what it changes",
                               "the results differ only where the show cannot tell",
                               "it gives the same results for the values that occur here"};
  return workshop.offer(rewrite,
                        {.reason = reasons[(sequence.empty() ? 0 : 2) + (isExact ? 1 : 0)]});
}

bool offerRetimed(Workshop& workshop, const Window& window, const Sequence& sequence) {
  Sequence best = sequence;
  for (int room = sizeOf(sequence); room < window.size() && !workshop.shouldStop(); ++room) {
    const double mistiming = std::abs(extraCycles(window, best));
    if (mistiming == 0) break;
    best = bestTimedEquivalent(window, best, room, workshop.random);
    if (std::abs(extraCycles(window, best)) < mistiming &&
        offerInPlaceOf(workshop, window, best, true))
      return true;
  }
  return false;
}

std::string keyFor(std::string_view kind, const Study& study, int first, int count) {
  std::string key(kind);
  for (int item = first; item < first + count; ++item) {
    const Item& each = study.items[item];
    key += fmt::format(" {}:{}:{}", study.lineOf(item), each.instruction.form->index,
                       each.address - each.placement->runAddress);
  }
  return key;
}

void addWindowIdeas(const Study& study, int count, std::vector<Idea>& ideas) {
  for (const int first : windowStarts(study, count)) {
    ideas.push_back(
        {keyFor("window", study, first, count), [&study, first, count](Workshop& workshop) {
           const Window window(study, first, count);
           workshop.sieve.aim(study, std::array{first});
           if (!tryExact(workshop, window)) tryInexact(workshop, window);
         }});
  }
}

}  // namespace sizelab::squeeze
