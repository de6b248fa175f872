#pragma once

#include <cstdint>
#include <span>

#include "support/bytes.hpp"

/// The project's own operating system for the Atari XL/XE.
namespace sizelab::atari_os {

/// The 16K at $C000-$FFFF, as emulators take it.
ByteView image();

/// Where programs may call, in rising order. Other code is not where the original has it.
std::span<const uint16_t> entryPoints();

struct Range {
  int begin = 0;
  int end = 0;

  bool contains(int address) const { return address >= begin && address < end; }
};

/// The data that means what the original's does, such as fonts and vector tables.
std::span<const Range> stockData();

}  // namespace sizelab::atari_os
