#include "recording_bus.hpp"

#include <fmt/format.h>

#include <ostream>

namespace sizelab::z80 {

std::ostream& operator<<(std::ostream& stream, const BusEvent& event) {
  return stream << fmt::format("{} {} {:04x} {:x}", event.time, event.type, event.address,
                               event.value);
}

void RecordingBus::access(const char* type, uint16_t address, int length, int32_t& time) {
  events.push_back({time, "MC", address});
  events.push_back({time += length, type, address, memory[address]});
}

void RecordingBus::accessPort(const char* type, uint16_t port, uint8_t value, int32_t& time) {
  const bool looksContended = port >> 14 == 1;
  const bool ula = port % 2 == 0;
  if (looksContended) events.push_back({time, "PC", port});
  events.push_back({time + 1, type, port, value});
  for (int cycle = 1; cycle < 4; ++cycle) {
    if (ula ? cycle == 1 : looksContended) events.push_back({time + cycle, "PC", port});
  }
  time += 4;
}

uint8_t RecordingBus::fetch(uint16_t address, int32_t& time) {
  access("MR", address, 4, time);
  return memory[address];
}

uint8_t RecordingBus::readOperand(uint16_t address, int32_t& time) {
  access("MR", address, 3, time);
  return memory[address];
}

void RecordingBus::write(uint16_t address, uint8_t value, int32_t& time) {
  memory[address] = value;
  access("MW", address, 3, time);
}

uint8_t RecordingBus::in(uint16_t port, int32_t& time) {
  const uint8_t value = portValue(port);
  accessPort("PR", port, value, time);
  return value;
}

void RecordingBus::out(uint16_t port, uint8_t value, int32_t& time) {
  accessPort("PW", port, value, time);
}

void RecordingBus::idle(uint16_t address, int count, int32_t& time) {
  for (; count > 0; --count) {
    events.push_back({time++, "MC", address});
  }
}

}  // namespace sizelab::z80
