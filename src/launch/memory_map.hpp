#pragma once

#include <cstdint>

#include "program/target.hpp"

namespace sizelab::launch {

/// The Atari's OS counts this up every 256 frames, and from 128 on it dims and cycles the colours.
inline constexpr uint16_t attractTimer = 0x4D;

/// The variables, buffers and stack of BASIC or the OS, and the Atari's hardware.
constexpr bool belongsToSystem(Platform platform, uint16_t address) {
  if (platform == Platform::Spectrum) return address >= 0x5B00 && address < 0x5E00;
  return address < 0x80 || (address >= 0x100 && address < 0x600) || (address & 0xF800) == 0xD000;
}

/// RAM that neither the system nor its start-up screen uses.
constexpr bool isFreeRam(Platform platform, uint16_t address) {
  const bool inRange = platform == Platform::Spectrum ? address >= 0x5B00 : address < 0xBC00;
  return inRange && !belongsToSystem(platform, address);
}

}  // namespace sizelab::launch
