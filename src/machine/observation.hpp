#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "cpu/state.hpp"
#include "machine/time.hpp"

/// What a machine tells the tools that look into a run.
namespace sizelab {

enum class Region : uint8_t { Ram, Rom, Hardware };

/// A bit for each 256 bytes of memory. The Spectrum's bank 5 is always at $4000 here, and its bank
/// 7 at 0.
using Pages = std::bitset<256>;

/// A write that may be seen or heard.
struct Change {
  enum class Kind : uint8_t {
    Memory,   ///< A watched byte took another value.
    Picture,  ///< So did a register or port that shapes the picture.
    Sound,    ///< Any write to a sound chip.
    Level,    ///< One that moves the speaker directly, so that its timing is pitch.
    Wait,     ///< The processor waits for the end of the line.
  };

  // No defaults, so that a large log costs nothing until it is used.
  int32_t cycle;  ///< Within the frame.
  uint16_t address;
  uint8_t value;
  Kind kind;

  /// All but the time.
  constexpr uint32_t what() const {
    return address | value << 16 | static_cast<uint32_t>(kind) << 24;
  }
};

/// The result of `Emulator::runFor`. The view lasts until the machine runs again.
struct Stint {
  std::span<const Change> changes;
  bool endedFrame = false;
};

class Tracer {
 public:
  virtual ~Tracer() = default;

  /// Before each instruction. False stops the run there.
  virtual bool instruction(const cpu::State& state, Cycles cycleInFrame) = 0;
  /// An interrupt was taken in this state.
  virtual void interrupt(const cpu::State& state) = 0;
};

/// Both machines' sources of noise follow the clock, so any edit to a program changes them. With a
/// seed they follow the order of reading instead.
class Noise {
 public:
  void replay(uint32_t seed) { state_ = seed * 0x9E3779B9U | 1; }

  /// What the program gets, given what the machine would have returned.
  uint8_t read(uint8_t natural) {
    steps_.set(static_cast<uint8_t>(natural - last_));
    last_ = natural;
    ++reads_;
    if (state_ == 0) return natural;
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_ >> 24;
  }
  void noteWrite() { written_ = true; }

  int64_t reads() const { return reads_; }
  /// The program sets it, or reads it so regularly that it moves in only a few different steps.
  bool isCounter() const { return written_ || (reads_ >= 64 && steps_.count() <= 16); }

 private:
  uint32_t state_ = 0;
  int64_t reads_ = 0;
  std::bitset<256> steps_;
  uint8_t last_ = 0;
  bool written_ = false;
};

}  // namespace sizelab
