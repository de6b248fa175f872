#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace sizelab::window {

/// Plays the machine's samples untouched. The sound card's clock never quite agrees with the
/// computer's, so the machine is asked to run a little faster or slower instead: see `pace()`.
class Speaker {
 public:
  /// Stays silent if there is no sound device.
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  bool isOpen() const { return device_ != 0; }
  void play(std::span<const int16_t> samples, int channels);

  /// Before a pause or a jump, which would click. The next samples fade in.
  void fadeOut();

  /// What to multiply a frame's duration by, so that the queue of sound stays the same length.
  double pace() const { return pace_; }

 private:
  using StereoSample = std::array<int16_t, 2>;

  void queue(std::span<const StereoSample> samples) const;

  uint32_t device_ = 0;
  StereoSample last_{};
  int sinceFadeOut_ = 0;  ///< In samples, up to the length of a fade.
  double pace_ = 1;
};

}  // namespace sizelab::window
