#include "media/lettering.hpp"

#include <array>

#include "atari/os.hpp"

namespace sizelab::media {
namespace {

constexpr int glyphSize = 8;

ByteView glyphOf(char character) {
  // The Atari has other shapes where ASCII has these.
  constexpr std::string_view missing = "`{}~";
  static constexpr std::array<std::array<uint8_t, glyphSize>, missing.size()> added{{
      {0x00, 0x30, 0x18, 0x0C, 0x00, 0x00, 0x00, 0x00},
      {0x00, 0x0E, 0x18, 0x70, 0x18, 0x18, 0x0E, 0x00},
      {0x00, 0x70, 0x18, 0x0E, 0x18, 0x18, 0x70, 0x00},
      {0x00, 0x00, 0x32, 0x7E, 0x4C, 0x00, 0x00, 0x00},
  }};
  if (missing.find(character) != std::string_view::npos) return added[missing.find(character)];
  if (character < ' ' || character > '~') character = '?';
  constexpr int fontOffset = 0xE000 - 0xC000;
  const int screenCode = character < 'a' ? character - ' ' : character;
  return atari_os::image().subspan(fontOffset + screenCode * glyphSize, glyphSize);
}

}  // namespace

void drawText(Picture& picture, int left, int top, std::string_view text, uint8_t ink) {
  if (top + glyphSize > picture.height) return;
  for (const char character : text) {
    if (left + glyphSize > picture.width) return;
    for (int y = top; const uint8_t row : glyphOf(character)) {
      for (int x = 0; x < glyphSize; ++x) {
        if ((row << x & 0x80) != 0) picture.pixels[y * picture.width + left + x] = ink;
      }
      ++y;
    }
    left += letterWidth;
  }
}

}  // namespace sizelab::media
