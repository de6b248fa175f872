#pragma once

#include "formats/dumps/readers.hpp"
#include "machine/machine.hpp"

/// Dumps of music that has to be run to be heard. All of it throws InputError.
namespace sizelab::music {

/// Long enough to find the loop of a tune of a few minutes.
inline constexpr double usualCaptureSeconds = 300;

dumps::Dump capture(Machine& machine, std::optional<int> frames);

/// Songs count from 0. Without a count of frames, the song's stated length decides.
dumps::Dump capture(const dumps::SapProgram& sap, std::optional<int> song,
                    std::optional<int> frames);

}  // namespace sizelab::music
