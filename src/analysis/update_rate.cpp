#include "analysis/update_rate.hpp"

#include <algorithm>
#include <cstring>

namespace sizelab::analysis {

void UpdateRate::add(ByteView pixels) {
  spots_.resize(pixels.size() / sizeof(Spot::pixels));
  bool changedAgain = false;
  const size_t spotsPerBand = spots_.size() / bands_.size();
  for (size_t index = 0; Band & band : bands_) {
    bool moves = false;
    for (const size_t end = index + spotsPerBand; index < end; ++index) {
      Spot& spot = spots_[index];
      uint64_t now = 0;
      std::memcpy(&now, &pixels[index * sizeof now], sizeof now);
      if (now == spot.pixels) continue;
      moves = true;
      changedAgain = changedAgain || spot.update == update_;
      spot = {now, std::max(spot.update + 1, update_)};
    }
    if (moves) band.update = std::max(band.update + (band.isMoving ? 0 : 1), update_);
    changedAgain = changedAgain || band.update > update_;
    band.isMoving = moves;
  }
  if (changedAgain) ++update_;
  if (changedAgain && frames_ > 0) beginnings_.push_back(frames_);
  ++frames_;
  if (!beginnings_.empty() && beginnings_.front() < frames_ - framesRemembered) {
    beginnings_.pop_front();
  }
}

std::optional<double> UpdateRate::perSecond(double framesPerSecond) const {
  const auto updates = static_cast<double>(beginnings_.size());
  if (updates >= 3) {
    const auto frames = static_cast<double>(beginnings_.back() - beginnings_.front());
    return (updates - 1) * framesPerSecond / frames;
  }
  if (frames_ < framesRemembered) return std::nullopt;
  return updates * framesPerSecond / framesRemembered;
}

}  // namespace sizelab::analysis
