#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace sizelab::bench {

struct Cost {
  double processorSeconds = 0;
  double elapsedSeconds = 0;
  double peakMegabytes = 0;
  std::string output;
};

/// The cheapest of several runs of a command, which must end with `status`.
Cost measure(const std::vector<std::string>& command, int runs = 3, int status = 0);

/// Frames per processor-second on a bare Z80: no contention, picture or sound.
double libz80exSpeed(Bytes memory, uint16_t entry, int frames);

/// Each prints a table in Markdown.
void benchmarkCommands(const Path& sizelab);
void benchmarkSpectrum(const Path& sizelab, const std::vector<Path>& programs);
void benchmarkAtari(const Path& sizelab, const std::vector<Path>& programs);
void benchmarkSearch(const Path& sizelab, const Path& source);

}  // namespace sizelab::bench
