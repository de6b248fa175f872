#pragma once

#include "show/record.hpp"

namespace sizelab::show {

/// A program's changes far beyond the time that is compared frame by frame, where a slow counter
/// may still do something new. Nothing is drawn, and timing hardly counts.
class Sequel {
 public:
  /// Under the record's start-up.
  Sequel(const Performer& original, const Record& record, Frames length);

  /// The original's frame, if there is one before `most`, at which another program stops making
  /// the same changes although it has made them throughout the record.
  std::optional<Frames> partingOf(const Performer& other, Frames most) const;

  Frames length() const { return length_; }

 private:
  /// A stream's digest after each so many changes.
  struct Milestone {
    uint64_t hash = 0;
    Frames frame;
  };
  using Trails = std::array<std::vector<Milestone>, allStreams.size()>;

  Trails trailsOf(const Performer& performer, Frames length) const;

  const Record& record_;
  Frames length_;
  Trails trails_;
};

}  // namespace sizelab::show
