#include "machine/atari/timers.hpp"

#include <algorithm>

namespace sizelab::atari {
namespace {

/// Of the 64 kHz and the 15 kHz clock: the cycles between ticks, and from reset to the first.
constexpr int usualStep = 28;
constexpr int firstUsualTick = 25;
constexpr int slowStep = 114;
constexpr int firstSlowTick = 84;

}  // namespace

bool Timers::isFast(int timer) const {
  return (timer % 2 == 0 || isJoined(timer)) && (control_ & (timer < 2 ? 0x40 : 0x20)) != 0;
}

int Timers::step(int timer) const {
  if (isFast(timer)) return 1;
  return control_ % 2 != 0 ? slowStep : usualStep;
}

/// Each reload takes three cycles, which only the fast clock is quick enough to notice.
void Timers::findPeriods() {
#pragma GCC unroll 2
  for (int low = 0; low < count; low += 2) {
    const int high = low + 1;
    const int reload = isFast(low) ? 3 : 0;
    if (isJoined(low)) {
      periods_[low] = 256 * step(low);
      periods_[high] = (divisors_[high] * 256 + divisors_[low] + 1) * step(low) + 2 * reload;
    } else {
      periods_[low] = (divisors_[low] + 1) * step(low) + reload;
      periods_[high] = (divisors_[high] + 1) * step(high);
    }
  }
}

Clock Timers::slowTicksBetween(Clock from, Clock to) const {
  const auto ticksBy = [&](Clock moment) {
    return std::max<Clock>(0, moment - clocksStart_ + slowStep - firstSlowTick) / slowStep;
  };
  return ticksBy(to) - ticksBy(from);
}

/// Ticks are given by when they would fire a timer.
Clock Timers::firstTick(int timer, Clock earliest) const {
  if (waitingForInput_ && timer >= 2) return neverClock;
  if (isFast(timer)) return earliest;
  const auto roundUp = [&](Clock first, int length) {
    return earliest <= first ? first : first + (earliest - first + length - 1) / length * length;
  };
  return step(timer) == slowStep ? roundUp(clocksStart_ + firstSlowTick, slowStep)
                                 : roundUp(clocksStart_ + firstUsualTick, usualStep);
}

/// A high half counts its low half's firings, so that one must be scheduled first.
void Timers::schedule(int timer, Clock earliest, int ticks) {
  firesAt_[timer] = timer % 2 != 0 && isJoined(timer)
                        ? firesAt_[timer - 1] + Clock{ticks} * period(timer - 1) + joinDelay
                        : firstTick(timer, earliest) + Clock{ticks} * step(timer);
}

void Timers::reloadPair(int low, Clock at) {
  for (const int timer : {low, low + 1}) {
    schedule(timer, at + lookAhead + 1, divisors_[timer]);
  }
}

void Timers::keepCountsThrough(Clock now, auto change) {
  const Clock earliest = now + lookAhead + 1;
  std::array<int, count> ticks{};
  for (int timer = 0; timer < count; ++timer) {
    const Clock left = timer % 2 != 0 && isJoined(timer)
                           ? (firesAt_[timer] - firesAt_[timer - 1]) / period(timer - 1)
                           : (firesAt_[timer] - firstTick(timer, earliest)) / step(timer);
    ticks[timer] = static_cast<int>(std::clamp<Clock>(left, 0, 255));
  }
  const auto before = firesAt_;
  change();
  findPeriods();
  for (int timer = 0; timer < count; ++timer) {
    const bool runOut = timer % 2 != 0 && isJoined(timer) && before[timer] < earliest + joinDelay;
    if (!runOut) schedule(timer, earliest, ticks[timer]);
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
