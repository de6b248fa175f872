#pragma once

#include <functional>
#include <set>
#include <string>

#include "launch/launch.hpp"
#include "window/file_watcher.hpp"

namespace sizelab::window {

using Reporter = std::function<void(const Diagnostics&)>;

/// A running program that follows its files: a save rebuilds and restarts it, and after an error
/// the last good program runs on.
class LiveProgram {
 public:
  /// Throws InputError if the first build fails. `limit` replaces the source's own.
  LiveProgram(Path path, launch::Options options, std::optional<int> limit, Reporter reporter);

  /// Rebuilds if a file has been saved. Call it once a frame.
  void followFiles();
  void restart();
  Frame runFrame();

  Machine& machine() const { return *started_.machine; }

  /// One line: the file, and its size or what is wrong.
  const std::string& status() const { return status_; }

 private:
  void build();
  void reportFindings();
  void showError(const Diagnostics& diagnostics);

  Path path_;
  launch::Options options_;
  std::optional<int> limit_;
  Reporter report_;
  FileWatcher watcher_;
  launch::Loaded loaded_;
  launch::Started started_;
  std::unique_ptr<Emulator> atStart_;
  Frames frames_;
  std::set<std::pair<Severity, int>> reported_;  ///< Findings, by line.
  std::string status_;
};

}  // namespace sizelab::window
