#include "machine/atari/timers.hpp"

#include <algorithm>

namespace sizelab::atari {
namespace {

/// From a reload to the first tick that can fire the timer, and from a low half to its high half.
constexpr int loadDelay = 5;
constexpr int joinDelay = 3;

}  // namespace

/// Ticks are given by when they would fire a timer.
Clock Timers::firstTick(int timer, Clock earliest) const {
  if (waitingForInput_ && timer >= 2) return neverClock;
  if (isFast(timer)) return earliest;
  const int length = step(timer);
  const Clock first = clocksStart_ + (length == 114 ? 84 : 25);
  return earliest <= first ? first : first + (earliest - first + length - 1) / length * length;
}

/// A high half counts its low half's firings, so that one must be scheduled first.
void Timers::schedule(int timer, Clock earliest, int ticks) {
  firesAt_[timer] = timer % 2 != 0 && isJoined(timer)
                        ? firesAt_[timer - 1] + Clock{ticks} * period(timer - 1) + joinDelay
                        : firstTick(timer, earliest) + Clock{ticks} * step(timer);
}

void Timers::reloadPair(int low, Clock at) {
  for (const int timer : {low, low + 1}) {
    schedule(timer, at + loadDelay, divisors[timer]);
  }
}

void Timers::keepCountsThrough(Clock now, auto change) {
  const Clock earliest = now + loadDelay;
  std::array<int, count> ticks{};
  for (int timer = 0; timer < count; ++timer) {
    const Clock left = timer % 2 != 0 && isJoined(timer)
                           ? (firesAt_[timer] - firesAt_[timer - 1]) / period(timer - 1)
                           : (firesAt_[timer] - firstTick(timer, earliest)) / step(timer);
    ticks[timer] = static_cast<int>(std::clamp<Clock>(left, 0, 255));
  }
  change();
  for (int timer = 0; timer < count; ++timer) {
    // One that is about to fire has run out already.
    if (firesAt_[timer] >= earliest) schedule(timer, earliest, ticks[timer]);
  }
}

void Timers::setControl(uint8_t control, Clock now) {
  keepCountsThrough(now, [&] { control_ = control; });
}

void Timers::setClocksRunning(bool running, Clock now) {
  keepCountsThrough(now, [&] { clocksStart_ = running ? now : neverClock; });
}

void Timers::setWaitingForInput(bool waiting, Clock now) {
  waitingForInput_ = waiting;
  reloadPair(2, now);
}

}  // namespace sizelab::atari
