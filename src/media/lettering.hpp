#pragma once

#include <string_view>

#include "media/picture.hpp"

namespace sizelab::media {

inline constexpr int letterWidth = 7;
inline constexpr int lineHeight = 10;

/// Draws one line of ASCII in the font of the project's Atari OS; other bytes become `?`. Whatever
/// falls beyond the picture's right or bottom edge is left out.
void drawText(Picture& picture, int left, int top, std::string_view text, uint8_t ink);

}  // namespace sizelab::media
