#pragma once

#include <span>

#include "machine/machine.hpp"
#include "support/bytes.hpp"

namespace sizelab::media {

// The image libraries take a palette as packed RGB.
static_assert(sizeof(Colour) == 3);

struct Picture {
  int width = 0;
  int height = 0;
  std::span<const Colour> palette;
  Bytes pixels;  ///< Palette indices, row by row.
};

Picture pictureOf(const MachineSpecs& specs, ByteView pixels);

/// Each pixel as a square of `factor` by `factor`.
Picture enlarged(const Picture& picture, int factor);

}  // namespace sizelab::media
