#include "media/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "media/lettering.hpp"

namespace sizelab::media {
namespace {

constexpr int captionMargin = 2;

uint8_t nearestToGrey(std::span<const Colour> palette, int grey) {
  const auto distance = [&](Colour colour) {
    return std::hypot(colour.red - grey, colour.green - grey, colour.blue - grey);
  };
  return std::ranges::min_element(palette, {}, distance) - palette.begin();
}

}  // namespace

ContactSheet::ContactSheet(const MachineSpecs& specs, int frames, int columns, int captionLines)
    : frames_(frames),
      frameWidth_(specs.width),
      frameHeight_(specs.height),
      captionHeight_(captionLines > 0 ? captionLines * lineHeight + captionMargin : 0),
      columns_(columns > 0 ? columns : static_cast<int>(std::ceil(std::sqrt(frames)))) {
  const int rows = (frames + columns_ - 1) / columns_;
  const int width = columns_ * (frameWidth_ + gap) - gap;
  const int height = rows * (frameHeight_ + captionHeight_ + gap) - gap;
  sheet_ = {width, height, specs.palette, Bytes(width * height, nearestToGrey(specs.palette, 128))};
}

void ContactSheet::add(ByteView pixels) {
  paste(next_, 0, pixels);
  next_ = (next_ + 1) % frames_;
}

void ContactSheet::caption(int place, std::span<const std::string> lines) {
  Picture strip{frameWidth_, captionHeight_, sheet_.palette,
                Bytes(frameWidth_ * captionHeight_, nearestToGrey(sheet_.palette, 0))};
  for (int top = captionMargin; const std::string& line : lines) {
    drawText(strip, captionMargin, top, line, nearestToGrey(sheet_.palette, 255));
    top += lineHeight;
  }
  paste(place, frameHeight_, strip.pixels);
}

void ContactSheet::paste(int place, int top, ByteView pixels) {
  const int left = place % columns_ * (frameWidth_ + gap);
  top += place / columns_ * (frameHeight_ + captionHeight_ + gap);
  for (; !pixels.empty(); pixels = pixels.subspan(frameWidth_)) {
    std::ranges::copy(pixels.first(frameWidth_), &sheet_.pixels.at(top++ * sheet_.width + left));
  }
}

}  // namespace sizelab::media
