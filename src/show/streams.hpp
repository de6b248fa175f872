#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "machine/machine.hpp"

namespace sizelab::show {

/// Changes keep their order within a stream. Between streams they need not, as interrupt handlers
/// and the main program drift against each other.
enum Stream : uint8_t { MemoryStream, RegisterStream, SoundStream };
inline constexpr std::array allStreams{MemoryStream, RegisterStream, SoundStream};

/// Waiting is in none.
constexpr std::optional<Stream> streamOf(const Change& change) {
  if (change.kind == Change::Kind::Wait) return std::nullopt;
  if (change.kind == Change::Kind::Memory) return MemoryStream;
  return change.kind == Change::Kind::Picture ? RegisterStream : SoundStream;
}

constexpr uint64_t hashOn(uint64_t hash, const Change& change) {
  hash = (hash + change.what() + 1) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

/// A digest of all of a stream's changes so far. Ten minutes can hold a hundred million of them.
struct Tally {
  int64_t count = 0;
  uint64_t hash = 0;
  Cycles last;
  uint64_t sumOfTimes = 0;  ///< May wrap.
  int64_t edges = 0;        ///< Of the speaker's level.
};

/// The logarithm of the time since the last edge, in 4096ths.
using Interval = uint16_t;

class Tallier {
 public:
  const Tally& tally() const { return tally_; }

  /// Returns an interval if the change is an edge.
  std::optional<Interval> add(const Change& change, Cycles frameStart) {
    ++tally_.count;
    tally_.hash = hashOn(tally_.hash, change);
    tally_.last = frameStart + Cycles{change.cycle};
    tally_.sumOfTimes += tally_.last.count;
    return change.kind == Change::Kind::Level ? addLevel(change) : std::nullopt;
  }

 private:
  struct Level {
    uint8_t value = 0;
    std::optional<Cycles> since;
  };

  std::optional<Interval> addLevel(const Change& change);

  Tally tally_;
  std::array<Level, 32> levels_{};
};

/// The original's tally at the end of a frame in which the stream changed.
struct Mark {
  Frames frame;
  Tally tally;
  /// The original makes these changes at the same beam position however late it starts.
  bool tied = true;
};

/// Follows another run's stream along the original's marks.
class Follower {
 public:
  /// `start` is the original's tallier at the moment from which the other run is followed.
  Follower(std::span<const Mark> marks, std::span<const Interval> intervals, const Tallier& start,
           Cycles frameLength, Cycles mostDelay);

  void add(const Change& change, Cycles frameStart) {
    if (broken_) return;
    if (const std::optional<Interval> interval = tallier_.add(change, frameStart))
      compareInterval(*interval);
    if (!firstUnmatched_) firstUnmatched_ = tallier_.tally().last;
    if (next_ == marks_.size() || tallier_.tally().count == marks_[next_].tally.count) reachMark();
  }
  void advanceTo(Cycles now);

  /// For each mark matched, how much later its changes came on average.
  std::span<const Cycles> lags() const { return lags_; }
  size_t firstMark() const { return next_ - lags_.size(); }

  /// The original's frames before this one have had their changes, and no others, at its pace.
  Frames keptUpUntil() const;
  /// Whether `keptUpUntil()` can no longer move.
  bool hasFallenOut() const { return broken_ || offPaceAt_.has_value(); }
  bool isOffPace() const { return offPaceAt_.has_value(); }
  std::optional<Frames> offPitchAt() const { return offPitchAt_; }

 private:
  /// A moment at which both runs had made the same changes.
  struct Meeting {
    Tally original;
    Tally other;
  };

  void compareInterval(Interval other);
  void reachMark();
  bool isOnPace(Cycles original, Cycles other, bool mayBeEarly) const;
  void checkPitch();

  std::span<const Mark> marks_;
  std::span<const Interval> intervals_;
  Tallier tallier_;
  Cycles frameLength_;
  Cycles mostDelay_;
  size_t next_ = 0;
  Cycles now_;
  std::optional<Cycles> firstUnmatched_;
  Meeting latest_;
  std::optional<Meeting> paceSince_;
  Cycles pitchSince_;
  double longestHeard_;  ///< A longer interval is a rest.
  int64_t edgesHeard_ = 0;
  int64_t summedShift_ = 0;
  std::vector<Cycles> lags_;
  bool broken_ = false;
  std::optional<Frames> offPaceAt_;
  std::optional<Frames> offPitchAt_;
};

}  // namespace sizelab::show
