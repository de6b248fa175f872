#pragma once

#include <string>

#include "window/live_program.hpp"
#include "window/panel.hpp"

/// What the window says over the picture.
namespace sizelab::window {

/// The size against the limit and the parts against their budgets, with the last save's changes.
Panel sizePanel(const LiveProgram& program);

/// The time, the update rate and the controls, under a notice if there is one.
Panel playbackPanel(const Playback& playback, const std::string& notice);

Panel errorPanel(const Diagnostics& errors);
Panel keysPanel();

/// The same list as text.
std::string describeKeys();

}  // namespace sizelab::window
