#include "support/output_set.hpp"

#include <unistd.h>

#include "support/diagnostic.hpp"

namespace sizelab {
namespace {

bool sameFile(const Path& one, const Path& other) {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto resolved = [&](const Path& path) {
    const Path whole = fs::absolute(path, error).lexically_normal();
    const Path canonical = fs::weakly_canonical(whole, error);
    return error ? whole : canonical;
  };
  return fs::equivalent(one, other, error) || resolved(one) == resolved(other);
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
  for (const Path& input : inputs_) {
    if (sameFile(target, input)) {
      throw InputError("this output would overwrite an input", target, "give it another name");
    }
  }
  for (const PendingFile& file : files_) {
    if (sameFile(target, file.target())) throw InputError("this output is named twice", target);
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
