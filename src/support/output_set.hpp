#pragma once

#include <deque>
#include <vector>

#include "support/files.hpp"
#include "support/interruption.hpp"

namespace sizelab {

/// The files that one command writes. Until `commit()` no target changes, and an error or Ctrl-C
/// leaves nothing behind.
class OutputSet {
 public:
  explicit OutputSet(std::vector<Path> inputs) : inputs_(std::move(inputs)) {}
  ~OutputSet();

  /// Throws InputError if the target is an input, is named twice or cannot be written.
  const PendingFile& add(const Path& target);
  void commit();

 private:
  DeferredInterruption interruption_;  // First, so that it outlives the temporary files.
  std::vector<Path> inputs_;
  std::vector<Path> newFolders_;  ///< Each after those above it.
  std::deque<PendingFile> files_;
};

}  // namespace sizelab
