#pragma once

#include <map>
#include <optional>

#include "assembler/statements.hpp"

namespace sizelab::assembler {

/// Finds, reads and splits the files of a program, each only once.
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

  /// A folder's entries, by their names in lower case.
  using Names = std::map<std::string, std::string>;

  const std::optional<Path>& search(std::string_view name, int from);
  const Path& find(std::string_view name, int from);
  std::optional<Path> findInAnyCase(Path path, const Path& relative);
  const Names& namesIn(const Path& folder);
  /// Lists the file if it is new.
  int numberOf(const Path& path);
  Bytes read(const Path& path);

  std::vector<SourceFile>& files_;
  const std::vector<Path>& includeFolders_;
  const LineRules& rules_;
  std::map<std::pair<std::string, int>, std::optional<Path>> searches_;
  std::map<int, Text> texts_;
  std::map<int, Bytes> binaries_;
  std::map<std::string, int> numbers_;
  std::map<std::string, Names> folders_;
  size_t bytesRead_ = 0;
  size_t statementsRead_ = 0;
};

}  // namespace sizelab::assembler
