#pragma once

#include "music/convert.hpp"

namespace sizelab::music {

/// The player as source to include, under a comment that says how to use it.
std::string includeFile(const Conversion& conversion, const Tune& tune, const Settings& settings,
                        std::string_view title);

/// A program that plays the tune and does nothing else.
Program standAlone(const Conversion& conversion, const Tune& tune, Model model);

}  // namespace sizelab::music
