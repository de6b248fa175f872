#include "window/speaker.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "machine/machine.hpp"
#include "window/sdl.hpp"

namespace sizelab::window {
namespace {

/// In samples. A frame may come this late, 50 ms, before the sound breaks up.
constexpr int reserve = sampleRate / 20;
constexpr double widestCorrection = 0.02;
constexpr int fadeLength = sampleRate / 200;

std::array<int16_t, 2> faded(int left, int right, int step) {
  return {static_cast<int16_t>(left * step / fadeLength),
          static_cast<int16_t>(right * step / fadeLength)};
}

}  // namespace

Speaker::Speaker() {
  const SDL_AudioSpec format{
      .freq = sampleRate, .format = AUDIO_S16SYS, .channels = 2, .samples = 512};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() { SDL_CloseAudioDevice(device_); }

void Speaker::play(std::span<const int16_t> samples, int channels) {
  if (!isOpen() || samples.empty()) return;
  const int queued = static_cast<int>(SDL_GetQueuedAudioSize(device_) / sizeof(StereoSample));
  pace_ = 1 + widestCorrection * std::clamp(queued - reserve, -reserve, reserve) / reserve;
  if (queued > 8 * reserve) return;  // The device has stalled.

  // A queue that has run dry starts again with a full reserve, so that it breaks up only once.
  std::vector<StereoSample> stereo(queued == 0 ? reserve : 0);
  for (size_t index = 0; index < samples.size(); index += channels) {
    sinceFadeOut_ = std::min(sinceFadeOut_ + 1, fadeLength);
    stereo.push_back(faded(samples[index], samples[index + channels - 1], sinceFadeOut_));
  }
  last_ = stereo.back();
  queue(stereo);
}

void Speaker::fadeOut() {
  if (std::exchange(sinceFadeOut_, 0) == 0) return;
  std::array<StereoSample, fadeLength> fade{};
  for (int step = fadeLength; StereoSample & sample : fade) {
    sample = faded(last_[0], last_[1], --step);
  }
  queue(fade);
}

void Speaker::queue(std::span<const StereoSample> samples) const {
  SDL_QueueAudio(device_, samples.data(), samples.size_bytes());
}

}  // namespace sizelab::window
