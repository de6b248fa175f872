#pragma once

#include <memory>
#include <optional>

#include "formats/spectrum/tape.hpp"
#include "launch/spectrum_rom.hpp"
#include "machine/spectrum/spectrum.hpp"

namespace sizelab::launch {

/// Switches a Spectrum on, has its ROM load the tape, and stops it at the first instruction of
/// machine code, or at `entry` if that is given. A tape of BASIC alone stops when it has loaded.
std::unique_ptr<spectrum::Spectrum> bootTape(Model model, const SpectrumRom& rom,
                                             spectrum::Tape tape, std::optional<uint16_t> entry,
                                             const Path& file);

}  // namespace sizelab::launch
