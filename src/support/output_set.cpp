#include "support/output_set.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <optional>

#include "support/diagnostic.hpp"

namespace sizelab {
namespace {

/// It may lead through folders that are yet to be made.
Path resolved(const Path& path) {
  std::error_code error;
  const Path whole = std::filesystem::absolute(path, error).lexically_normal();
  const Path canonical = std::filesystem::weakly_canonical(whole, error);
  return error ? whole : canonical;
}

/// The same for every name of one file. Nothing if there is no such file.
std::optional<std::pair<dev_t, ino_t>> identityOf(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

OutputSet::~OutputSet() {
  files_.clear();
  // Those that hold an output stay.
  for (; !newFolders_.empty(); newFolders_.pop_back()) {
    rmdir(newFolders_.back().c_str());
  }
}

const PendingFile& OutputSet::add(const Path& target) {
  const Path whole = resolved(target);
  const std::optional existing = identityOf(target) ? identityOf(target) : identityOf(whole);
  const auto isTarget = [&](const Path& other) {
    return existing && existing == identityOf(other);
  };
  if (std::ranges::any_of(inputs_, isTarget)) {
    throw InputError("this output would overwrite an input", target, "give it another name");
  }
  for (const PendingFile& file : files_) {
    if (isTarget(file.target()) || whole == resolved(file.target()))
      throw InputError("this output is named twice", target);
  }
  Path folder;
  for (std::error_code ignored; const Path& step : target.parent_path()) {
    folder = std::filesystem::weakly_canonical(folder / step, ignored);
    if (!exists(folder, ignored)) newFolders_.push_back(folder);
  }
  return files_.emplace_back(target);
}

void OutputSet::commit() {
  stopIfInterrupted();
  for (PendingFile& file : files_) {
    file.commit();
  }
}

}  // namespace sizelab
