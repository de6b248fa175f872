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
  // Left to itself, SDL falls back on drivers that show nothing, and tries Wayland where there is
  // none, which complains aloud. $SDL_VIDEODRIVER still has the last word.
  const bool hasWayland = SDL_getenv("WAYLAND_DISPLAY") != nullptr;
  SDL_SetHint(SDL_HINT_VIDEODRIVER, hasWayland ? "x11,wayland" : "x11,kmsdrm");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) failToOpen("there is no display");
}

Display::Display(const MachineSpecs& specs, int scale) {
  window_.reset(created(SDL_CreateWindow("sizelab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         televisionWidth(specs, scale), specs.height * scale,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
  renderer_.reset(created(SDL_CreateRenderer(window_.get(), -1, 0)));
}

void Display::show(const media::Picture& picture, double pixelAspect,
                   std::span<const Panel> panels) {
  SDL_Point room{};
  SDL_GetRendererOutputSize(renderer_.get(), &room.x, &room.y);
  SDL_RenderClear(renderer_.get());
  if (!picture.pixels.empty()) {
    const double aspect = picture.width * pixelAspect / picture.height;
    const int height = std::min(room.y, static_cast<int>(std::lround(room.x / aspect)));
    const int width = std::min(room.x, static_cast<int>(std::lround(height * aspect)));
    draw(picture_, picture, SDL_ALPHA_OPAQUE,
         {(room.x - width) / 2, (room.y - height) / 2, width, height});
  }

  constexpr SDL_Point leastRoomForText{420, 340};
  constexpr uint8_t backdropOpacity = 220;
  const int zoom = std::max(1, std::min(room.x / leastRoomForText.x, room.y / leastRoomForText.y));
  for (const Panel& panel : panels) {
    const media::Picture text = drawPanel(panel, (room.x + zoom - 1) / zoom);
    const int place = static_cast<int>(panel.place);
    const int top = std::max(0, room.y - text.height * zoom) * place / 2;
    draw(panels_.at(place), text, backdropOpacity, {0, top, text.width * zoom, text.height * zoom});
  }
  SDL_RenderPresent(renderer_.get());
}

void Display::draw(Layer& layer, const media::Picture& picture, uint8_t opacity,
                   const SDL_Rect& place) {
  if (picture.width != layer.size.x || picture.height != layer.size.y) {
    const bool opaque = opacity == SDL_ALPHA_OPAQUE;
    layer.size = {picture.width, picture.height};
    layer.texture.reset(SDL_CreateTexture(
        renderer_.get(), opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STREAMING, picture.width, picture.height));
    SDL_SetTextureBlendMode(layer.texture.get(), opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  }
  std::array<uint32_t, 256> palette{};
  for (size_t index = 0; const auto [red, green, blue] : picture.palette) {
    const uint32_t alpha = index == 0 ? opacity : uint8_t{SDL_ALPHA_OPAQUE};
    palette.at(index++) = alpha << 24 | red << 16 | green << 8 | blue;
  }
  std::vector<uint32_t> colours(picture.pixels.size());
  std::ranges::transform(picture.pixels, colours.begin(),
                         [&](uint8_t index) { return palette[index]; });
  SDL_UpdateTexture(layer.texture.get(), nullptr, colours.data(),
                    picture.width * int{sizeof(uint32_t)});
  SDL_RenderCopy(renderer_.get(), layer.texture.get(), nullptr, &place);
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
