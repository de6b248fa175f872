#include "machine/spectrum/keyboard.hpp"

#include <string>
#include <string_view>

namespace sizelab::spectrum {
namespace {

constexpr int keysPerRow = 5;

/// ^ is CAPS SHIFT and $ is SYMBOL SHIFT.
constexpr std::string_view matrixOrder = "^zxcvasdfgqwert1234509876poiuy\nlkjh $mnb";

std::string keysFor(Key key) {
  switch (key) {
    case Key::Enter: return "\n";
    case Key::Shift: return "^";
    case Key::Control: return "$";
    case Key::Tab: return "^$";
    case Key::Escape: return "^ ";
    case Key::Backspace: return "^0";
    case Key::Left: return "^5";
    case Key::Down: return "^6";
    case Key::Up: return "^7";
    case Key::Right: return "^8";
    default: break;
  }
  constexpr std::string_view symbols = ",./;'-=";
  constexpr std::string_view symbolKeys = "nmvo7jl";
  const auto character = static_cast<char>(key);
  const size_t symbol = symbols.find(character);
  if (symbol != std::string_view::npos) return {'$', symbolKeys[symbol]};
  return {character};
}

}  // namespace

void Keyboard::set(Key key, bool down) {
  held_[static_cast<size_t>(key)] = down;
  matrix_ = 0;
  for (size_t code = 0; code < held_.size(); ++code) {
    if (!held_[code]) continue;
    for (const char pressed : keysFor(static_cast<Key>(code))) {
      const size_t position = matrixOrder.find(pressed);
      if (position != std::string_view::npos) matrix_ |= uint64_t{1} << position;
    }
  }
}

uint8_t Keyboard::read(uint8_t rows) const {
  uint64_t pressed = 0;
  for (uint64_t rest = matrix_; rest != 0; rest >>= keysPerRow, rows >>= 1) {
    if ((rows & 1) == 0) pressed |= rest;
  }
  return ~pressed & 0x1F;
}

}  // namespace sizelab::spectrum
