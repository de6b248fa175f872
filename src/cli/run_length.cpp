#include "cli/run_length.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/values.hpp"
#include "recording/recording.hpp"
#include "support/text.hpp"

namespace sizelab::cli {

using recording::longestRun;

Options RunLength::before(const Options& others) {
  Options all{
      {"--frames", "N", "End the run after this many frames from the program's start",
       setInteger(frames_, 0, longestRun.count)},
      {"--seconds", "S", fmt::format("Or after this time; it lasts {} by default", usualSeconds_),
       [this](const std::string& text) { seconds_ = parseSeconds(text); }}};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

Frames RunLength::end(const MachineSpecs& specs, Frames from) const {
  if (frames_ && seconds_) throw UsageError("give --frames or --seconds, not both");
  const auto first = static_cast<double>(from.count);
  const double rate = specs.framesPerSecond();
  const double bySeconds = std::round(seconds_ ? *seconds_ * rate : first + usualSeconds_ * rate);
  const double last = frames_ ? *frames_ : bySeconds;
  if (last > static_cast<double>(longestRun.count)) {
    throw UsageError(fmt::format("a run is limited to {} frames", longestRun.count));
  }
  if (first > 0 && first >= last) {
    throw UsageError(fmt::format("--from {} leaves nothing of a run of {}", first,
                                 counted(static_cast<int>(last), "frame")));
  }
  return {static_cast<int64_t>(last)};
}

}  // namespace sizelab::cli
