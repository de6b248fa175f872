#include "window/file_watcher.hpp"

#include <sys/stat.h>

#include <utility>

namespace sizelab::window {

void FileWatcher::watch(const Path& file) { stamps_.try_emplace(file, stampOf(file)); }

bool FileWatcher::poll() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stampOf(file);
    changed = changed || now != stamp;
    stamp = now;
  }
  return std::exchange(settling_, changed) && !changed;
}

FileWatcher::Stamp FileWatcher::stampOf(const Path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace sizelab::window
