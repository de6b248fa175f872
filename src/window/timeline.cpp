#include "window/timeline.hpp"

#include <cmath>
#include <limits>
#include <vector>

namespace sizelab::window {

void Timeline::begin(launch::Started started) {
  present_ = std::move(started);
  position_ = {};
  checkpoints_.clear();
  checkpoints_[position_] = present_.machine->copy();
}

void Timeline::forgetKeys() {
  if (keys_.empty()) return;
  keys_.clear();
  approach({});
  forgetFuture();
}

Frame Timeline::runFrame(Wanted wanted) {
  Emulator& machine = *present_.machine;
  if (position_.count % checkpointSpacing == 0 && !checkpoints_.contains(position_)) {
    checkpoints_[position_] = machine.copy();
    if (checkpoints_.size() > mostCheckpoints) dropOneCheckpoint();
  }
  for (auto [each, end] = keys_.equal_range(position_); each != end; ++each) {
    machine.setKey(each->second.key, each->second.down);
  }
  ++position_;
  return machine.runFrame(wanted);
}

void Timeline::approach(Frames goal) {
  const auto& [frame, machine] = *std::prev(checkpoints_.upper_bound(goal));
  if (position_ >= frame && position_ <= goal) return;
  position_ = frame;
  present_.machine = machine->copy();
}

void Timeline::setKey(Key key, bool down) {
  forgetFuture();
  // A key comes up a frame later, so that the quickest tap is seen.
  keys_.emplace(position_ + Frames{down ? 0 : 1}, KeyChange{key, down});
}

/// The one whose loss leaves the smallest gap for its distance from the present.
void Timeline::dropOneCheckpoint() {
  auto victim = checkpoints_.end();
  double leastLoss = std::numeric_limits<double>::max();
  const auto last = std::prev(checkpoints_.end());
  for (auto each = std::next(checkpoints_.begin()); each != last; ++each) {
    const Frames gap = std::next(each)->first - std::prev(each)->first;
    const int64_t distance = std::abs((each->first - position_).count) + checkpointSpacing;
    const double loss = static_cast<double>(gap.count) / static_cast<double>(distance);
    if (loss >= leastLoss) continue;
    leastLoss = loss;
    victim = each;
  }
  checkpoints_.erase(victim);
}

/// Keys that were to come up later do so at once, or they would stick.
void Timeline::forgetFuture() {
  checkpoints_.erase(checkpoints_.upper_bound(position_), checkpoints_.end());
  std::vector<KeyChange> releases;
  for (auto each = keys_.upper_bound(position_); each != keys_.end(); each = keys_.erase(each)) {
    if (!each->second.down) releases.push_back(each->second);
  }
  for (const KeyChange& release : releases) {
    keys_.emplace(position_ + Frames{1}, release);
  }
}

}  // namespace sizelab::window
