#include "assembler/sources.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/scanner.hpp"

namespace sizelab::assembler {
namespace {

namespace fs = std::filesystem;

/// Most sources were written on Windows, where letter case does not count.
std::optional<Path> findInAnyCase(Path folder, const Path& relative) {
  std::error_code error;
  for (const Path& step : relative) {
    Path next = folder / step;
    if (!fs::exists(next, error)) {
      for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const Path name = entry.path().filename();
        if (sameLetters(name.native(), step.native())) next = folder / name;
      }
    }
    folder = next;
  }
  return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

[[noreturn]] void blame(const Path& path, const InputError& error) {
  const Diagnostic& cause = error.diagnostics().front();
  throw Mistake{{}, fmt::format("{}: {}", path.filename().string(), cause.message), cause.help};
}

}  // namespace

Block Sources::statementsOf(int file) {
  if (const auto known = texts_.find(file); known != texts_.end()) return known->second.statements;
  Text& text = texts_[file];
  text.characters = files_[file].text;
  try {
    text.statements = splitIntoStatements(text.characters, file, rules_);
  } catch (const InputError& error) {
    texts_.erase(file);
    if (file == 0) throw;
    blame(files_[file].path, error);
  }
  return text.statements;
}

Block Sources::source(std::string_view name, int from, std::string_view extension) {
  const std::string longer = fmt::format("{}{}", name, extension);
  const Path& path = find(!exists(name, from) && exists(longer, from) ? longer : name, from);
  const auto known = std::ranges::find_if(
      files_, [&](const SourceFile& file) { return file.path == path && !file.text.empty(); });
  if (known != files_.end()) return statementsOf(known - files_.begin());
  const std::string_view text = asText(contents(path));
  const auto listed = std::ranges::find(files_, path, &SourceFile::path);
  listed->text = text;
  return statementsOf(listed - files_.begin());
}

ByteView Sources::binary(std::string_view name, int from) { return contents(find(name, from)); }

ByteView Sources::contents(const Path& path) {
  if (const auto known = binaries_.find(path); known != binaries_.end()) return known->second;
  if (std::ranges::count(files_, path, &SourceFile::path) == 0) files_.push_back({path});
  std::error_code ignored;
  if (bytesRead_ + fs::file_size(path, ignored) > limits::includedBytes) {
    throw Mistake{{}, fmt::format("included files may total {} MB", limits::includedBytes >> 20)};
  }
  try {
    const Bytes& bytes = binaries_[path] = readFile(path);
    bytesRead_ += bytes.size();
    return bytes;
  } catch (const InputError& error) {
    blame(path, error);
  }
}

const std::optional<Path>& Sources::search(std::string_view name, int from) {
  const auto [entry, isNew] = searches_.try_emplace({std::string(name), from});
  std::optional<Path>& found = entry->second;
  if (!isNew) return found;
  std::string relative(name);
  std::ranges::replace(relative, '\\', '/');
  std::vector<Path> folders{files_[from].path.parent_path(), files_[0].path.parent_path()};
  folders.insert(folders.end(), includeFolders_.begin(), includeFolders_.end());
  folders.emplace_back();
  for (const Path& folder : folders) {
    if (!found) found = findInAnyCase(folder, relative);
  }
  return found;
}

const Path& Sources::find(std::string_view name, int from) {
  const std::optional<Path>& found = search(name, from);
  if (found) return *found;
  throw Mistake{name, fmt::format("cannot find the file `{}`", excerpt(name)),
                "put it beside the source, or name its folder with -I"};
}

}  // namespace sizelab::assembler
