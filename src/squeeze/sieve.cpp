#include "squeeze/sieve.hpp"

#include <algorithm>

namespace sizelab::squeeze {

void Sieve::aim(const Study& study, std::span<const int> items) {
  study_ = &study;
  const auto firstStep = [&](int item) { return study.usages[item].firstStep; };
  first_.aim(study, study.usages[std::ranges::min(items, {}, firstStep)].checkpoint);
}

Probe::Result Sieve::test(std::span<const Replacement> replacements, double effort) {
  ++testsRun_;
  const Probe::Result result = first_.test(replacements, effort);
  // Of two changes, one may set up what the other needs, long before the later checkpoint.
  if (!result.passed || effort < 1 || replacements.size() > 1) return result;

  const Replacement& only = replacements.front();
  const std::shared_ptr<const Emulator>& later = study_->usages[only.first].laterCheckpoint;
  if (!later) return result;
  const uint16_t pc = later->processorState().pc;
  if (pc > study_->items[only.first].address &&
      pc < study_->items[only.first + only.count - 1].end())
    return result;
  later_.aim(*study_, later);
  return {later_.test(replacements, effort).passed, result.matched};
}

}  // namespace sizelab::squeeze
