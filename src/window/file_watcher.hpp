#pragma once

#include <cstdint>
#include <map>

#include "support/files.hpp"

namespace sizelab::window {

/// Notices saves by looking at the files' names, so it does not matter whether an editor writes in
/// place or renames a new file over the old, nor whether the folder is shared with another system.
class FileWatcher {
 public:
  /// A file that is watched already stays as it is.
  void watch(const Path& file);

  /// True once for each save. A save counts when the files have stayed the same for a moment, so
  /// that none is read half written.
  bool poll();

 private:
  /// All zero for a missing file.
  struct Stamp {
    uint64_t inode = 0;
    int64_t size = 0;
    int64_t seconds = 0;
    int64_t nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp stampOf(const Path& file);
  bool restamp();

  std::map<Path, Stamp> stamps_;
  bool settling_ = false;
};

}  // namespace sizelab::window
