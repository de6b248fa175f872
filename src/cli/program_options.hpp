#pragma once

#include "cli/command.hpp"
#include "launch/launch.hpp"

namespace sizelab::cli {

/// The PROGRAM, and the options that every command takes with one.
struct ProgramOptions {
  Path path;
  launch::Options launch;
  std::optional<int> limit;
  int jobs = 0;  ///< 0 for as many as there are cores.
  uint32_t seed = 1;

  /// The PROGRAM, a command's own options, and the common ones.
  Options around(const Options& own);

  /// Reports any warnings.
  launch::Loaded load(Console& console) const;

  /// The files that no output may replace.
  std::vector<Path> inputs(const launch::Loaded& loaded) const;
};

}  // namespace sizelab::cli
