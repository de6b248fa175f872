#pragma once

#include <gtest/gtest.h>

#include <string>

#include "launch/atari.hpp"

namespace sizelab::atari {

/// The colours that the source starts with.
enum StartColour : uint8_t {
  P0 = 0x12,
  P1 = 0x22,
  P2 = 0x32,
  P3 = 0x42,
  Pf0 = 0x52,
  Pf1 = 0x62,
  Pf2 = 0x72,
  Pf3 = 0x82,
  Back = 0x92
};

/// A machine that runs some MADS source from $2000, with the OS's interrupts and the screen off.
/// The source knows the usual register names, and `beam N`, which returns on cycle 104 before line
/// N.
class Rig {
 public:
  explicit Rig(const std::string& source, const launch::Options& options = {});

  Machine& machine() { return *machine_; }
  /// Returns the last frame.
  Frame run(int frames = 2, Wanted wanted = {});
  /// What the source has stored from $80 on, after running.
  Bytes results(int count);
  /// Of the last frame, by scan line and colour clock. `half` picks the right hi-res pixel.
  uint8_t colourAt(int line, int clock, int half = 0) const;
  Bytes coloursFrom(int line, int clock, int count, int stride = 1) const;
  /// After the start has faded.
  std::vector<int16_t> listen(int frames = 10);

 private:
  std::unique_ptr<Machine> machine_;
  Frame frame_;
};

}  // namespace sizelab::atari
