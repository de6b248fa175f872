#include "assembler/sources.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/scanner.hpp"

namespace sizelab::assembler {
namespace {

namespace fs = std::filesystem;

Mistake blame(const Path& path, const InputError& error) {
  const Diagnostic& cause = error.diagnostics().front();
  return {{}, fmt::format("{}: {}", path.filename().string(), cause.message), cause.help};
}

}  // namespace

Block Sources::statementsOf(int file) {
  const auto [entry, isNew] = texts_.try_emplace(file);
  Text& text = entry->second;
  if (!isNew) return text.statements;
  text.characters = files_[file].text;
  text.statements = splitIntoStatements(text.characters, file, rules_);
  statementsRead_ += text.statements.size();
  if (file != 0 && statementsRead_ > limits::statementsRead) {
    throw Refusal{{.message = fmt::format("all files may have {} statements at most",
                                          limits::statementsRead)}};
  }
  return text.statements;
}

Block Sources::source(std::string_view name, int from, std::string_view extension) {
  const std::string longer = std::string(name).append(extension);
  const Path& path = find(!exists(name, from) && exists(longer, from) ? longer : name, from);
  const int file = numberOf(path);
  if (texts_.contains(file)) return statementsOf(file);
  const Bytes bytes = read(path);
  try {
    requireSourceText(asText(bytes));
  } catch (const InputError& error) {
    throw Refusal{blame(path, error)};
  }
  files_[file].text = asText(bytes);
  return statementsOf(file);
}

ByteView Sources::binary(std::string_view name, int from) {
  const Path& path = find(name, from);
  const int file = numberOf(path);
  if (!binaries_.contains(file)) binaries_.emplace(file, read(path));
  return binaries_[file];
}

int Sources::numberOf(const Path& path) {
  if (path == files_.front().path) return 0;
  const auto [entry, isNew] = numbers_.try_emplace(path.native(), files_.size());
  if (isNew) files_.push_back({path});
  return entry->second;
}

Bytes Sources::read(const Path& path) try {
  Bytes bytes = readFile(path);
  bytesRead_ += bytes.size();
  if (bytesRead_ > limits::includedBytes) {
    throw Refusal{{{}, fmt::format("included files may total {} MB", limits::includedBytes >> 20)}};
  }
  return bytes;
} catch (const InputError& failure) {
  throw Refusal{blame(path, failure)};
}

const std::optional<Path>& Sources::search(std::string_view name, int from) {
  const auto [entry, isNew] = searches_.try_emplace({std::string(name), from});
  std::optional<Path>& found = entry->second;
  if (!isNew) return found;
  if (searches_.size() > limits::fileNames) {
    throw Refusal{{{}, fmt::format("a source may name {} files at most", limits::fileNames)}};
  }
  std::string relative(name);
  std::ranges::replace(relative, '\\', '/');
  std::vector<Path> folders{files_[from].path.parent_path(), files_[0].path.parent_path()};
  folders.insert(folders.end(), includeFolders_.begin(), includeFolders_.end());
  folders.emplace_back();
  folders.erase(std::ranges::unique(folders).begin(), folders.end());
  for (const Path& folder : folders) {
    if (!found) found = findInAnyCase(folder, relative);
  }
  return found;
}

/// Most sources were written on Windows, where letter case does not count.
std::optional<Path> Sources::findInAnyCase(Path path, const Path& relative) {
  std::error_code error;
  if (fs::is_regular_file(path / relative, error)) return path / relative;
  for (const Path& step : relative) {
    if (fs::exists(path / step, error)) {
      path /= step;
      continue;
    }
    const auto& names = namesIn(path);
    const auto name = names.find(lowerCase(step.native()));
    if (name == names.end()) return std::nullopt;
    path /= name->second;
  }
  return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

const Sources::Names& Sources::namesIn(const Path& folder) {
  const auto [entry, isNew] = folders_.try_emplace(folder.native());
  if (!isNew) return entry->second;
  std::error_code error;
  for (const auto& file : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const std::string name = file.path().filename();
    entry->second.emplace(lowerCase(name), name);
  }
  return entry->second;
}

const Path& Sources::find(std::string_view name, int from) {
  const std::optional<Path>& found = search(name, from);
  if (found) return *found;
  throw Mistake{name, fmt::format("cannot find the file `{}`", excerpt(name)),
                "put it beside the source, or name its folder with -I"};
}

}  // namespace sizelab::assembler
