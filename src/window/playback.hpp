#pragma once

#include <optional>

#include "analysis/update_rate.hpp"
#include "media/picture.hpp"
#include "window/timeline.hpp"

namespace sizelab::window {

/// What the viewer has asked for.
struct Controls {
  bool paused = false;
  bool fastForward = false;
  /// A new build returns to the frame being watched even while playing.
  bool stays = false;
  /// How many frames a restart leaves out.
  Frames mark;
  uint8_t muted = 0;
};

/// Plays, pauses and seeks. Frame N is the picture that `render --frames N` gives.
class Playback {
 public:
  Controls controls;

  void load(launch::Started started);
  void restart();
  void seekBy(Frames distance);
  void setKey(Key key, bool down);

  struct Sound {
    std::span<const int16_t> samples;
    bool followsOn = false;  ///< From the samples before.
  };

  /// Call it once a frame. A long seek takes several calls, so that the window stays alive.
  Sound advance();

  /// The one on show, or being sought.
  Frames frame() const { return goal_.value_or(timeline_.position()); }
  bool isSeeking() const { return goal_.has_value(); }
  const Timeline& timeline() const { return timeline_; }
  const MachineSpecs& specs() const { return timeline_.present().machine->specs(); }
  const media::Picture& picture() const { return picture_; }
  std::optional<double> updatesPerSecond() const;

 private:
  bool runUnseenTo(Frames position);

  Timeline timeline_;
  std::optional<Frames> goal_;
  media::Picture picture_;
  analysis::UpdateRate updateRate_;
};

}  // namespace sizelab::window
