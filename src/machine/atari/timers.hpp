#pragma once

#include <array>
#include <cstdint>

namespace sizelab::atari {

/// Machine cycles since power-on.
using Clock = int64_t;
inline constexpr Clock neverClock = Clock{1} << 56;

/// POKEY's four dividers. None of them counts: each knows when it fires next, which is the cycle on
/// which IRQST would show it. It reloads one cycle before that.
class Timers {
 public:
  static constexpr int count = 4;

  /// AUDF1-4. A new value counts from the next reload.
  std::array<uint8_t, count> divisors{};

  uint8_t control() const { return control_; }
  Clock firesAt(int timer) const { return firesAt_[timer]; }
  /// As the low or the high half of a 16-bit timer.
  bool isJoined(int timer) const { return (control_ & (timer < 2 ? 0x10 : 0x08)) != 0; }

  /// Between firings, while no register changes.
  int period(int timer) const;

  /// Lets a timer fire some times. A low half must not get past its high half.
  void fire(int timer, int64_t times = 1) {
    if (!isJoined(timer) || timer % 2 == 0) {
      firesAt_[timer] += times * period(timer);
    } else {
      reloadPair(timer - 1, firesAt_[timer] + (times - 1) * period(timer) - 1);
    }
  }

  /// Timers 0 and 1, or 2 and 3.
  void reloadPair(int low, Clock at);

  /// For these, every timer must have fired up to `now`.
  void setControl(uint8_t control, Clock now);
  /// The 64 kHz and 15 kHz clocks stand still in reset, and start at a fixed phase.
  void setClocksRunning(bool running, Clock now);
  /// Asynchronous serial input holds the last two timers until a start bit comes.
  void setWaitingForInput(bool waiting, Clock now);

 private:
  bool isFast(int timer) const;
  int step(int timer) const;
  Clock firstTick(int timer, Clock earliest) const;
  void schedule(int timer, Clock earliest, int ticks);
  void keepCountsThrough(Clock now, auto change);

  std::array<Clock, count> firesAt_{neverClock, neverClock, neverClock, neverClock};
  Clock clocksStart_ = neverClock;
  uint8_t control_ = 0;
  bool waitingForInput_ = false;
};

inline bool Timers::isFast(int timer) const {
  return (timer % 2 == 0 || isJoined(timer)) && (control_ & (timer < 2 ? 0x40 : 0x20)) != 0;
}

inline int Timers::step(int timer) const {
  return isFast(timer) ? 1 : control_ % 2 != 0 ? 114 : 28;
}

/// Each reload takes three cycles, which only the fast clock is quick enough to notice.
inline int Timers::period(int timer) const {
  if (!isJoined(timer)) return (divisors[timer] + 1) * step(timer) + (isFast(timer) ? 3 : 0);
  if (timer % 2 == 0) return 256 * step(timer);
  return (divisors[timer] * 256 + divisors[timer - 1] + 1) * step(timer) + (isFast(timer) ? 6 : 0);
}

}  // namespace sizelab::atari
