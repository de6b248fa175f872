#include "release/sources.hpp"

#include <fmt/format.h>

#include <set>

#include "support/text.hpp"

namespace sizelab::release {
namespace {

Path whole(const Path& path) { return std::filesystem::absolute(path).lexically_normal(); }

bool liesIn(const Path& path, const Path& folder) {
  return *path.lexically_relative(folder).begin() != "..";
}

}  // namespace

PackedSource packSource(const launch::Loaded& loaded, const launch::Options& options,
                        const std::string& output) {
  std::set<Path> files;
  Path root = whole(loaded.path).parent_path();
  for (const SourceFile& file : loaded.program.source.files) {
    files.insert(whole(file.path));
    while (!liesIn(whole(file.path), root)) {
      root = root.parent_path();
    }
  }
  const auto nameFor = [&](const Path& path) {
    return ("source" / whole(path).lexically_relative(root)).lexically_normal().string();
  };
  PackedSource packed;
  for (const Path& file : files) {
    packed.members.push_back({.name = nameFor(file), .contents = readFile(file)});
  }
  std::string& command = packed.buildCommand;
  command = fmt::format("sizelab build {} --machine {} --dialect {} -o {}",
                        shellWord(nameFor(loaded.path)), nameOf(loaded.model),
                        nameOf(loaded.program.source.dialect), shellWord(output));
  for (const auto& [name, value] : options.assembly.defines) {
    command += " -D " + shellWord(fmt::format("{}={}", name, value));
  }
  for (const Path& folder : options.assembly.includeFolders) {
    if (liesIn(whole(folder), root)) command += " -I " + shellWord(nameFor(folder));
  }
  if (options.entry) command += fmt::format(" --entry {}", *options.entry);
  return packed;
}

}  // namespace sizelab::release
