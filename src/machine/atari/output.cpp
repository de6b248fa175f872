#include "machine/atari/output.hpp"

#include <algorithm>

namespace sizelab::atari {

Output::Output(const MachineSpecs& specs)
    : frameLength_(specs.cyclesPerFrame),
      stereo_(specs.soundChannels == 2),
      speakers_{{{StepSynth(specs.clockHertz)}, {StepSynth(specs.clockHertz)}}} {}

void Output::startFrame(Wanted wanted) {
  listening_ = wanted.sound;
  speakers_[0].muted = speakers_[1].muted = wanted.muted & 0b1111;
  buffers_.writes.clear();
  if (wanted.picture && !buffers_.painter) buffers_.painter = std::make_unique<Painter>();
  buffers_.wantedPainter = wanted.picture ? buffers_.painter.get() : nullptr;
  if (wanted.picture) buffers_.painter->forgetColours();
}

void Output::setSoundRegisters(int chip, const std::array<uint8_t, 9>& registers) {
  std::ranges::copy(registers, &soundRegisters_[chip * registers.size()]);
}

Frame Output::finishFrame() {
  const int sides = stereo_ ? 2 : 1;
  if (listening_) buffers_.samples.resize(size_t{2} * StepSynth::mostSamples);
  const std::span samples(buffers_.samples);
  int count = 0;
  for (int side = 0; side < sides; ++side) {
    Speaker& speaker = speakers_[side];
    if (listening_) {
      count += speaker.synth.endFrame(frameLength_, samples.subspan(side), sides);
    } else {
      speaker.synth.skipFrame(frameLength_);
    }
    speaker.frameStart += frameLength_.count;
  }
  return {.pixels = painter() != nullptr ? painter()->pixels() : ByteView(),
          .samples = samples.first(count),
          .writes = buffers_.writes,
          .soundRegisters = ByteView(soundRegisters_).first(soundRegisters_.size() / 2 * sides)};
}

}  // namespace sizelab::atari
