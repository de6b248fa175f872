#include "show/streams.hpp"

#include <algorithm>
#include <cmath>

namespace sizelab::show {
namespace {

constexpr double paceTolerance = 0.02;
constexpr double pitchTolerance = 0.005;
/// Pace and pitch are means over this much, which evens out interrupts and contention.
constexpr int paceFrames = 100;
constexpr int pitchEdges = 1024;

constexpr int intervalUnit = 4096;
constexpr Interval longestInterval = UINT16_MAX;
/// An interrupt stretches whichever interval it happens to fall into, so one counts for so much.
constexpr int mostShift = intervalUnit / 4;

}  // namespace

std::optional<Interval> Tallier::addLevel(const Change& change) {
  Level& level = levels_[change.address % levels_.size()];
  if (level.value == change.value) return std::nullopt;
  const int64_t cycles = (tally_.last - level.since.value_or(tally_.last)).count;
  level = {change.value, tally_.last};
  ++tally_.edges;
  if (cycles == 0) return longestInterval;
  const double logarithm = std::log(static_cast<double>(cycles)) * intervalUnit;
  return static_cast<Interval>(std::min<double>(logarithm, longestInterval));
}

Follower::Follower(std::span<const Mark> marks, std::span<const Interval> intervals,
                   const Tallier& start, Cycles frameLength, Cycles mostDelay)
    : marks_(marks),
      intervals_(intervals),
      tallier_(start),
      frameLength_(frameLength),
      mostDelay_(mostDelay),
      next_(std::ranges::upper_bound(marks, start.tally().count, {},
                                     [](const Mark& mark) { return mark.tally.count; }) -
            marks.begin()),
      latest_{start.tally(), start.tally()},
      pitchSince_(start.tally().last),
      longestHeard_(std::log(static_cast<double>(frameLength.count) * 3 / 4) * intervalUnit) {}

void Follower::compareInterval(Interval other) {
  const int64_t edge = tallier_.tally().edges - 1;
  if (edge >= std::ssize(intervals_) || intervals_[edge] > longestHeard_) return;
  ++edgesHeard_;
  summedShift_ += std::clamp(other - intervals_[edge], -mostShift, mostShift);
}

void Follower::reachMark() {
  const Tally& other = tallier_.tally();
  broken_ = next_ == marks_.size() || other.hash != marks_[next_].tally.hash;
  if (broken_) return;
  const Mark& mark = marks_[next_];
  if (!offPaceAt_ && !isOnPace(mark.tally.last, other.last, false)) offPaceAt_ = keptUpUntil();

  const auto summedLag =
      static_cast<int64_t>((other.sumOfTimes - latest_.other.sumOfTimes) -
                           (mark.tally.sumOfTimes - latest_.original.sumOfTimes));
  lags_.push_back({summedLag / (other.count - latest_.other.count)});
  latest_ = {mark.tally, other};
  if (!paceSince_ ||
      (mark.tally.last - paceSince_->original.last).count >= paceFrames * frameLength_.count) {
    paceSince_ = latest_;
  }
  checkPitch();
  firstUnmatched_.reset();
  ++next_;
}

/// The first mark may come earlier or later by the difference in start-up time.
bool Follower::isOnPace(Cycles original, Cycles other, bool mayBeEarly) const {
  const Meeting since = paceSince_.value_or(Meeting{});
  const int64_t span = (original - since.original.last).count;
  const int64_t late = (other - since.other.last).count - span;
  const double allowed =
      paceTolerance * static_cast<double>(std::max(span, paceFrames * frameLength_.count)) +
      static_cast<double>(paceSince_ ? 0 : mostDelay_.count);
  return static_cast<double>(mayBeEarly ? late : std::abs(late)) <= allowed;
}

void Follower::checkPitch() {
  const bool fallsSilent = next_ + 1 == marks_.size() ||
                           marks_[next_ + 1].frame - marks_[next_].frame > Frames{paceFrames};
  if (edgesHeard_ < (fallsSilent ? 1 : pitchEdges)) return;
  const double shift =
      static_cast<double>(summedShift_) / static_cast<double>(edgesHeard_ * intervalUnit);
  if (std::abs(shift) > pitchTolerance && !offPitchAt_)
    offPitchAt_ = Frames{pitchSince_.count / frameLength_.count};
  pitchSince_ = latest_.original.last;
  edgesHeard_ = summedShift_ = 0;
}

void Follower::advanceTo(Cycles now) {
  if (hasFallenOut()) return;
  now_ = now;
  if (next_ == marks_.size()) return;
  // A run that is only slow shows itself at a mark first. This one has left changes out.
  broken_ = !isOnPace(marks_[next_].tally.last, now - frameLength_ - frameLength_, true);
}

Frames Follower::keptUpUntil() const {
  if (offPaceAt_) return *offPaceAt_;
  // Since the last mark, nothing has happened in the other run for this long.
  const Cycles quiet = firstUnmatched_.value_or(now_) - latest_.other.last;
  const int64_t matchedUntil = lags_.empty() ? 0 : marks_[next_ - 1].frame.count + 1;
  const Frames until{
      std::max(matchedUntil, (latest_.original.last + quiet).count / frameLength_.count)};
  return next_ < marks_.size() ? std::min(until, marks_[next_].frame) : until;
}

}  // namespace sizelab::show
