#pragma once

#include <array>
#include <optional>
#include <vector>

#include "show/performance.hpp"
#include "show/streams.hpp"

namespace sizelab::show {

/// Hashes of what the beam drew and of what the sound chips were told.
struct FrameDigest {
  uint64_t picture = 0;
  uint64_t sound = 0;

  static FrameDigest of(const Frame& frame);
  bool operator==(const FrameDigest&) const = default;
};

uint64_t hashOfPages(const Emulator& machine, const Pages& pages);

inline constexpr Wanted pictureWanted{.picture = true, .sound = false};

/// The original's show under one start-up.
struct Record {
  struct Entry {
    FrameDigest digest;
    /// The latest changes belong to work that is not tied to the frame or the beam.
    bool pictureIsFree = false;
    bool soundIsFree = false;
  };

  /// The machine's state at `start` comes again after `period`.
  struct Repetition {
    Frames start;
    Frames period;
  };

  StartUp startUp;
  Frames length;
  std::vector<Entry> frames;  ///< A few more than `length`, for programs that run faster.
  Pages watched;
  uint64_t watchedAtStart = 0;
  std::array<std::vector<Mark>, allStreams.size()> marks;
  std::vector<Interval> intervals;  ///< One for each edge in the sound.
  /// Until here the show is still starting, and repeats a frame at most that often.
  Frames startUpEnd;
  Frames longestStill;
  std::optional<Repetition> repetition;
  RomUse romUse;
  bool crashes = false;
  bool hasRegularNoise = false;
};

/// `shown` is a first guess at the pages that the picture comes from.
Record record(const Performer& performer, const StartUp& startUp, Frames length, Pages shown);

}  // namespace sizelab::show
