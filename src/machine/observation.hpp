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

}  // namespace sizelab
