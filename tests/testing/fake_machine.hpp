#pragma once

#include <array>
#include <functional>
#include <vector>

#include "machine/machine.hpp"
#include "support/bytes.hpp"

namespace sizelab::test {

/// A small machine whose frames a test scripts. Left alone, frame N is filled with colour N % 4
/// and its samples all equal N.
class FakeMachine : public Machine {
 public:
  static constexpr std::array<Colour, 4> colours{
      {{0, 0, 0}, {215, 0, 0}, {0, 215, 0}, {40, 60, 255}}};

  std::unique_ptr<Machine> clone() const override { return std::make_unique<FakeMachine>(*this); }
  const MachineSpecs& specs() const override { return fixed; }
  void setKey(Key /*key*/, bool /*down*/) override {}
  uint8_t peek(uint16_t address) const override { return lowByte(address + requests.size()); }
  std::span<const uint8_t> screenMemory() const override { return screen; }
  RomUse romUse() const override { return {}; }
  std::optional<Crash> crash() const override { return std::nullopt; }

  Frame runFrame(Wanted wanted) override {
    const int number = static_cast<int>(requests.size());
    const auto samplesBefore = [&](int64_t frames) {
      return frames * sampleRate * fixed.cyclesPerFrame.count / fixed.clockHertz;
    };
    requests.push_back(wanted);
    pixels.assign(fixed.width * fixed.height, number % colours.size());
    samples.assign((samplesBefore(number + 1) - samplesBefore(number)) * fixed.soundChannels,
                   static_cast<int16_t>(number));
    writes.clear();
    if (script) script(*this, number);
    if (!wanted.picture) pixels.clear();
    if (!wanted.sound) samples.clear();
    return {pixels, samples, writes, soundRegisters};
  }

  MachineSpecs fixed{.clockHertz = 3546900,
                     .cyclesPerFrame = {70908},
                     .width = 16,
                     .height = 8,
                     .palette = colours,
                     .soundChip = SoundChip::Ay};
  std::function<void(FakeMachine&, int number)> script;
  std::vector<Wanted> requests;
  Bytes pixels;
  std::vector<int16_t> samples;
  std::vector<SoundWrite> writes;
  Bytes soundRegisters = Bytes(14);
  Bytes screen;
};

}  // namespace sizelab::test
