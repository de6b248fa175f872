#pragma once

#include "launch/launch.hpp"
#include "machine/atari/computer.hpp"

/// The Atari's side of launch.hpp.
namespace sizelab::launch {

/// The user's files, which are an OS and perhaps BASIC, or else the project's own OS.
std::shared_ptr<const atari::Roms> findAtariRoms(std::span<const Path> chosen);

/// A machine whose OS has started and waits for a program. Clones of it can each load one.
std::unique_ptr<atari::Computer> bootAtari(Model model, bool stereo,
                                           std::shared_ptr<const atari::Roms> roms);

Started startAtari(const Loaded& loaded, const Options& options);
Diagnostics reviewAtari(const Loaded& loaded, const Started& started);

}  // namespace sizelab::launch
