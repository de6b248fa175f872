#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cpu/z80/core.hpp"

namespace sizelab::z80 {

/// In the notation of Fuse's test cases: MR, MW, PR and PW are accesses, and MC and PC are the
/// moments at which a 48K Spectrum could hold the processor up.
struct BusEvent {
  int time = 0;
  std::string type;
  int address = 0;
  int value = -1;

  bool operator==(const BusEvent&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const BusEvent& event);

struct RecordingBus {
  Bytes memory = Bytes(addressSpaceSize);
  std::vector<BusEvent> events;
  std::function<uint8_t(uint16_t)> portValue = highByte;
  int32_t deadline = 0;

  // Out of line, as a thousand inlined copies would be slow to compile.
  [[gnu::noinline]] uint8_t fetch(uint16_t address, int32_t& time);
  [[gnu::noinline]] uint8_t readOperand(uint16_t address, int32_t& time);
  [[gnu::noinline]] void write(uint16_t address, uint8_t value, int32_t& time);
  [[gnu::noinline]] uint8_t in(uint16_t port, int32_t& time);
  [[gnu::noinline]] void out(uint16_t port, uint8_t value, int32_t& time);
  [[gnu::noinline]] void idle(uint16_t address, int count, int32_t& time);
  uint8_t read(uint16_t address, uint16_t, int32_t& time) { return readOperand(address, time); }
  void jump(uint16_t, uint16_t) {}
  bool isQuiet(uint16_t) const { return false; }

 private:
  void access(const char* type, uint16_t address, int length, int32_t& time);
  void accessPort(const char* type, uint16_t port, uint8_t value, int32_t& time);
};

}  // namespace sizelab::z80
