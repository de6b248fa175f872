#pragma once

#include <optional>

#include "machine/atari/serial_output.hpp"
#include "machine/atari/speaker.hpp"

namespace sizelab::atari {

/// Sound, timers, keyboard and RANDOM. A timer is followed pulse by pulse only while somebody can
/// hear it or wait for it; the others catch up by division. Without a speaker nobody listens.
class Pokey {
 public:
  // clang-format off
  enum Register : uint8_t {
    Audctl = 8, Stimer, Skres, Potgo, Serout = 13, Irqen, Skctl,
    Allpot = 8, Kbcode, Random, Serin = 13, Irqst, Skstat,
  };
  // clang-format on

  /// Only IRQST needs `runTo` first.
  uint8_t read(int reg, Clock now) const;
  uint8_t random(Clock now) const;
  void write(int reg, uint8_t value, Clock now, Speaker* speaker);

  [[gnu::noinline]] void runTo(Clock now, Speaker* speaker);
  /// Also brings the timers that nobody follows up to date, so that the speaker may come or go.
  void settle(Clock now, Speaker* speaker);

  /// Whether time alone may bring an IRQ.
  bool isTiming() const { return (irqEnable_ & ~(breakIrq | keyIrq)) != 0; }
  /// Since when the IRQ line is low, or will be before `end` if the program does not act.
  Clock irqBefore(Clock end) const;

  void setKey(std::optional<uint8_t> code, bool shift, Clock now);

  /// AUDF1, AUDC1 and so on to AUDCTL.
  std::array<uint8_t, 9> soundRegisters() const;

  bool inReset() const { return (serialControl_ & 3) == 0; }

 private:
  static constexpr uint8_t completeIrq = 0x08;
  static constexpr uint8_t readyIrq = 0x10;
  static constexpr uint8_t keyIrq = 0x40;
  static constexpr uint8_t breakIrq = 0x80;

  bool inTwoToneMode() const { return (serialControl_ & 8) != 0; }
  bool hasShortNoise() const { return (timers_.control() & 0x80) != 0; }
  bool isFiltered(int channel) const { return (timers_.control() & (4 >> channel)) != 0; }
  int serialTimer() const;
  /// Whether the timers may drive more than sound.
  bool hasLogic() const { return isTiming() || serialControl_ >= 8; }
  int potCount(Clock now) const;
  int level(uint8_t muted) const;

  void retune(Clock now, Speaker* speaker);
  void writeChannel(int reg, uint8_t value, Clock now, Speaker* speaker);
  void writeSerialControl(uint8_t value, Clock now);
  void enableIrqs(uint8_t enable, Clock now);
  void raiseIrq(uint8_t source, Clock at);

  unsigned followedTimers(bool listening) const;
  void skipTimers(unsigned timers, Clock now, bool listening);
  void skipPulses(int channel, Clock first, int period, int64_t count);
  bool passesGate(int channel, Clock at) const;
  bool outputAfterPulse(int channel, bool before, Clock at) const;
  int play(int channel, Clock first, Clock last, Speaker& speaker);
  void pulseChannel(int channel, Clock at);
  [[gnu::noinline]] void pulseLogic(int timer, Clock at);

  Timers timers_;
  /// AUDC1-4.
  std::array<uint8_t, Timers::count> controls_{};
  /// A bit for each channel: its flip-flop, and what the high-pass filter last saw of it.
  uint8_t outputs_ = 0;
  uint8_t filters_ = 0b11;
  /// The timers whose pulses can be heard, and the channels whose square wave counts as its mean.
  uint8_t audible_ = 0;
  uint8_t ultrasonic_ = 0;
  /// Two-tone mode restarts the first two timers shortly after one of them fires.
  Clock restartAt_ = neverClock;

  Clock noiseStart_ = 0;
  Clock resetStart_ = -100;
  Clock potStart_ = 0;
  SerialOutput serial_;
  uint8_t serialControl_ = 0;

  uint8_t irqEnable_ = 0;
  uint8_t irqPending_ = 0;
  Clock irqSince_ = neverClock;

  uint8_t keyCode_ = 0xFF;
  bool keyDown_ = false;
  bool shiftDown_ = false;
};

}  // namespace sizelab::atari
