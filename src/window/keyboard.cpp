#include "window/keyboard.hpp"

namespace sizelab::window {

std::optional<Key> machineKey(const SDL_Keysym& key) {
  // On some layouts the digits need Shift, but their places are the same.
  if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0) {
    return static_cast<Key>("1234567890"[key.scancode - SDL_SCANCODE_1]);
  }
  if (key.sym == SDLK_BACKQUOTE) return Key::Escape;
  if (key.sym >= ' ' && key.sym <= '~') return static_cast<Key>(key.sym);
  switch (key.sym) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Key::Enter;
    case SDLK_BACKSPACE: return Key::Backspace;
    case SDLK_TAB: return Key::Tab;
    case SDLK_LSHIFT:
    case SDLK_RSHIFT: return Key::Shift;
    case SDLK_LCTRL:
    case SDLK_RCTRL: return Key::Control;
    case SDLK_UP: return Key::Up;
    case SDLK_DOWN: return Key::Down;
    case SDLK_LEFT: return Key::Left;
    case SDLK_RIGHT: return Key::Right;
    case SDLK_F2: return Key::Option;
    case SDLK_F3: return Key::Select;
    case SDLK_F4: return Key::Start;
    default: return std::nullopt;
  }
}

}  // namespace sizelab::window
