#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "machine/machine.hpp"
#include "support/output_set.hpp"

/// Runs a machine without a window and writes what it shows, plays and holds.
namespace sizelab::recording {

/// About five and a half hours, which a stereo WAV file can just hold.
inline constexpr Frames longestRun{1'000'000};

struct Plan {
  Frames from;  ///< The first frame recorded, counting from 0.
  Frames end;   ///< How many frames run.
  int scale = 1;
  int sheet = 1;  ///< How many frames a PNG shows.
  int jobs = 0;   ///< For the video encoder; 0 lets it decide.

  Frames length() const { return end - from; }
};

/// Those that name a kind of output, such as ".png".
std::vector<std::string_view> extensions();

/// Is told now and then how many frames have run.
using Progress = std::function<void(Frames)>;

/// Adds the targets to `outputs` and fills them; the caller commits. Throws InputError, before the
/// run if a target does not suit the machine or the plan.
void record(Machine& machine, const Plan& plan, const std::vector<Path>& targets,
            OutputSet& outputs, const Progress& progress = {});

}  // namespace sizelab::recording
