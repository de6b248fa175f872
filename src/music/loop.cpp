#include "music/loop.hpp"

#include <algorithm>
#include <map>

#include "music/audible.hpp"

namespace sizelab::music {
namespace {

// In frames at 50 a second.
constexpr int longestRest = 24;       // A longer silence at the start is no part of the rhythm.
constexpr int longestVibrato = 24;    // What repeats this fast is one held note.
constexpr int shortestEvidence = 48;  // Fewer frames than this match by chance.
constexpr int longestBars = 255;  // What repeats this fast may be only the ending, played again.

/// Frames that sound the same get the same number.
std::vector<int> numberSounds(const dumps::Dump& dump) {
  std::map<Sound, int> numbers;
  std::vector<int> sequence;
  for (const Registers& registers : dump.frames) {
    const Sound sound = listen(dump.chip, {&registers, 1}, 0)[0];
    sequence.push_back(numbers.emplace(sound, numbers.size()).first->second);
  }
  return sequence;
}

/// For each period, how many of the last frames repeat those a period before (the Z algorithm).
std::vector<int> repeatedEndings(std::vector<int> sequence) {
  std::ranges::reverse(sequence);
  const int size = std::ssize(sequence);
  std::vector<int> spans(size);
  for (int period = 1, left = 0, right = 0; period < size; ++period) {
    int& span = spans[period];
    span = period < right ? std::min(right - period, spans[period - left]) : 0;
    while (period + span < size && sequence[span] == sequence[period + span]) {
      ++span;
    }
    if (period + span > right) {
      left = period;
      right = period + span;
    }
  }
  return spans;
}

std::optional<Loop> repeatingLoop(const dumps::Dump& dump, int silence) {
  const std::vector<int> spans = repeatedEndings(numberSounds(dump));
  const int size = std::ssize(spans);
  int heldEnding = 0;
  for (int period = 1; period <= longestVibrato && period < size; ++period) {
    heldEnding = std::max(heldEnding, spans[period] >= period ? spans[period] + period : 0);
  }

  std::optional<Loop> best;
  for (int period = 1; period < size; ++period) {
    const int span = spans[period];
    const int start = size - span - period;
    const bool isWholeTune = start <= silence && span >= period;
    // A short loop after a lead-in must fill half of the tune, or it is only how the tune ends.
    const bool isConvincing =
        period > longestBars || start <= silence
            ? 3 * (span - heldEnding) >= period && span > shortestEvidence
            : span >= period && span > heldEnding && 2 * (span + period) >= size - silence;
    if ((isWholeTune || isConvincing) && size - period >= silence &&
        (!best || start + period < best->end())) {
      best = Loop{.start = start, .frames = period, .evidence = Loop::Evidence::Repeats};
    }
  }
  return best;
}

}  // namespace

Loop findLoop(const dumps::Dump& dump) {
  const int size = std::ssize(dump.frames);
  const auto firstSound = std::ranges::find_if(
      dump.frames, [&](const Registers& registers) { return !isSilent(dump.chip, registers); });
  const int silence = static_cast<int>(firstSound - dump.frames.begin());

  if (const int stated = dump.loopStart.value_or(0); stated > 0 && stated < size) {
    return {std::min(silence, stated), stated, size - stated, Loop::Evidence::Stated};
  }
  if (std::optional<Loop> loop = repeatingLoop(dump, silence)) {
    // A loop that ends in a rest seems to begin within the silence before it.
    loop->first = silence;
    loop->start = std::max(loop->start, silence);
    return *loop;
  }
  const int first = silence > longestRest && silence < size ? silence : 0;
  return {first, first, size - first, Loop::Evidence::None};
}

}  // namespace sizelab::music
