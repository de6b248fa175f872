#include "window/file_watcher.hpp"

#include <sys/stat.h>

#include <chrono>
#include <thread>

namespace sizelab::window {

void FileWatcher::watch(const Path& file) { stamps_.try_emplace(file, stampOf(file)); }

bool FileWatcher::poll() {
  constexpr std::chrono::milliseconds moment{8};
  if (!restamp() && !settling_) return false;
  std::this_thread::sleep_for(moment);
  settling_ = restamp();
  return !settling_;
}

/// Whether anything has changed.
bool FileWatcher::restamp() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stampOf(file);
    changed = changed || now != stamp;
    stamp = now;
  }
  return changed;
}

FileWatcher::Stamp FileWatcher::stampOf(const Path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace sizelab::window
