#pragma once

#include <SDL.h>

#include <optional>

#include "machine/machine.hpp"

namespace sizelab::window {

/// The emulated key that one of the host's stands for.
std::optional<Key> machineKey(const SDL_Keysym& key);

}  // namespace sizelab::window
