#pragma once

#include <functional>

#include "music/playback.hpp"

namespace sizelab::music {

/// How one method did.
struct Attempt {
  Method method = Method::Streams;
  int total = 0;
  std::string failure;  ///< Completes a sentence about the method, if it has no total.
};

/// A player that has played its tune right.
struct Conversion {
  Player player;
  int codeSize = 0;
  int dataSize = 0;
  uint16_t origin = 0;  ///< Where a program around it can start without meeting its RAM.
  Playback playback;
  std::vector<Attempt> attempts;

  int total() const { return codeSize + dataSize; }
  int ramSize() const { return player.ram.size + player.zeroPage.size; }
};

/// Is told how many of a job's steps are done.
using Progress = std::function<void(int done, int total)>;

/// The smallest player for a tune that is not silent. Throws InputError if no method can store it.
Conversion convert(const Tune& tune, const Settings& settings, const Progress& progress = {});

}  // namespace sizelab::music
