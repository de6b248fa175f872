#pragma once

#include "machine/atari/timers.hpp"

namespace sizelab::atari {

/// POKEY's transmitter. Nothing listens, but programs can use its interrupts and two-tone mode.
class SerialOutput {
 public:
  /// From a timer's firing to what it does here.
  static constexpr int delay = 2;

  bool isIdle(Clock now) const { return (bitsLeft_ == 0) == (now >= idleChangesAt_); }
  bool isWorking() const { return bitsLeft_ != 0 || queued_; }
  bool bit() const { return (bits_ & 1) != 0; }

  void queue(uint8_t byte) {
    next_ = byte;
    queued_ = true;
  }

  /// Every second pulse moves a bit. Returns whether the queued byte was taken.
  bool pulse(Clock at) {
    shifts_ = !shifts_;
    if (!shifts_ || !isWorking()) return false;
    if (bitsLeft_ > 1) {
      --bitsLeft_;
      bits_ >>= 1;
      return false;
    }
    const bool takes = queued_;
    if (takes == (bitsLeft_ == 0)) idleChangesAt_ = at + delay;
    if (takes) bits_ = 0x200 | next_ << 1;  // Between a start bit and a stop bit.
    bitsLeft_ = takes ? 10 : 0;
    queued_ = false;
    return takes;
  }

  /// While there is nothing to send.
  void skipPulses(int64_t count) { shifts_ = shifts_ != (count % 2 != 0); }
  void resetClock() { shifts_ = false; }

  void reset() {
    bitsLeft_ = 0;
    queued_ = false;
  }

 private:
  Clock idleChangesAt_ = 0;
  uint16_t bits_ = 1;
  uint8_t bitsLeft_ = 0;
  uint8_t next_ = 0;
  bool queued_ = false;
  bool shifts_ = false;
};

}  // namespace sizelab::atari
