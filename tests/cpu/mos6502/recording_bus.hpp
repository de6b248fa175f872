#pragma once

#include <ostream>
#include <vector>

#include "cpu/mos6502/core.hpp"

namespace sizelab::mos6502 {

struct BusCycle {
  uint16_t address = 0;
  uint8_t value = 0;
  bool writes = false;

  bool operator==(const BusCycle&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const BusCycle& cycle) {
    return out << (cycle.writes ? "write " : "read ") << cycle.address << '=' << +cycle.value;
  }
};

/// 64K of RAM that notes the cycles of one instruction.
struct RecordingBus {
  Registers regs;
  Bytes memory = Bytes(addressSpaceSize);
  std::vector<BusCycle> cycles;
  bool nmi = false;

  /// Runs one instruction and returns its duration.
  int32_t step() {
    cycles.clear();
    return Core<RecordingBus>::run(*this, 0);
  }

  uint8_t fetch(uint16_t address) {
    cycles.push_back({address, memory[address]});
    return memory[address];
  }
  void idle(uint16_t address) { fetch(address); }
  uint8_t read(uint16_t address, int32_t /*time*/, uint16_t /*from*/) { return fetch(address); }
  int32_t write(uint16_t address, uint8_t value, int32_t time) {
    cycles.push_back({address, memory[address] = value, true});
    return time + 1;
  }
  void rewrite(uint16_t address, uint8_t value, int32_t time) { write(address, value, time); }
  void branched(uint16_t /*from*/, uint16_t /*to*/) {}
  void jumped(uint16_t /*from*/, uint16_t /*to*/, Mnemonic /*how*/) {}
  bool acknowledgeNmi(int32_t /*time*/) { return std::exchange(nmi, false); }
  static int32_t deadline() { return 0; }
  Registers& registers() { return regs; }
};

}  // namespace sizelab::mos6502
