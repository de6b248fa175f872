#include "data/preview.hpp"

#include <algorithm>

#include "atari/os.hpp"
#include "data/rounding.hpp"

namespace sizelab::data {
namespace {

enum Ink : uint8_t { Paper, Gold, Red };
constexpr std::array<Colour, 3> inks{{{16, 16, 32}, {255, 204, 85}, {230, 60, 70}}};
constexpr int margin = 8;

media::Picture blankPicture(int width, int height) {
  return {width, height, inks, Bytes(static_cast<size_t>(width) * height, Paper)};
}

void fill(media::Picture& picture, int left, int top, int width, int height, Ink ink) {
  for (ptrdiff_t y = top; y < top + height; ++y) {
    std::fill_n(picture.pixels.begin() + y * picture.width + left, width, ink);
  }
}

void drawCharacter(media::Picture& picture, int left, int top, uint8_t screenCode) {
  constexpr size_t fontOffset = 0xE000 - 0xC000;
  const ByteView glyph = atari_os::image().subspan(fontOffset + size_t{8} * (screenCode & 0x7F), 8);
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      const bool isSet = (glyph[y] << x & 0x80) != (screenCode & 0x80);
      fill(picture, left + x, top + y, 1, 1, isSet ? Gold : Paper);
    }
  }
}

}  // namespace

media::Picture preview(const std::vector<Outline>& outlines, double rowHeight) {
  constexpr int scale = 2;
  int radius = 0;
  for (const Outline& outline : outlines) {
    for (const std::optional<Reach>& reach : outline) {
      if (reach) radius = std::max({radius, reach->left, reach->right});
    }
  }
  const int frames = static_cast<int>(outlines.size());
  const int columns = std::min(frames, frames > 16 ? 8 : 4);
  const int lines = nearestInteger(rowHeight * scale);
  const int width = 2 * (radius * scale + margin);
  const int height = static_cast<int>(outlines.front().size()) * lines + 2 * margin;
  media::Picture picture = blankPicture(columns * width, (frames + columns - 1) / columns * height);
  for (int frame = 0; frame < frames; ++frame) {
    const int centre = frame % columns * width + width / 2;
    int top = frame / columns * height + margin;
    for (const std::optional<Reach>& reach : outlines[frame]) {
      if (reach) {
        fill(picture, centre - reach->left * scale, top, (reach->left + reach->right) * scale,
             lines, Gold);
      }
      top += lines;
    }
  }
  return picture;
}

media::Picture preview(const std::vector<Logo>& logos) {
  const int columns = static_cast<int>(logos.front().rows[0].size());
  media::Picture picture = blankPicture(8 * columns + 2 * margin,
                                        static_cast<int>(logos.size()) * (16 + margin) + margin);
  int top = margin;
  for (const Logo& logo : logos) {
    for (const Bytes& row : logo.rows) {
      for (int column = 0; column < columns; ++column) {
        drawCharacter(picture, margin + 8 * column, top, row[column]);
      }
      top += 8;
    }
    top += margin;
  }
  return media::enlarged(picture, 3);
}

media::Picture preview(const std::vector<int>& wanted, const std::vector<int>& values) {
  const int length = static_cast<int>(values.size());
  const int most = std::max(std::ranges::max(wanted), std::ranges::max(values));
  const int levels = most - std::min(std::ranges::min(wanted), std::ranges::min(values)) + 1;
  const int width = std::max(1, 768 / length);
  const int height = std::min(16, 512 / levels);
  media::Picture picture = blankPicture(length * width + 2 * margin, levels * height + 2 * margin);
  for (int index = 0; index < length; ++index) {
    const int left = margin + index * width;
    fill(picture, left, margin + (most - wanted[index]) * height, width, height, Red);
    fill(picture, left, margin + (most - values[index]) * height, width, height, Gold);
  }
  return picture;
}

}  // namespace sizelab::data
