#pragma once

#include "music/convert.hpp"
#include "report/json.hpp"

namespace sizelab::report {

struct MusicOutcome {
  int dumpFrames = 0;
  int skippedFrames = 0;  ///< Before those; the loop's frames do not count them.
  music::Loop loop;
  music::Tune tune;
  music::Conversion conversion;
  /// If detail was given up for a budget: the size without, and what changed.
  std::optional<int> exactTotal;
  std::vector<std::string> changes;
};

std::string musicText(const MusicOutcome& outcome);
Json musicJson(const MusicOutcome& outcome);

}  // namespace sizelab::report
