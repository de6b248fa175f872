#pragma once

#include <functional>
#include <set>
#include <string>

#include "analysis/size.hpp"
#include "launch/launch.hpp"
#include "window/file_watcher.hpp"
#include "window/playback.hpp"

namespace sizelab::window {

using Reporter = std::function<void(const Diagnostics&)>;

/// A running program that follows its files: a save rebuilds it, and after an error the last good
/// program runs on while the build is tried again now and then.
class LiveProgram {
 public:
  /// Throws InputError if the first build fails. `limit` replaces the source's own.
  LiveProgram(Path path, launch::Options options, std::optional<int> limit,
              const Controls& controls, Reporter reporter);

  /// Rebuilds if a file has been saved, and plays on. Call it once a frame.
  Playback::Sound advance();

  Playback& playback() { return playback_; }
  const Playback& playback() const { return playback_; }
  const Path& path() const { return path_; }

  /// Of the last good build, and of the one before it.
  const analysis::SizeBreakdown& sizes() const { return sizes_; }
  const std::optional<analysis::SizeBreakdown>& earlierSizes() const { return earlierSizes_; }

  /// Why the last save did not build, or how the program crashed. Files are named without folders.
  const Diagnostics& errors() const { return errors_; }

  /// One line: the file, and its size or what is wrong.
  std::string status() const;

 private:
  void rebuild();
  void noteFailure(const Diagnostics& diagnostics);
  void build();
  void reportFindings();
  void report(const Diagnostics& diagnostics);

  Path path_;
  launch::Options options_;
  std::optional<int> limit_;
  Reporter reporter_;
  FileWatcher watcher_;
  launch::Loaded loaded_;
  Playback playback_;
  analysis::SizeBreakdown sizes_;
  std::optional<analysis::SizeBreakdown> earlierSizes_;
  Diagnostics errors_;
  int64_t advances_ = 0;
  std::string failure_;  ///< What the last build said, if it failed.
  int64_t nextAttempt_ = 0;
  std::set<std::pair<Severity, int>> reported_;  ///< Findings, by line.
};

}  // namespace sizelab::window
