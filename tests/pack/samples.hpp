#pragma once

#include <random>

#include "program/program.hpp"

namespace sizelab::pack {

inline Bytes noise(int size, uint32_t seed = 1) {
  std::mt19937 random(seed);
  Bytes bytes(size);
  for (uint8_t& byte : bytes) {
    byte = random();
  }
  return bytes;
}

/// Literals, repeats near and far, and runs, in the proportions of code with its tables.
inline Bytes codeLike(int size, uint32_t seed = 1) {
  std::mt19937 random(seed);
  Bytes bytes{0x3E};
  for (size_t offset = 1; std::ssize(bytes) < size;) {
    const unsigned kind = random() % 32;
    if (kind >= 20) offset = 1 + random() % std::min<size_t>(bytes.size(), kind < 30 ? 200 : 2000);
    for (int left = 1 + random() % (kind == 31 ? 600 : 6); left > 0; --left) {
      bytes.push_back(kind < 14 ? random() % 160 : bytes[bytes.size() - offset]);
    }
  }
  bytes.resize(size);
  return bytes;
}

inline Program programOf(Platform platform, uint16_t address, Bytes bytes) {
  return {.platform = platform, .segments = {{address, std::move(bytes)}}, .entry = address};
}

}  // namespace sizelab::pack
