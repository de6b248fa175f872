#pragma once

#include <string>
#include <vector>

#include "support/bytes.hpp"

/// An Atari disk image: a 16-byte header, then the sectors.
namespace sizelab::atr {

struct Disk {
  /// Of all sectors but the first three, which always hold 128 bytes.
  int sectorSize = 128;
  /// The drive's sector 1 comes first.
  std::vector<Bytes> sectors;
};

/// Throws InputError, naming the file, if it is damaged.
Disk read(ByteView file, const std::string& name);

}  // namespace sizelab::atr
