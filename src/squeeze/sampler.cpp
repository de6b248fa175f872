#include "squeeze/sampler.hpp"

#include <algorithm>
#include <utility>

namespace sizelab::squeeze {
namespace {

/// A sample needs the reads of the longest window that starts with it.
constexpr int stepsAfter = 14;

}  // namespace

Sampler::Sampler(size_t itemCount, const cpu::Processor& processor)
    : registerBits_(cpu::wordsOf(processor.maskOf(~cpu::RegisterSet{}))), seen_(itemCount) {}

bool Sampler::isWanted(const analysis::Step& step, Seen& seen) {
  const cpu::StateWords words = cpu::wordsOf(step.before);
  uint64_t fresh = 0;
  for (size_t index = 0; index < words.size(); ++index) {
    fresh |= ((words[index] & ~seen.ones[index]) | (~words[index] & ~seen.zeros[index])) &
             registerBits_[index];
    seen.ones[index] |= words[index];
    seen.zeros[index] |= ~words[index];
  }
  if (fresh != 0) lastNovelty_ = step.frame;
  const bool isDue = seen.count++ == seen.nextDue;
  if (isDue) seen.nextDue = seen.count + seen.count * 4 / 7;
  return isDue || fresh != 0;
}

void Sampler::add(const analysis::Step& step, int item) {
  Thread& thread = threads_[step.interruptDepth > 0 ? 1 : 0];
  if (step.entersInterrupt) close(thread);
  if (item >= 0 && isWanted(step, seen_[item])) {
    for (size_t back = std::min(thread.recentCount, stepsBefore); back > 0; --back) {
      thread.open.push_back(thread.recent[(thread.recentCount - back) % stepsBefore]);
    }
    thread.recentCount = 0;
    thread.stepsLeft = stepsAfter + 1;
  }
  if (thread.stepsLeft == 0) {
    thread.recent[thread.recentCount++ % stepsBefore] = {step.before, step.accesses, item};
    return;
  }
  thread.open.push_back({step.before, step.accesses, item});
  if (--thread.stepsLeft == 0) close(thread);
}

void Sampler::close(Thread& thread) {
  // The last steps are there only for their reads, unless the thread has come to its end.
  const size_t unsampled = thread.stepsLeft == 0 ? stepsAfter : 0;
  if (!thread.open.empty()) {
    for (Moment& moment : std::span(thread.open).last(unsampled)) {
      moment.item = -1;
    }
    episodes_.push_back(std::exchange(thread.open, {}));
  }
  thread.recentCount = 0;
  thread.stepsLeft = 0;
}

std::vector<Episode> Sampler::finish() {
  for (Thread& thread : threads_) {
    close(thread);
  }
  return std::move(episodes_);
}

std::vector<std::vector<Sample>> samplesIn(std::span<const Episode> episodes, size_t itemCount) {
  std::vector<std::vector<Sample>> samples(itemCount);
  for (const Episode& episode : episodes) {
    for (size_t index = 0; index < episode.size(); ++index) {
      if (episode[index].item >= 0) samples[episode[index].item].push_back({episode, index});
    }
  }
  return samples;
}

}  // namespace sizelab::squeeze
