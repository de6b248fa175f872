#pragma once

#include <memory>
#include <span>

#include "machine/machine.hpp"
#include "program/program.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::launch {

struct SpectrumRom {
  std::shared_ptr<const Bytes> pages;
  /// Its 48K BASIC is not one of Sinclair's or Amstrad's.
  bool substitute = false;
};

/// The user's files, or else the installed originals, or else OpenSE BASIC. They are looked for in
/// $SIZELAB_ROM_DIR if that is set, and otherwise where Debian puts them.
SpectrumRom findSpectrumRom(Model model, std::span<const Path> chosen);

/// Warns of each use that comes out differently on a substitute than on the original.
Diagnostics reviewSubstitute(const RomUse& use, const Program& program);

}  // namespace sizelab::launch
