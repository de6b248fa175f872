#pragma once

#include <array>
#include <memory>
#include <string>

#include "window/panel.hpp"
#include "window/sdl.hpp"

namespace sizelab::window {

/// A resizable window that shows frames in the shape that a television gives them.
class Display {
 public:
  /// Throws InputError if there is no display.
  Display(const MachineSpecs& specs, int scale);

  /// The picture may be empty.
  void show(const media::Picture& picture, double pixelAspect, std::span<const Panel> panels);
  void setTitle(const std::string& title);
  void toggleFullScreen();

 private:
  template <class Object>
  using Owned = std::unique_ptr<Object, void (*)(Object*)>;

  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  struct Layer {
    Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
    SDL_Point size{};
  };

  /// `opacity` is that of the palette's first colour.
  void draw(Layer& layer, const media::Picture& picture, uint8_t opacity, const SDL_Rect& place);

  Video video_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Layer picture_;
  std::array<Layer, 3> panels_;  ///< By place.
  std::string title_;
};

}  // namespace sizelab::window
