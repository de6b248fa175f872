#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "machine/time.hpp"
#include "program/program.hpp"

namespace sizelab::codec {

/// A Z80's `out`, or a 6502's write to the Atari's chips.
struct ChipWrite {
  uint16_t address = 0;
  uint8_t value = 0;
};

/// A processor with 64K of RAM and nothing else: no ROM, interrupts, contention or DMA. It proves
/// generated routines, so memory and registers hold noise for them to trip over.
class BareMachine {
 public:
  enum class Fill { Noise, Zeros };

  explicit BareMachine(const Program& program, Fill fill = Fill::Noise);

  /// Runs a subroutine with this value in A. Returns its time, the return included, or nothing if
  /// it has not returned within the limit.
  std::optional<Cycles> call(uint16_t address, Cycles limit, uint8_t accumulator = 0xA5);

  Bytes memory;
  /// The addresses that calls have written to, apart from the stack that they were given.
  std::bitset<addressSpaceSize> written;
  /// Of the last call.
  std::vector<ChipWrite> chipWrites;

 private:
  uint8_t noise();
  std::optional<Cycles> callZ80(uint16_t address, int32_t limit, uint8_t accumulator);
  std::optional<Cycles> call6502(uint16_t address, int32_t limit, uint8_t accumulator);

  Platform platform_;
  uint32_t noise_ = 1;
};

}  // namespace sizelab::codec
