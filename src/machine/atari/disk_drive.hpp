#pragma once

#include <map>

#include "formats/atari/atr.hpp"
#include "machine/atari/board.hpp"

namespace sizelab::atari {

/// Drive 1. It answers calls of the OS's serial I/O routine at once, instead of the serial bus.
/// What is written stays in memory.
class DiskDrive {
 public:
  /// No drive: every request times out.
  DiskDrive() = default;
  explicit DiskDrive(atr::Disk disk) : disk_(std::make_shared<atr::Disk>(std::move(disk))) {}

  /// Carries out the request in the device control block, and returns to the caller.
  void serve(Board& board);

 private:
  uint8_t carryOut(Board& board);

  std::shared_ptr<const atr::Disk> disk_;
  std::map<size_t, Bytes> written_;
};

}  // namespace sizelab::atari
