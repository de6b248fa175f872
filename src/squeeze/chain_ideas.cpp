#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "squeeze/synthesis.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

using Operand = cpu::Form::Operand;

/// In items.
constexpr int furthestPair = 96;

/// What else could stand in the place of the window's one or two instructions at no cost.
std::vector<Sequence> alternativesFor(const Window& window) {
  const Sequence& original = window.original();
  if (original.size() == 2) {
    if (original[1].form->flow != cpu::Flow::Next) return {};
    return {{original[1], original[0]}};
  }
  Sequence instructions = poolFor(window, window.size());
  const auto& [form, value] = original[0];
  if (form->flow == cpu::Flow::Next) {
    for (int byte = 0; form->operandSize > 0 && byte < 256; ++byte) {
      instructions.push_back({form, (value & 0xFF00) | byte});
      if (form->operandSize == 2) instructions.push_back({form, makeWord(lowByte(value), byte)});
    }
  } else if (form->operand != Operand::None) {
    // A jump may as well lead to an instruction near its target.
    constexpr int reach = 6;
    for (const Item& item : window.study().items) {
      if (std::abs(item.address - value) <= reach) instructions.push_back({form, item.address});
    }
  }
  std::vector<Sequence> alternatives;
  for (const Instruction& instruction : instructions) {
    if (instruction != original[0] && window.isValid({{instruction}}))
      alternatives.push_back({instruction});
  }
  return alternatives;
}

/// Shorter instructions for an item: deletion, and then those that kept the show going the longest.
std::vector<Sequence> nearMisses(Workshop& workshop, const Window& window, size_t count) {
  std::vector<std::pair<int64_t, Sequence>> scored;
  std::set<uint64_t> seen{window.signatureOf(Sequence{})};
  for (const Instruction& instruction : poolFor(window, window.size() - 1)) {
    const Sequence sequence{instruction};
    if (!window.isValid(sequence) || !seen.insert(window.signatureOf(sequence)).second) continue;
    scored.emplace_back(workshop.sieve.test({{{window.first(), 1, sequence}}}, 0.1).matched,
                        sequence);
  }
  std::ranges::shuffle(scored, workshop.random);
  std::ranges::stable_sort(scored, std::greater(), &std::pair<int64_t, Sequence>::first);
  std::vector<Sequence> best(1);
  for (const auto& [matched, sequence] : std::span(scored).first(std::min(count, scored.size()))) {
    best.push_back(sequence);
  }
  return best;
}

class Chain {
 public:
  Chain(Workshop& workshop, const Study& study, int saver, int helper)
      : workshop_(workshop), study_(study), saver_(study, saver, 1), helper_(helper) {
    workshop.sieve.aim(study, std::array{saver, helper});
  }

  void pursue() {
    constexpr size_t missesTried = 2;
    const std::vector<Sequence> savings = nearMisses(workshop_, saver_, missesTried);
    const bool isPair = helper_ + 1 < std::ssize(study_.items) && helper_ + 1 != saver_.first() &&
                        study_.isOpen(helper_ + 1) && study_.continuesBlock(helper_ + 1);
    for (int count = 1; count <= (isPair ? 2 : 1); ++count) {
      for (const Sequence& alternative : alternativesFor(Window(study_, helper_, count))) {
        if (isDone()) return;
        tryAlternative({helper_, count, alternative}, savings);
      }
    }
  }

 private:
  bool isDone() const { return offers_ >= mostOffers || workshop_.shouldStop(); }

  void tryAlternative(const Replacement& change, const std::vector<Sequence>& savings) {
    for (const Sequence& saving : savings) {
      tryBoth(change, saving);
    }
    // A change that is harmless by itself may open the way for any one-byte instruction.
    constexpr int mostHarmless = 6;
    if (saver_.size() == 1 || harmless_ == mostHarmless || workshop_.random() % 2 == 0) return;
    if (!workshop_.sieve.test({{change}}, 0.1).passed) return;
    ++harmless_;
    for (const Instruction& instruction : poolFor(saver_, 1)) {
      if (saver_.isValid({{instruction}})) tryBoth(change, {instruction});
    }
  }

  void tryBoth(const Replacement& change, const Sequence& saving) {
    const std::array both{Replacement{saver_.first(), 1, saving}, change};
    if (isDone() || !workshop_.sieve.test(both).passed) return;
    // What passes alone has been offered already.
    if (workshop_.sieve.test({{both[0]}}).passed) {
      offers_ = mostOffers;
      return;
    }
    ++offers_;
    Rewrite rewrite(study_);
    rewrite.replace(both[0]);
    rewrite.replace(both[1]);
    workshop_.offer(rewrite, {.reason = fmt::format("the change to line {} makes up for it",
                                                    study_.lineOf(helper_))});
  }

  static constexpr int mostOffers = 3;

  Workshop& workshop_;
  const Study& study_;
  Window saver_;
  int helper_;
  int offers_ = 0;
  int harmless_ = 0;
};

/// Two changes to one statement would overlap.
bool mayPair(const Study& study, int one, int other) {
  return study.isOpen(one) && study.isOpen(other) && study.placeOf(one) != study.placeOf(other);
}

/// Such as a push and its pop.
void saveWithDeletion(Workshop& workshop, const Study& study, int saver) {
  workshop.sieve.aim(study, std::array{saver});
  for (const Sequence& saving : nearMisses(workshop, Window(study, saver, 1), 2)) {
    const Replacement first{saver, 1, saving};
    workshop.sieve.aim(study, std::array{saver});
    if (workshop.sieve.test({{first}}).passed) continue;
    const int from = saving.empty() ? saver + 1 : std::max(0, saver - furthestPair);
    for (int other = from; other < std::min(study.itemCount(), saver + furthestPair); ++other) {
      if (workshop.shouldStop()) return;
      if (!mayPair(study, saver, other)) continue;
      workshop.sieve.aim(study, std::array{saver, other});
      if (!workshop.sieve.test(std::array{first, Replacement{other}}).passed) continue;
      Rewrite rewrite(study);
      rewrite.replace(first);
      rewrite.replace(Replacement{other});
      if (workshop.offer(rewrite,
                         {.reason = fmt::format("line {} can go with it", study.lineOf(other))}))
        return;
    }
  }
}

/// Lower for items that are likelier to bear on each other.
int remoteness(const Study& study, int saver, int helper) {
  const auto effects = [&](int item) {
    return study.processor->effectsOf(*study.items[item].instruction.form);
  };
  const cpu::Effects ours = effects(saver);
  const cpu::Effects theirs = effects(helper);
  const cpu::RegisterSet shared =
      (ours.reads | (ours.writes & study.usages[saver].liveAfter)) & (theirs.reads | theirs.writes);
  const int distance = std::abs(saver - helper);
  return shared != 0 ? distance : 4 * distance;
}

/// Of the harmless alternatives, those whose bytes the program already holds most often.
void respell(Workshop& workshop, const Window& window) {
  constexpr size_t mostOffers = 4;
  const Study& study = window.study();
  const Segment block = study.program().block();
  workshop.sieve.aim(study, std::array{window.first()});
  const auto familiarity = [&](const Sequence& sequence) {
    const cpu::Code code = sequence[0].codeAt(study.items[window.first()].address);
    return std::ranges::count(block.bytes, code[0]) +
           std::ranges::count(block.bytes, code[sequence[0].size() - 1]);
  };
  std::vector<std::pair<int64_t, Sequence>> harmless;
  for (const Sequence& sequence : alternativesFor(window)) {
    if (workshop.shouldStop()) return;
    if (workshop.sieve.test({{{window.first(), window.count(), sequence}}}, 0.05).passed) {
      harmless.emplace_back(familiarity(sequence), sequence);
    }
  }
  std::ranges::stable_sort(harmless, std::greater(), &std::pair<int64_t, Sequence>::first);
  for (const auto& [count, sequence] :
       std::span(harmless).first(std::min(mostOffers, harmless.size()))) {
    Rewrite rewrite(study);
    rewrite.replace({window.first(), window.count(), sequence});
    if (workshop.offer(rewrite,
                       {.reason = "it does as well and packs better", .keepsOrigin = true}))
      return;
  }
}

}  // namespace

void addRespellingIdeas(const Study& study, std::vector<Idea>& ideas) {
  for (const int count : {2, 1}) {
    for (const int first : windowStarts(study, count)) {
      ideas.push_back(
          {keyFor("respell", study, first, count), [&study, first, count](Workshop& workshop) {
             respell(workshop, Window(study, first, count));
           }});
    }
  }
}

void addPairIdeas(const Study& study, std::vector<Idea>& ideas) {
  for (const int saver : windowStarts(study, 1)) {
    ideas.push_back({keyFor("pair", study, saver, 1), [&study, saver](Workshop& workshop) {
                       saveWithDeletion(workshop, study, saver);
                     }});
  }
}

void addChainIdeas(const Study& study, std::vector<Idea>& ideas) {
  std::vector<std::array<int, 3>> pairs;
  const int count = study.itemCount();
  for (int saver = 0; saver < count; ++saver) {
    for (int helper = std::max(0, saver - furthestPair);
         helper < std::min(count, saver + furthestPair); ++helper) {
      if (mayPair(study, saver, helper)) {
        pairs.push_back({remoteness(study, saver, helper), saver, helper});
      }
    }
  }
  std::ranges::sort(pairs);
  for (const std::array<int, 3>& pair : pairs) {
    ideas.push_back({keyFor("chain", study, pair[1], 1) + keyFor("", study, pair[2], 1),
                     [&study, pair](Workshop& workshop) {
                       Chain(workshop, study, pair[1], pair[2]).pursue();
                     }});
  }
}

}  // namespace sizelab::squeeze
