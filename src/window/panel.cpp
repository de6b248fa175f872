#include "window/panel.hpp"

#include <algorithm>
#include <array>

#include "media/lettering.hpp"

namespace sizelab::window {
namespace {

constexpr std::array<Colour, 6> inks{{{10, 12, 20},
                                      {240, 240, 240},
                                      {150, 158, 175},
                                      {110, 230, 130},
                                      {255, 105, 95},
                                      {255, 210, 80}}};

struct Placed {
  std::string_view text;
  Ink ink;
  size_t column;
  int row;
};

std::vector<Placed> layOut(const std::vector<Line>& lines, size_t columns) {
  std::vector<Placed> placed;
  for (int row = 0; const Line& line : lines) {
    for (size_t column = 0; const auto& [text, ink] : line) {
      if (column > 0 && column + text.size() > columns) {
        column = 0;
        ++row;
      }
      std::string_view rest = text;
      while (rest.size() > columns) {
        const size_t length = std::min(rest.rfind(' ', columns - 1), columns - 1) + 1;
        placed.push_back({rest.substr(0, length), ink, 0, row++});
        rest.remove_prefix(length);
      }
      placed.push_back({rest, ink, column, row});
      column += rest.size() + 1;
    }
    ++row;
  }
  return placed;
}

}  // namespace

media::Picture drawPanel(const Panel& panel, int width) {
  constexpr int margin = 3;
  const int columns = std::max(1, (width - 2 * margin) / media::letterWidth);
  const std::vector<Placed> placed = layOut(panel.lines, columns);
  const int rows = placed.empty() ? 0 : placed.back().row + 1;
  const int height = rows * media::lineHeight + margin;
  media::Picture picture{width, height, inks, Bytes(width * height)};
  for (const auto& [text, ink, column, row] : placed) {
    media::drawText(picture, margin + static_cast<int>(column) * media::letterWidth,
                    margin + row * media::lineHeight, text, static_cast<uint8_t>(ink));
  }
  return picture;
}

}  // namespace sizelab::window
