#pragma once

#include "window/live_program.hpp"

namespace sizelab::window {

struct PlayerOptions {
  int scale = 3;
  bool fullScreen = false;
};

/// Plays in real time until the window is closed. Throws InputError if there is no display.
void play(LiveProgram& program, const PlayerOptions& options, const Reporter& report);

}  // namespace sizelab::window
