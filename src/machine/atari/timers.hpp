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
  /// A timer that fires within so many cycles has run out already, whatever happens to its clock.
  static constexpr int lookAhead = 4;

  Timers() { findPeriods(); }

  uint8_t divisor(int timer) const { return divisors_[timer]; }
  uint8_t control() const { return control_; }
  Clock firesAt(int timer) const { return firesAt_[timer]; }
  /// As the low or the high half of a 16-bit timer.
  bool isJoined(int timer) const { return (control_ & (timer < 2 ? 0x10 : 0x08)) != 0; }

  /// Of the 15 kHz clock, which also scans the paddles.
  Clock slowTicksBetween(Clock from, Clock to) const;

  /// Between firings, while no register changes.
  int period(int timer) const { return periods_[timer]; }

  /// Lets a timer fire some times. A low half must not get past its high half, which reloads it.
  void fire(int timer, int64_t times = 1) {
    firesAt_[timer] += times * periods_[timer];
    if (timer % 2 == 0 || !isJoined(timer)) return;
    firesAt_[timer - 1] =
        firesAt_[timer] - joinDelay - Clock{divisors_[timer]} * periods_[timer - 1];
  }

  /// AUDF1-4. It counts from the next reload.
  void setDivisor(int timer, uint8_t divisor) {
    divisors_[timer] = divisor;
    findPeriods();
  }

  /// Timers 0 and 1, or 2 and 3.
  void reloadPair(int low, Clock at);

  /// For these, every timer must have fired up to `now + lookAhead`.
  void setControl(uint8_t control, Clock now);
  /// The 64 kHz and 15 kHz clocks stand still in reset, and start at a fixed phase.
  void setClocksRunning(bool running, Clock now);
  /// Asynchronous serial input holds the last two timers until a start bit comes.
  void setWaitingForInput(bool waiting, Clock now);

 private:
  /// From a low half firing for the last time to its high half firing.
  static constexpr int joinDelay = 3;

  void findPeriods();
  bool isFast(int timer) const;
  int step(int timer) const;
  Clock firstTick(int timer, Clock earliest) const;
  void schedule(int timer, Clock earliest, int ticks);
  void keepCountsThrough(Clock now, auto change);

  std::array<Clock, count> firesAt_{neverClock, neverClock, neverClock, neverClock};
  std::array<int, count> periods_{};
  std::array<uint8_t, count> divisors_{};
  Clock clocksStart_ = neverClock;
  uint8_t control_ = 0;
  bool waitingForInput_ = false;
};

}  // namespace sizelab::atari
