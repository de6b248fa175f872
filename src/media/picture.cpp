#include "media/picture.hpp"

#include <algorithm>

namespace sizelab::media {

Picture pictureOf(const MachineSpecs& specs, ByteView pixels) {
  return {specs.width, specs.height, specs.palette, Bytes(pixels.begin(), pixels.end())};
}

Picture enlarged(const Picture& picture, int factor) {
  if (factor == 1) return picture;
  Picture large{picture.width * factor, picture.height * factor, picture.palette,
                Bytes(picture.pixels.size() * factor * factor)};
  auto from = picture.pixels.begin();
  auto to = large.pixels.begin();
  for (int row = 0; row < picture.height; ++row) {
    for (int column = 0; column < picture.width; ++column) {
      to = std::fill_n(to, factor, *from++);
    }
    for (int copy = 1; copy < factor; ++copy) {
      to = std::copy_n(to - large.width, large.width, to);
    }
  }
  return large;
}

}  // namespace sizelab::media
