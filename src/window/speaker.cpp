#include "window/speaker.hpp"

#include <SDL.h>

#include <algorithm>
#include <vector>

#include "machine/machine.hpp"

namespace sizelab::window {
namespace {

struct StereoSample {
  int16_t left = 0;
  int16_t right = 0;
};

/// In samples. A frame may come this late, 50 ms, before the sound breaks up.
constexpr int reserve = sampleRate / 20;
constexpr double widestCorrection = 0.02;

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
  if (!isOpen()) return;
  const int queued = static_cast<int>(SDL_GetQueuedAudioSize(device_) / sizeof(StereoSample));
  pace_ = 1 + widestCorrection * std::clamp(queued - reserve, -reserve, reserve) / reserve;
  if (queued > 8 * reserve) return;  // The device has stalled.

  // A queue that has run dry starts again with a full reserve, so that it breaks up only once.
  std::vector<StereoSample> stereo(queued == 0 ? reserve : 0);
  for (size_t index = 0; index < samples.size(); index += channels) {
    stereo.push_back({samples[index], samples[index + channels - 1]});
  }
  SDL_QueueAudio(device_, stereo.data(), stereo.size() * sizeof(StereoSample));
}

}  // namespace sizelab::window
