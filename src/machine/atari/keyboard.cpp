#include "machine/atari/keyboard.hpp"

#include <string_view>

namespace sizelab::atari {
namespace {

/// By scan code, with ~ where the host has no such key. The brackets stand for + and *, the quote
/// and the backslash for < and >, the back quote for Caps, and $80 to $83 are Enter to Escape.
constexpr std::string_view keyMatrix =
    "lj;~~k[]"
    "o~pu\x80i-="
    "v~c~~bxz"
    "4~36\x83"
    "521"
    ", .n~m/~"
    "r~ey\x82twq"
    "9~07\x81"
    "8'\\"
    "fhd~`gsa";
static_assert(keyMatrix.size() == 64 && Key::Enter == Key{0x80} && Key::Escape == Key{0x83});

}  // namespace

void Keyboard::set(Key key, bool down) {
  down_[static_cast<uint8_t>(key)] = down;
  const size_t place = keyMatrix.find(static_cast<char>(key));
  if (place == std::string_view::npos || key == Key{'~'}) return;
  if (down) lastPressed_ = place;
  if (!down && lastPressed_ == place) lastPressed_.reset();
}

std::optional<uint8_t> Keyboard::code() const {
  if (!lastPressed_) return std::nullopt;
  return *lastPressed_ | isDown(Key::Shift) << 6 | isDown(Key::Control) << 7;
}

uint8_t Keyboard::consoleKeys() const {
  return isDown(Key::Start) | isDown(Key::Select) << 1 | isDown(Key::Option) << 2;
}

uint8_t Keyboard::joystick() const {
  return isDown(Key::Up) | isDown(Key::Down) << 1 | isDown(Key::Left) << 2 |
         isDown(Key::Right) << 3;
}

}  // namespace sizelab::atari
