#include "window/playback.hpp"

#include <algorithm>
#include <chrono>

namespace sizelab::window {
namespace {

constexpr Frames oneFrame{1};
constexpr Frames fastForwardStride{8};

}  // namespace

void Playback::load(launch::Started started) {
  const bool returns = (controls.paused || controls.stays) && frame() > Frames{};
  goal_ = returns ? frame() : controls.mark + oneFrame;
  timeline_.begin(std::move(started));
}

void Playback::restart() {
  timeline_.forgetKeys();
  goal_ = controls.mark + oneFrame;
}

void Playback::seekBy(Frames distance) { goal_ = std::max(frame() + distance, oneFrame); }

void Playback::setKey(Key key, bool down) {
  if (!isSeeking() || !down) timeline_.setKey(key, down);
}

Playback::Sound Playback::advance() {
  if (controls.fastForward && !isSeeking()) seekBy(fastForwardStride);
  const bool jumps = isSeeking();
  if (jumps ? !runUnseenTo(*goal_ - oneFrame) : controls.paused) return {};
  if (jumps) updateRate_ = {};
  goal_.reset();
  const bool audible = !controls.paused && !controls.fastForward;
  const Frame frame = timeline_.runFrame({.sound = audible, .muted = controls.muted});
  picture_ = media::pictureOf(specs(), frame.pixels);
  updateRate_.add(frame.pixels);
  return {frame.samples, audible && !jumps};
}

std::optional<double> Playback::updatesPerSecond() const {
  return updateRate_.perSecond(specs().framesPerSecond());
}

/// False if time runs out first.
bool Playback::runUnseenTo(Frames position) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(200);
  timeline_.approach(position);
  while (timeline_.position() < position) {
    if (Clock::now() > deadline) return false;
    timeline_.runFrame(nothingWanted);
  }
  return true;
}

}  // namespace sizelab::window
