#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "assembler/assembler.hpp"
#include "machine/emulator.hpp"
#include "program/program.hpp"
#include "support/diagnostic.hpp"
#include "support/files.hpp"

/// From a file name to a machine at the program's first instruction. All of it throws InputError.
namespace sizelab::launch {

struct Options {
  std::optional<Model> model;
  std::optional<uint16_t> origin;  ///< Where a `.bin` file loads.
  std::optional<uint16_t> entry;   ///< Where a source or a `.bin` file starts.
  bool stereo = false;             ///< Fits a second POKEY.
  std::vector<Path> roms;          ///< Joined in order, they make the model's whole ROM.
  assembler::Options assembly;
};

/// How a program gets into the machine.
enum class Medium {
  Memory,  ///< From its segments: a source, a `.bin` file or an XEX.
  Tape,
  Snapshot,
  Disk,
};

struct Loaded {
  Path path;
  Model model = Model::Zx128;
  /// For a tape, its code blocks; a snapshot or a disk has no segments.
  Program program;
  Medium medium = Medium::Memory;
  Bytes image;  ///< The tape, snapshot or disk file.
  Diagnostics warnings;
};

/// Reads any PROGRAM: the extension tells a built file from a source.
Loaded load(const Path& path, const Options& options = {});

/// For a program that is already in memory.
Loaded load(Program program, const Options& options = {});

struct Started {
  std::unique_ptr<Emulator> machine;
  /// The ROM is a free stand-in for the original.
  bool substituteRom = false;
};

Started start(const Loaded& loaded, const Options& options = {});

/// What the user should know about the run so far: a crash (an error), or a use of the ROM that
/// the substitute cannot match (a warning).
Diagnostics review(const Loaded& loaded, const Started& started);

/// The program as a file of the format that an extension such as ".tap" names.
Bytes buildFile(const Loaded& loaded, std::string_view extension, const Options& options = {});

}  // namespace sizelab::launch
