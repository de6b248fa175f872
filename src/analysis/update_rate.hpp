#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "support/bytes.hpp"

namespace sizelab::analysis {

/// How often an effect really redraws. One that takes five frames to cross the screen changes
/// every frame, so counting changed frames says nothing. Instead a new update begins whenever a
/// spot that has changed in the current one changes again, or a band does so after a rest.
class UpdateRate {
 public:
  /// Takes consecutive frames' pixels.
  void add(ByteView pixels);

  /// Over the last two seconds or so; 0 for a still picture; nothing until there is enough to tell.
  std::optional<double> perSecond(double framesPerSecond) const;

 private:
  static constexpr int framesRemembered = 100;

  /// Eight pixels in a row, which one write to screen memory changes together.
  struct Spot {
    uint64_t pixels = 0;
    int64_t update = 0;  ///< The last in which it changed.
  };

  /// A tenth of the picture, for effects that change other spots each time.
  struct Band {
    bool isMoving = false;
    int64_t update = 0;
  };

  std::vector<Spot> spots_;
  std::array<Band, 10> bands_{};
  int64_t frames_ = 0;
  int64_t update_ = 0;
  std::deque<int64_t> beginnings_;  ///< The frames in which recent updates began.
};

}  // namespace sizelab::analysis
