#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "program/program.hpp"
#include "support/diagnostic.hpp"
#include "support/files.hpp"

namespace sizelab::assembler {

struct Options {
  /// Without it the source decides, among the dialects of `platform` if that is known.
  std::optional<Dialect> dialect;
  std::optional<Platform> platform;
  std::vector<std::pair<std::string, std::string>> defines;
  std::vector<Path> includeFolders;
};

/// The program means something only if no diagnostic is an error, but its `source.files` always
/// lists what was read.
struct Assembly {
  Program program;
  Diagnostics diagnostics;
};

/// Re-entrant. Reads the files that the source includes and writes nothing.
Assembly assemble(SourceFile source, const Options& options = {});

/// Each source line with its address and bytes.
std::string listing(const Program& program);

/// The symbols as definitions that the program's dialect can include.
std::string symbolFile(const Program& program);

}  // namespace sizelab::assembler
