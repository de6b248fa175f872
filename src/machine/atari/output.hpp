#pragma once

#include <memory>

#include "machine/atari/painter.hpp"
#include "machine/atari/speaker.hpp"

namespace sizelab::atari {

/// Where a frame's picture and sound go.
class Output {
 public:
  explicit Output(const MachineSpecs& specs);

  void startFrame(Wanted wanted);
  Frame finishFrame();

  bool isStereo() const { return stereo_; }
  Clock sinceFrameStart(Clock moment) const { return moment - speakers_[0].frameStart; }
  Clock frameEnd() const { return speakers_[0].frameStart + frameLength_.count; }

  /// These are null if not wanted.
  Painter* painter() const { return buffers_.wantedPainter; }
  Speaker* speaker(int side) { return listening_ ? &speakers_[side] : nullptr; }

  void logWrite(Clock at, uint8_t chip, uint8_t reg, uint8_t value) {
    buffers_.writes.push_back({static_cast<int32_t>(sinceFrameStart(at)), chip, reg, value});
  }

  void setSoundRegisters(int chip, const std::array<uint8_t, 9>& registers);

 private:
  /// Nothing in them outlives a frame, so a copy starts empty.
  struct Buffers {
    std::unique_ptr<Painter> painter;
    Painter* wantedPainter = nullptr;
    std::vector<int16_t> samples;
    std::vector<SoundWrite> writes;

    Buffers() = default;
    Buffers(const Buffers& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
    Buffers& operator=(const Buffers& /*other*/) { return *this; }
  };

  Cycles frameLength_;
  bool stereo_;
  bool listening_ = false;
  Buffers buffers_;
  std::array<uint8_t, 18> soundRegisters_{};
  std::array<Speaker, 2> speakers_;
};

}  // namespace sizelab::atari
