#pragma once

#include <map>
#include <optional>

#include "assembler/statements.hpp"

namespace sizelab::assembler {

/// Finds, reads and splits the files of a program, each only once. Its faults are Mistakes.
class Sources {
 public:
  /// Lists each file in `files`, whose first entry is the main source.
  Sources(std::vector<SourceFile>& files, const std::vector<Path>& includeFolders,
          const LineRules& rules)
      : files_(files), includeFolders_(includeFolders), rules_(rules) {}

  Block statementsOf(int file);

  /// Looks beside file `from`, beside the main source, in the include folders and in the working
  /// folder. `extension` is added if the name alone finds nothing.
  Block source(std::string_view name, int from, std::string_view extension = {});
  ByteView binary(std::string_view name, int from);
  bool exists(std::string_view name, int from) { return search(name, from).has_value(); }

 private:
  struct Text {
    std::string characters;
    std::vector<Statement> statements;
  };

  const std::optional<Path>& search(std::string_view name, int from);
  const Path& find(std::string_view name, int from);
  ByteView contents(const Path& path);

  std::vector<SourceFile>& files_;
  const std::vector<Path>& includeFolders_;
  const LineRules& rules_;
  std::map<std::pair<std::string, int>, std::optional<Path>> searches_;
  std::map<int, Text> texts_;
  std::map<Path, Bytes> binaries_;
  size_t bytesRead_ = 0;
};

}  // namespace sizelab::assembler
