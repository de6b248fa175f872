#include "support/output_set.hpp"

#include <unistd.h>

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

bool areOneFile(const Path& one, const Path& other) {
  std::error_code ignored;
  return std::filesystem::equivalent(one, other, ignored);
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
  for (const Path& input : inputs_) {
    if (areOneFile(target, input) || areOneFile(whole, input)) {
      throw InputError("this output would overwrite an input", target, "give it another name");
    }
  }
  for (const PendingFile& file : files_) {
    if (areOneFile(target, file.target()) || whole == resolved(file.target()))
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
