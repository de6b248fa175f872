#include <z80ex/z80ex.h>

#include <ctime>
#include <memory>

#include "measure.hpp"

namespace sizelab::bench {

double libz80exSpeed(Bytes memory, uint16_t entry, int frames) {
  constexpr int cyclesPerFrame = 70908;
  constexpr int ramStart = 0x4000;
  const auto read = [](Z80EX_CONTEXT*, uint16_t address, int, void* bytes) {
    return static_cast<uint8_t*>(bytes)[address];
  };
  const auto write = [](Z80EX_CONTEXT*, uint16_t address, uint8_t byte, void* bytes) {
    if (address >= ramStart) static_cast<uint8_t*>(bytes)[address] = byte;
  };
  const auto idleBus = [](auto...) -> uint8_t { return 0xFF; };
  const std::unique_ptr<Z80EX_CONTEXT, void (*)(Z80EX_CONTEXT*)> processor(
      z80ex_create(
          read, memory.data(), write, memory.data(), idleBus, nullptr, [](auto...) {}, nullptr,
          idleBus, nullptr),
      z80ex_destroy);
  // As BASIC leaves them at USR.
  for (const auto& [name, value] : {std::pair<Z80_REG_T, int>(regPC, entry),
                                    {regBC, entry},
                                    {regSP, 0x7FE8},
                                    {regIY, 0x5C3A},
                                    {regIM, 1},
                                    {regIFF1, 1},
                                    {regIFF2, 1}}) {
    z80ex_set_reg(processor.get(), name, value);
  }
  const std::clock_t start = std::clock();
  for (int frame = 0; frame < frames; ++frame) {
    for (int cycles = 0; cycles < cyclesPerFrame || z80ex_last_op_type(processor.get()) != 0;) {
      cycles += z80ex_step(processor.get());
    }
    z80ex_int(processor.get());
  }
  return frames / (static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

}  // namespace sizelab::bench
