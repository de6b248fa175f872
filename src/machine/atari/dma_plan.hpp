#pragma once

#include <array>
#include <atomic>

#include "machine/atari/standard.hpp"

namespace sizelab::atari {

/// A bit for each cycle of a line.
__extension__ using CycleSet = unsigned __int128;

/// All that decides which cycles ANTIC takes on a line.
struct DmaSettings {
  /// How often the playfield needs a byte: 0 for never, or every 2, 4 or 8 cycles for 1, 2 or 3.
  uint8_t pace = 0;
  bool text = false;
  bool firstRow = false;  ///< Of the mode line: only then are names or bitmap bytes fetched.
  uint8_t width = 0;      ///< Of the fetch: none, narrow, normal or wide.
  uint8_t delay = 0;      ///< In cycles, from HSCROL.
  uint8_t objectDma = 0;  ///< None, missiles, or players and missiles.
  uint8_t listBytes = 0;  ///< An instruction is 1, and an address 2.

  static constexpr int keyCount = 1 << 13;
  int key() const {
    return listBytes | firstRow << 2 | text << 3 | pace << 4 | width << 6 | objectDma << 8 |
           delay << 10;
  }

  int period() const { return 1 << pace; }
  /// The usual first tick.
  int start() const { return 34 - 8 * width + delay; }
  /// The usual number of ticks.
  int count() const { return pace == 0 || width == 0 ? 0 : (48 + 16 * width) >> pace; }
};

/// How one line's cycles are shared. A slot is a cycle that is left to the processor.
struct DmaPlan {
  /// Where the playfield's DMA clock fires. A character's name is fetched on the tick, a bitmap
  /// byte two cycles later, and a character's shape three.
  CycleSet ticks = 0;
  /// The cycles taken for anything but memory refresh.
  CycleSet fetches = 0;
  /// The last 8 cycles' ticks that are still going round as the line ends, which is a fault.
  uint8_t leftover = 0;
  uint8_t slots = 0;
  std::array<uint8_t, cyclesPerLine + 1> cycleOf{};
  /// The first slot at or after a cycle.
  std::array<uint8_t, cyclesPerLine + 1> slotAt{};

  /// The plan of a line whose settings stay as they are. Each is worked out once and kept.
  static const DmaPlan& usual(const DmaSettings& settings) {
    const DmaPlan* plan = known[settings.key()].load(std::memory_order_acquire);
    return plan != nullptr ? *plan : remember(settings);
  }

  /// The plan of a line that starts with the previous one's DMA clock still running.
  [[gnu::noinline]] static DmaPlan inheriting(uint8_t leftover, const DmaSettings& settings);

  /// This plan with other settings from a cycle on.
  DmaPlan changedAt(int cycle, const DmaSettings& settings) const;

  bool isFree(int cycle) const { return slotAt[cycle + 1] != slotAt[cycle]; }

 private:
  [[gnu::noinline]] static const DmaPlan& remember(const DmaSettings& settings);

  static inline std::array<std::atomic<const DmaPlan*>, DmaSettings::keyCount> known{};
};

}  // namespace sizelab::atari
