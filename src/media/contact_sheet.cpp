#include "media/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

namespace sizelab::media {
namespace {

uint8_t nearestToGrey(std::span<const Colour> palette) {
  const auto distance = [](Colour colour) {
    constexpr int grey = 128;
    return std::hypot(colour.red - grey, colour.green - grey, colour.blue - grey);
  };
  return std::ranges::min_element(palette, {}, distance) - palette.begin();
}

}  // namespace

ContactSheet::ContactSheet(const MachineSpecs& specs, int frames)
    : frameWidth_(specs.width),
      frameHeight_(specs.height),
      columns_(static_cast<int>(std::ceil(std::sqrt(frames)))) {
  const int rows = (frames + columns_ - 1) / columns_;
  const int width = columns_ * (frameWidth_ + gap) - gap;
  const int height = rows * (frameHeight_ + gap) - gap;
  sheet_ = {width, height, specs.palette, Bytes(width * height, nearestToGrey(specs.palette))};
}

void ContactSheet::add(ByteView pixels) {
  const int left = added_ % columns_ * (frameWidth_ + gap);
  const int top = added_ / columns_ * (frameHeight_ + gap);
  for (int row = 0; row < frameHeight_; ++row) {
    std::ranges::copy(pixels.subspan(row * frameWidth_, frameWidth_),
                      &sheet_.pixels.at((top + row) * sheet_.width + left));
  }
  ++added_;
}

}  // namespace sizelab::media
