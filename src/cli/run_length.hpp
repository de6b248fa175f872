#pragma once

#include <optional>

#include "cli/command.hpp"
#include "machine/machine.hpp"

namespace sizelab::cli {

/// The options that say where a run ends.
class RunLength {
 public:
  explicit RunLength(double usualSeconds) : usualSeconds_(usualSeconds) {}

  /// --frames and --seconds, followed by a command's other options.
  Options before(const Options& others);

  /// Unless the options say otherwise, the usual time after `from`. Throws UsageError.
  Frames end(const MachineSpecs& specs, Frames from = {}) const;

 private:
  double usualSeconds_;
  std::optional<int> frames_;
  std::optional<double> seconds_;
};

}  // namespace sizelab::cli
