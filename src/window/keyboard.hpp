#pragma once

#include <SDL.h>

#include <vector>

#include "machine/machine.hpp"

namespace sizelab::window {

/// Passes the host's keys on to a machine.
class Keyboard {
 public:
  void handle(const SDL_KeyboardEvent& event, Machine& machine);

  /// Keys come up only after a frame has run, so that the quickest tap is seen.
  void endFrame(Machine& machine);

 private:
  std::vector<Key> released_;
};

}  // namespace sizelab::window
