#pragma once

#include <array>
#include <optional>
#include <vector>

#include "formats/spectrum/snapshot.hpp"
#include "machine/machine.hpp"
#include "machine/noise.hpp"
#include "machine/spectrum/display.hpp"
#include "machine/spectrum/keyboard.hpp"
#include "machine/spectrum/timing.hpp"

namespace sizelab::spectrum {

struct Jump {
  uint16_t from = 0;
  uint16_t to = 0;
};

/// What the processor does to the picture and the sound in one frame.
struct FrameLog {
  /// No instruction writes more often than once in three cycles, and a frame in which a tape block
  /// loads ends there.
  std::array<Change, 72000 / 3 + addressSpaceSize> changes;
  std::vector<SoundWrite> ay;
  Bank lostWrites;  ///< Where writes to ROM go.
};

/// For each ROM address, an address within the first instruction in RAM that used it, or 0.
using RomUsers = std::array<uint16_t, bankSize>;

/// Everything on the other side of the processor's pins: memory with its paging and contention,
/// and the ports. The paths that nearly every instruction takes are inline and make no calls.
class Bus {
 public:
  struct Parts {
    Snapshot& state;
    ByteView rom;
    const Keyboard& keyboard;
    RomUsers& romReaders;
    Noise& noise;
    uint8_t& usedBanks;  ///< Gains a bit for each bank that is paged in.
    FrameLog& log;
  };

  int32_t deadline = 0;
  /// The jump that stopped the run: one from RAM into ROM, or any if all are watched.
  std::optional<Jump> watchedJump;

  /// How much of each quarter of the address space is logged, from its start, as `Pages` sees it.
  using LoggedSizes = std::array<uint16_t, 4>;

  Bus(const Parts& parts, const LoggedSizes& logged);

  void watchAllJumps(bool all);
  /// Above and below the paper no access waits, and saying so spares looking that up.
  void setContending(bool contending);
  std::span<Change> changes() const { return {parts_.log.changes.data(), nextChange_}; }

  uint8_t fetch(uint16_t address, int32_t& time) const { return load(address, 4, time); }
  uint8_t readOperand(uint16_t address, int32_t& time) const { return load(address, 3, time); }

  uint8_t read(uint16_t address, uint16_t from, int32_t& time) {
    if (from >= bankSize && address < romEnd_ && parts_.romReaders[address] == 0) [[unlikely]] {
      parts_.romReaders[address] = from;
    }
    return readOperand(address, time);
  }

  void write(uint16_t address, uint8_t value, int32_t& time) {
    if (!isQuiet(address)) time += delays_[time];
    time += 3;
    poke(address, value, time);
  }

  void poke(uint16_t address, uint8_t value, int32_t time) {
    const size_t slot = slotOf(address);
    const size_t offset = offsetOf(address);
    if (offset < loggedSize_[slot]) {
      *nextChange_ = {time, static_cast<uint16_t>(loggedAs_[slot] + offset), value,
                      Change::Kind::Memory};
      nextChange_ += writable_[slot][offset] != value ? 1 : 0;
    }
    writable_[slot][offset] = value;
  }

  void idle(uint16_t address, int count, int32_t& time) const {
    if (holdsIdle_[slotOf(address)]) [[unlikely]] {
      for (; count > 0; --count) {
        time += delays_[time] + 1;
      }
    } else {
      time += count;
    }
  }

  uint8_t in(uint16_t port, int32_t& time) {
    idle(port, 1, time);
    finishPortCycle(port, time);
    return readPort(port, time - 1);
  }

  void out(uint16_t port, uint8_t value, int32_t& time) {
    idle(port, 1, time);
    writePort(port, value, time);
    finishPortCycle(port, time);
  }

  void jump(uint16_t from, uint16_t to) {
    if (to < watchedBelow_ && from >= watchedFrom_) [[unlikely]] {
      watchedJump = Jump{from, to};
      deadline = 0;
    }
  }

  uint8_t refreshRead(uint8_t value) {
    return (value & 0x80) | (parts_.noise.read(value << 1) >> 1);
  }
  void refreshWritten() { parts_.noise.noteWrite(); }

  bool isQuiet(uint16_t address) const { return quiet_[slotOf(address)] != 0; }

  uint8_t peek(uint16_t address) const { return readable_[slotOf(address)][offsetOf(address)]; }

 private:
  static size_t slotOf(size_t address) { return address / bankSize; }
  static size_t offsetOf(size_t address) { return address % bankSize; }

  uint8_t load(uint16_t address, int length, int32_t& time) const {
    if (const uintptr_t origin = quiet_[slotOf(address)]; origin != 0) [[likely]] {
      time += length;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): as a pointer, the origin would be out of bounds.
      return *reinterpret_cast<const uint8_t*>(origin + address);
    }
    time += delays_[static_cast<uint32_t>(time)] + length;
    return peek(address);
  }

  /// The ULA holds up its own port once, and any other as it would that memory address.
  void finishPortCycle(uint16_t port, int32_t& time) const {
    if (port % 2 == 0 && timing_.hasUla) {
      time += delays_[time] + 3;
    } else {
      idle(port, 3, time);
    }
  }

  [[gnu::noinline]] uint8_t readPort(uint16_t port, int32_t time);
  [[gnu::noinline]] void writePort(uint16_t port, uint8_t value, int32_t time);
  uint8_t readUla(uint16_t port) const;
  uint8_t readAy() const;
  uint8_t floatingByte(int32_t time) const;
  void writeUla(uint8_t value, int32_t time);
  void writePaging(uint8_t& port, uint8_t value, int32_t time);
  void log(const Change& change) { *nextChange_++ = change; }
  void mapMemory();

  // By quarter of the address space.
  /// Where address 0 would lie if the quarter's page went on downwards, or 0 while it is contended.
  std::array<uintptr_t, 4> quiet_{};
  std::array<bool, 4> holdsIdle_{};
  std::array<const uint8_t*, 4> readable_{};
  std::array<uint8_t*, 4> writable_{};
  std::array<uint16_t, 4> loggedSize_{};
  std::array<uint16_t, 4> loggedAs_{};

  int romEnd_ = 0;
  int watchedBelow_ = 0;
  int watchedFrom_ = bankSize;
  const uint8_t* delays_;
  Change* nextChange_;
  LoggedSizes logged_;
  bool contending_ = true;
  const Timing& timing_;
  Parts parts_;
};

}  // namespace sizelab::spectrum
