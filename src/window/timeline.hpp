#pragma once

#include <map>
#include <memory>

#include "launch/launch.hpp"

namespace sizelab::window {

/// A run that can be wound back. It keeps a fixed number of checkpoints, close together around the
/// present and ever wider apart away from it, and it replays the keys that were pressed.
class Timeline {
 public:
  static constexpr size_t mostCheckpoints = 128;

  /// Begins again with another program, which will get the same keys.
  void begin(launch::Started started);

  /// Begins again without the keys.
  void forgetKeys();

  const launch::Started& present() const { return present_; }
  Frames position() const { return position_; }
  size_t checkpointCount() const { return checkpoints_.size(); }

  Frame runFrame(Wanted wanted);

  /// Moves as near to `goal` as it can without running, and never past it.
  void approach(Frames goal);

  /// Takes effect in the next frame, and replaces whatever future was known.
  void setKey(Key key, bool down);

 private:
  static constexpr int checkpointSpacing = 50;

  struct KeyChange {
    Key key;
    bool down;
  };

  void dropOneCheckpoint();
  void forgetFuture();

  launch::Started present_;
  Frames position_;
  /// A checkpoint has yet to get the keys of its own frame.
  std::map<Frames, std::unique_ptr<Emulator>> checkpoints_;
  std::multimap<Frames, KeyChange> keys_;
};

}  // namespace sizelab::window
