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

using Command = std::vector<std::string>;

/// One run of a command, which must end with `status`.
Cost measure(const Command& command, int status = 0);
/// Each command's cheapest run, without its output. They take turns, so that a slow spell of the
/// host meets them all.
std::vector<Cost> race(const std::vector<Command>& commands, int runs, int status = 0);

/// Frames per processor-second on a bare Z80: no contention, picture or sound.
double libz80exSpeed(Bytes memory, uint16_t entry, int frames);

/// Each prints a table in Markdown.
void benchmarkCommands(const Path& sizelab);
void benchmarkSpectrum(const Path& sizelab, const std::vector<Path>& programs);
void benchmarkAtari(const Path& sizelab, const std::vector<Path>& programs);
void benchmarkSearch(const Path& sizelab, const Path& source);

}  // namespace sizelab::bench
