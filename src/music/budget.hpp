#pragma once

#include "music/convert.hpp"

namespace sizelab::music {

/// A tune with detail given up, and its player.
struct Reduction {
  Tune tune;
  Conversion conversion;
};

/// Gives up the least audible detail until the player and its data fit. The loudest channel keeps
/// its notes; if it does not fit even alone, the tune is cut short. Throws InputError if nothing
/// fits.
Reduction reduceTo(int budget, const Tune& tune, const Settings& settings,
                   const Progress& progress = {});

/// How frames that were played differ from a tune, in words: a line for each kind of change.
std::vector<std::string> describeChanges(const Tune& original, std::span<const Registers> played);

}  // namespace sizelab::music
