#include "machine/atari/pokey.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "machine/atari/polynomials.hpp"

namespace sizelab::atari {
namespace {

// The bits of AUDC1-4.
constexpr uint8_t volumeBits = 0x0F;
constexpr uint8_t volumeOnly = 0x10;
constexpr uint8_t pureTone = 0x20;
constexpr uint8_t fourBitNoise = 0x40;
constexpr uint8_t ungated = 0x80;

constexpr unsigned allTimers = 0b1111;
constexpr std::array<uint8_t, Timers::count> timerIrqs{0x01, 0x02, 0x00, 0x04};
constexpr int lastPotCount = 228;

/// By twice the sum of the volumes. The output saturates: two full channels are one and a half
/// times as loud as one, and four about twice.
constexpr auto loudness = [] {
  std::array<int, 121> levels{};
  double headroom = 1;
  for (int& level : levels) {
    level = static_cast<int>(26000 * (1 - headroom));
    headroom *= 0.9773;
  }
  return levels;
}();

}  // namespace

uint8_t Pokey::read(int reg, Clock now) const {
  if (reg == Random) return random(now);
  if (reg < Allpot) return potCount(now);
  switch (reg) {
    case Allpot: return potCount(now) < lastPotCount ? 0xFF : 0x00;
    case Kbcode: return keyCode_;
    case Irqst: return ~(irqPending_ | (serial_.isIdle(now) ? completeIrq : 0));
    case Skstat: return ~(keyDown_ << 2 | shiftDown_ << 3);
    default: return 0xFF;
  }
}

/// In reset, ones shift in from the top.
uint8_t Pokey::random(Clock now) const {
  const uint8_t running = polynomials::random(now - noiseStart_, hasShortNoise());
  if (!inReset()) return running;
  return running | 0xFF00 >> std::clamp<Clock>(now - resetStart_ - 1, 0, 8);
}

/// With no paddles, every scan runs to its end.
int Pokey::potCount(Clock now) const {
  const bool fast = (serialControl_ & 4) != 0;
  const Clock count = fast ? now - potStart_ : timers_.slowTicksBetween(potStart_, now);
  return static_cast<int>(std::min<Clock>(count, lastPotCount));
}

void Pokey::write(int reg, uint8_t value, Clock now, Speaker* speaker) {
  if (reg < Audctl) return writeChannel(reg, value, now, speaker);
  if (reg == Potgo) potStart_ = now;
  if (reg == Potgo || (reg == Audctl && value == timers_.control())) return;
  if (reg == Skctl && value == serialControl_ && !inReset()) return;
  // STIMER is too late for a timer that fires within three cycles.
  const bool retimes = reg == Audctl || reg == Skctl;
  settle(now + (reg == Stimer ? 3 : retimes ? Timers::lookAhead : 0), speaker);
  switch (reg) {
    case Audctl:
      timers_.setControl(value, now);
      filters_ |= (isFiltered(0) ? 0 : 1) | (isFiltered(1) ? 0 : 2);
      break;
    case Stimer:
      timers_.reloadPair(0, now + 3);
      timers_.reloadPair(2, now + 3);
      restartAt_ = neverClock;
      outputs_ = allTimers;
      break;
    case Serout: serial_.queue(value); break;
    case Irqen: enableIrqs(value, now); break;
    case Skctl: writeSerialControl(value, now); break;
    default: break;
  }
  retune(now, speaker);
}

void Pokey::writeChannel(int reg, uint8_t value, Clock now, Speaker* speaker) {
  const int channel = reg / 2;
  const bool isDivisor = reg % 2 == 0;
  if (value == (isDivisor ? timers_.divisor(channel) : controls_[channel])) return;
  // A timer that fires on the next cycle has just reloaded. Besides its own, the write may bear on
  // the other half of its pair, or make the timer that filters it worth following.
  runTo(now + 1, speaker);
  const unsigned own = timers_.isJoined(channel) ? 0b11 << (channel & 2) : 1 << channel;
  skipTimers(channel < 2 && isFiltered(channel) ? allTimers : own, now + 1, speaker != nullptr);
  if (isDivisor) {
    timers_.setDivisor(channel, value);
  } else {
    controls_[channel] = value;
  }
  retune(now + 1, speaker);
}

void Pokey::writeSerialControl(uint8_t value, Clock now) {
  const bool wasInReset = inReset();
  const uint8_t changes = serialControl_ ^ value;
  serialControl_ = value;
  if (inReset() != wasInReset) {
    (wasInReset ? noiseStart_ : resetStart_) = now;
    timers_.setClocksRunning(wasInReset, now);
  }
  if ((changes & 0x10) != 0) timers_.setWaitingForInput((value & 0x10) != 0, now);
  if ((value & 0x70) == 0) serial_.resetClock();
  if (inReset()) serial_.reset();
  enableIrqs(irqEnable_, now);
}

/// The transmitter's "complete" is not latched: it interrupts for as long as it is idle.
void Pokey::enableIrqs(uint8_t enable, Clock now) {
  irqEnable_ = enable;
  irqPending_ &= enable;
  const bool complete = (enable & completeIrq) != 0 && serial_.isIdle(now + SerialOutput::delay);
  irqSince_ = irqPending_ != 0 || complete ? std::min(irqSince_, now) : neverClock;
}

void Pokey::raiseIrq(uint8_t source, Clock at) {
  irqPending_ |= source;
  enableIrqs(irqEnable_, at);
}

Clock Pokey::irqBefore(Clock end) const {
  if (irqSince_ != neverClock || !isTiming()) return irqSince_;
  Pokey future = *this;
  future.runTo(end - 1, nullptr);
  return future.irqSince_;
}

void Pokey::setKey(std::optional<uint8_t> code, bool shift, Clock now) {
  const bool scanning = (serialControl_ & 2) != 0;
  const bool fresh = code && (!keyDown_ || (*code ^ keyCode_) % 64 != 0);
  keyDown_ = code && scanning;
  shiftDown_ = shift;
  if (!fresh || !scanning) return;
  keyCode_ = *code;
  raiseIrq(keyIrq, now);
}

std::array<uint8_t, 9> Pokey::soundRegisters() const {
  std::array<uint8_t, 9> registers{};
  for (size_t channel = 0; channel < Timers::count; ++channel) {
    registers[2 * channel] = timers_.divisor(channel);
    registers[2 * channel + 1] = controls_[channel];
  }
  registers[Audctl] = timers_.control();
  return registers;
}

/// The timer that clocks the transmitter, or -1 for the external clock.
int Pokey::serialTimer() const {
  constexpr std::array timers{-1, 3, 3, 1};
  return timers[serialControl_ >> 5 & 3];
}

/// Works on all four channels at once, a byte for each.
int Pokey::level(uint8_t muted) const {
  constexpr uint32_t eachByte = 0x01010101;
  const auto spread = [](uint32_t bits) { return bits * 0x00204081U & eachByte; };
  const auto controls = std::bit_cast<uint32_t>(controls_) & ~(spread(muted) * 0xFF);
  const uint32_t high =
      spread((outputs_ ^ filters_) & ~ultrasonic_) | (controls / volumeOnly & eachByte);
  const uint32_t halves =
      2 * (controls & high * volumeBits) + (controls & spread(ultrasonic_) * volumeBits);
  return loudness[halves * eachByte >> 24];
}

/// After a change of the registers.
void Pokey::retune(Clock now, Speaker* speaker) {
  constexpr int longestInaudiblePeriod = 36;  // A tone of 24.6 kHz.
  audible_ = 0;
  ultrasonic_ = 0;
#pragma GCC unroll 4
  for (int channel = 0; channel < Timers::count; ++channel) {
    const uint8_t control = controls_[channel];
    if ((control & volumeBits) == 0 || (control & volumeOnly) != 0) continue;
    if (channel < 2 && isFiltered(channel)) {
      audible_ |= 0b101 << channel;
      continue;
    }
    const bool square = (control & ungated) != 0 && (control & pureTone) != 0 && !inTwoToneMode();
    (square && timers_.period(channel) <= longestInaudiblePeriod ? ultrasonic_ : audible_) |=
        1 << channel;
  }
  if (speaker != nullptr) speaker->setPokeyLevel(now, level(speaker->muted));
}

unsigned Pokey::followedTimers(bool listening) const {
  unsigned timers = listening ? audible_ : 0;
  const unsigned awaited = irqEnable_ & ~irqPending_;
  timers |= (awaited & 0b11) | (awaited & 0b100) << 1;
  if (serial_.isWorking() && serialTimer() >= 0) timers |= 1 << serialTimer();
  if (inTwoToneMode()) timers |= 0b11;
  // A low half is reloaded by its high half.
  if (timers_.isJoined(0)) timers |= (timers & 0b0001) << 1;
  if (timers_.isJoined(2)) timers |= (timers & 0b0100) << 1;
  return timers;
}

[[gnu::flatten]] void Pokey::runTo(Clock now, Speaker* speaker) {
  if (speaker == nullptr && !hasLogic() && restartAt_ == neverClock) return;
  const unsigned followed = followedTimers(speaker != nullptr);
  for (;;) {
    // The earliest two firings, with their timers in the low bits.
    Clock first = neverClock * Timers::count;
    Clock second = first;
#pragma GCC unroll 4
    for (int timer = 0; timer < Timers::count; ++timer) {
      if ((followed >> timer & 1) == 0) continue;
      const Clock firing = timers_.firesAt(timer) * Timers::count + timer;
      second = std::min(second, std::max(first, firing));
      first = std::min(first, firing);
    }
    const Clock at = first >> 2;
    if (restartAt_ <= std::min(at, now)) [[unlikely]] {
      timers_.reloadPair(0, std::exchange(restartAt_, neverClock) - 1);
      continue;
    }
    if (at > now) return;
    const int timer = static_cast<int>(first & 3);
    const bool reloadsFollowed =
        timer % 2 != 0 && timers_.isJoined(timer) && (followed >> (timer - 1) & 1) != 0;
    const bool alone = !hasLogic() && !reloadsFollowed;
    const Clock last = alone ? std::min(now, (second >> 2) - 1) : at;
    timers_.fire(timer, speaker != nullptr ? play(timer, at, last, *speaker) : 1);
    if (hasLogic()) pulseLogic(timer, at);
  }
}

/// Sends a channel its timer's pulses, one at least, and returns their number.
int Pokey::play(int channel, Clock first, Clock last, Speaker& speaker) {
  pulseChannel(channel, first);
  speaker.setPokeyLevel(first, level(speaker.muted));
  const int period = timers_.period(channel);
  if (first + period > last) return 1;
  if (channel >= 2 && isFiltered(channel - 2)) return 1;

  // Nothing else changes meanwhile, so the output jumps between two levels.
  const uint8_t bit = 1 << channel;
  bool high = (outputs_ & bit) != 0;
  outputs_ ^= bit;
  int step = level(speaker.muted) - speaker.pokeyLevel;
  int count = 1;
  for (Clock at = first + period; at <= last; at += period, ++count) {
    if (outputAfterPulse(channel, high, at) == high) continue;
    high = !high;
    speaker.addStep(at, std::exchange(step, -step));
  }
  outputs_ = (outputs_ & ~bit) | high << channel;
  speaker.pokeyLevel = level(speaker.muted);
  return count;
}

void Pokey::settle(Clock now, Speaker* speaker) {
  runTo(now, speaker);
  skipTimers(allTimers, now, speaker != nullptr);
}

/// High halves come first, as they reload their low halves.
void Pokey::skipTimers(unsigned timers, Clock now, bool listening) {
#pragma GCC unroll 4
  for (int turn = 0; turn < Timers::count; ++turn) {
    const int timer = turn ^ 1;
    const Clock first = timers_.firesAt(timer);
    if ((timers >> timer & 1) == 0 || first > now) continue;
    const int period = timers_.period(timer);
    const int64_t count = (now - first) / period + 1;
    timers_.fire(timer, count);
    if (listening) skipPulses(timer, first, period, count);
    if (timer == serialTimer()) serial_.skipPulses(count);
  }
}

/// Leaves the channel's flip-flop as a run of pulses would.
void Pokey::skipPulses(int channel, Clock first, int period, int64_t count) {
  constexpr int gateLength = 31;
  const uint8_t control = controls_[channel];
  if ((control & pureTone) != 0) {
    const int cycle = (control & ungated) != 0 ? 2 : 2 * gateLength;
    for (int64_t pulse = count - count % cycle; pulse < count; ++pulse) {
      pulseChannel(channel, first + pulse * period);
    }
    return;
  }
  for (int64_t pulse = count - 1; pulse >= std::max<int64_t>(0, count - gateLength); --pulse) {
    const Clock at = first + pulse * period;
    if (passesGate(channel, at)) return pulseChannel(channel, at);
  }
}

/// The noise reaches each channel one cycle after the one before.
bool Pokey::passesGate(int channel, Clock at) const {
  return (controls_[channel] & ungated) != 0 || inReset() ||
         polynomials::fiveBits(at - noiseStart_ - channel);
}

bool Pokey::outputAfterPulse(int channel, bool before, Clock at) const {
  const uint8_t control = controls_[channel];
  const uint64_t age = inReset() ? 0 : at - noiseStart_ - channel;
  bool high = !before;
  if ((control & pureTone) == 0) {
    high = (control & fourBitNoise) != 0 ? polynomials::fourBits(age)
                                         : polynomials::longNoise(age, hasShortNoise());
  }
  return before != ((before != high) & passesGate(channel, at));
}

void Pokey::pulseChannel(int channel, Clock at) {
  const uint8_t bit = 1 << channel;
  outputs_ = (outputs_ & ~bit) | outputAfterPulse(channel, (outputs_ & bit) != 0, at) << channel;
  if (channel >= 2 && isFiltered(channel - 2)) filters_ ^= (filters_ ^ outputs_) & bit >> 2;
}

void Pokey::pulseLogic(int timer, Clock at) {
  if ((irqEnable_ & timerIrqs[timer]) != 0) raiseIrq(timerIrqs[timer], at);
  if (timer == serialTimer()) raiseIrq(serial_.pulse(at) ? readyIrq : 0, at + SerialOutput::delay);
  // The first timer gives the tone for a 1 bit, unless a break is forced; the second always counts.
  const bool sendsOne = serial_.bit() && (serialControl_ & 0x80) == 0;
  if (inTwoToneMode() && (timer == 1 || (timer == 0 && sendsOne))) restartAt_ = at + 2;
}

}  // namespace sizelab::atari
