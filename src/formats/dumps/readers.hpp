#pragma once

#include <variant>

#include "formats/dumps/dump.hpp"
#include "support/files.hpp"

/// Files of sound-chip music. All of it throws InputError.
namespace sizelab::dumps {

/// SAP type B: 6502 code that plays when it is called.
struct SapProgram {
  Dump description;  ///< With no frames.
  Bytes blocks;      ///< As in an XEX file.
  uint16_t init = 0;
  uint16_t play = 0;
  int songCount = 1;
  int defaultSong = 0;
  /// From the TIME lines, one for each song, where the file has them.
  struct Length {
    double seconds = 0;
    bool loops = false;
  };
  std::vector<Length> lengths;
};

using MusicFile = std::variant<Dump, SapProgram>;

bool hasDumpExtension(const Path& path);

/// The contents tell the format. Only a SAP file with no header needs its extension.
MusicFile readMusic(ByteView file, std::string_view extension);

MusicFile readSap(ByteView file);
Dump readPsg(ByteView file);
Dump readYm(ByteView file);
Dump readVtx(ByteView file);
Dump readVgm(ByteView file);

}  // namespace sizelab::dumps
