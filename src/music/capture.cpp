#include "music/capture.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/atari/xex.hpp"
#include "music/playback.hpp"
#include "support/text.hpp"

namespace sizelab::music {
namespace {

/// A player writes each register about once a frame; samples take hundreds of writes.
constexpr size_t mostWritesInFrame = 100;

int framesToCapture(const dumps::Dump& dump, std::optional<int> asked, double seconds) {
  const int frames = asked.value_or(std::lround(seconds * dump.framesPerSecond));
  dumps::limitFrames(frames);
  return frames;
}

void nameSamples(dumps::Dump& dump, int busyFrames) {
  // Programs often clear the chip's whole page as they start.
  if (busyFrames > 1) {
    dump.omissions.push_back(
        fmt::format("changes within a frame, such as samples, in {} frames", busyFrames));
  }
}

}  // namespace

dumps::Dump capture(Machine& machine, std::optional<int> frames) {
  const MachineSpecs& specs = machine.specs();
  if (specs.soundChip == SoundChip::None) {
    throw InputError(fmt::format("the {} has no sound chip to record", nameOf(specs.model)), {},
                     "the zx128 has an AY");
  }
  dumps::Dump dump{.chip = specs.soundChip == SoundChip::Ay ? Chip::Ay : Chip::Pokey,
                   .stereo = specs.soundChannels == 2,
                   .framesPerSecond = specs.framesPerSecond()};
  int busyFrames = 0;
  for (int left = framesToCapture(dump, frames, usualCaptureSeconds); left > 0; --left) {
    const Frame frame = machine.runFrame(nothingWanted);
    Registers registers{};
    std::ranges::copy(frame.soundRegisters, registers.begin());
    if (dump.chip == Chip::Ay &&
        std::ranges::count(frame.writes, dumps::envelopeShape, &SoundWrite::reg) == 0) {
      registers[dumps::envelopeShape] = dumps::shapeNotWritten;
    }
    busyFrames += frame.writes.size() > mostWritesInFrame ? 1 : 0;
    dump.addFrame(registers);
  }
  nameSamples(dump, busyFrames);
  return dump;
}

dumps::Dump capture(const dumps::SapProgram& sap, std::optional<int> song,
                    std::optional<int> frames) {
  const int chosen = song.value_or(sap.defaultSong);
  if (chosen >= sap.songCount) {
    throw InputError(fmt::format("the file has {}", counted(sap.songCount, "song")));
  }
  dumps::Dump dump = sap.description;
  double seconds = usualCaptureSeconds;
  if (chosen < std::ssize(sap.lengths)) {
    // A loop shows only as it repeats.
    seconds = sap.lengths[chosen].seconds * (sap.lengths[chosen].loops ? 2.5 : 1);
  }

  codec::BareMachine machine(xex::read(sap.blocks, {}), codec::BareMachine::Fill::Zeros);
  ChipState chip(Chip::Pokey, {});
  const auto call = [&](std::string_view name, uint16_t address, Cycles limit) {
    if (!machine.call(address, limit, chosen)) {
      throw InputError(fmt::format("the {} routine at ${:04X} does not return", name, address));
    }
    // One POKEY answers at both addresses.
    for (codec::ChipWrite& write : machine.chipWrites) {
      write.address &= dump.stereo ? 0xFFFF : 0xFFEF;
    }
    return chip.follow(machine.chipWrites);
  };
  call("INIT", sap.init, Cycles{20'000'000});
  int busyFrames = 0;
  for (int left = framesToCapture(dump, frames, seconds); left > 0; --left) {
    dump.addFrame(call("PLAYER", sap.play, Cycles{100'000}));
    busyFrames += machine.chipWrites.size() > mostWritesInFrame ? 1 : 0;
  }
  nameSamples(dump, busyFrames);
  return dump;
}

}  // namespace sizelab::music
