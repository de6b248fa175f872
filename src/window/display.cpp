#include "window/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/diagnostic.hpp"

namespace sizelab::window {
namespace {

[[noreturn]] void failToOpen(std::string_view cause) {
  throw InputError(fmt::format("cannot open a window: {}", cause), {},
                   "`sizelab render` needs no display, and writes pictures, video and sound");
}

template <class Object>
Object* created(Object* object) {
  if (object == nullptr) failToOpen(SDL_GetError());
  return object;
}

int televisionWidth(const MachineSpecs& specs, int scale) {
  return static_cast<int>(std::lround(specs.width * specs.pixelAspect * scale));
}

}  // namespace

Display::Video::Video() {
  // SDL falls back on drivers that show nothing; they count only when asked for by name.
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
  const bool unseen = driver == "offscreen" || driver == "dummy";
  if (!started || (unseen && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr)) {
    SDL_Quit();
    failToOpen("there is no display");
  }
}

Display::Display(const MachineSpecs& specs, int scale) {
  window_.reset(created(SDL_CreateWindow("sizelab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         televisionWidth(specs, scale), specs.height * scale,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
  renderer_.reset(created(SDL_CreateRenderer(window_.get(), -1, 0)));
}

void Display::show(const MachineSpecs& specs, std::span<const uint8_t> pixels) {
  if (specs.width != textureSize_.x || specs.height != textureSize_.y) {
    textureSize_ = {specs.width, specs.height};
    texture_.reset(
        created(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                  SDL_TEXTUREACCESS_STREAMING, specs.width, specs.height)));
  }
  std::vector<uint32_t> colours(pixels.size());
  std::ranges::transform(pixels, colours.begin(), [&](uint8_t index) {
    const Colour colour = specs.palette[index];
    return colour.red << 16 | colour.green << 8 | colour.blue;
  });
  SDL_UpdateTexture(texture_.get(), nullptr, colours.data(), specs.width * int{sizeof(uint32_t)});

  SDL_Point room{};
  SDL_GetRendererOutputSize(renderer_.get(), &room.x, &room.y);
  const double aspect = specs.width * specs.pixelAspect / specs.height;
  const int height = std::min(room.y, static_cast<int>(std::lround(room.x / aspect)));
  const int width = std::min(room.x, static_cast<int>(std::lround(height * aspect)));
  const SDL_Rect place{(room.x - width) / 2, (room.y - height) / 2, width, height};
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &place);
  SDL_RenderPresent(renderer_.get());
}

void Display::setTitle(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Display::toggleFullScreen() {
  const bool wasFull = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), wasFull ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
  SDL_ShowCursor(wasFull ? SDL_ENABLE : SDL_DISABLE);
}

}  // namespace sizelab::window
