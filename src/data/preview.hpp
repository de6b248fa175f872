#pragma once

#include "data/logo.hpp"
#include "data/outline.hpp"
#include "media/picture.hpp"

namespace sizelab::data {

/// The frames on a grid, in reading order.
media::Picture preview(const std::vector<Outline>& outlines, double rowHeight);

/// One under another, in the font of the project's Atari OS.
media::Picture preview(const std::vector<Logo>& logos);

/// A graph of the values. Where one was changed, the one asked for shows in red.
media::Picture preview(const std::vector<int>& wanted, const std::vector<int>& values);

}  // namespace sizelab::data
