#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "machine/machine.hpp"

namespace sizelab::window {

/// A resizable window that shows frames in the shape that a television gives them.
class Display {
 public:
  /// Throws InputError if there is no display.
  Display(const MachineSpecs& specs, int scale);

  void show(const MachineSpecs& specs, std::span<const uint8_t> pixels);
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

  Video video_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  SDL_Point textureSize_{};
  std::string title_;
};

}  // namespace sizelab::window
