#include "music/tune.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>

#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::music {

std::vector<int> Tune::channels() const {
  std::vector<int> sounding;
  for (int channel = 0; channel < channelCount(chip, true); ++channel) {
    const auto isLoud = [&](const Registers& frame) {
      return (frame[volumeRegister(chip, channel)] & volumeBits(chip)) != 0;
    };
    if (std::ranges::any_of(frames, isLoud)) sounding.push_back(channel);
  }
  return sounding;
}

std::vector<int> Tune::registers() const {
  Registers isNeeded{};
  for (const Sound& sound : sounds) {
    for (size_t reg = 0; reg < sound.size(); ++reg) {
      isNeeded[reg] |= sound[reg].mask;
    }
  }
  const std::vector<int> sounding = channels();
  for (int channel = 0; channel < channelCount(chip, true); ++channel) {
    isNeeded[volumeRegister(chip, channel)] = std::ranges::count(sounding, channel);
  }
  std::vector<int> needed;
  for (int reg = 0; reg < std::ssize(isNeeded); ++reg) {
    if (isNeeded[reg] != 0) needed.push_back(reg);
  }
  return needed;
}

std::vector<codec::Sample> Tune::samplesOf(int reg) const {
  std::vector<codec::Sample> samples(sounds.size());
  std::ranges::transform(sounds, samples.begin(), [&](const Sound& sound) { return sound[reg]; });
  return samples;
}

Tune makeTune(Chip chip, double framesPerSecond, std::vector<Registers> frames, int loopStart) {
  std::vector<Sound> sounds = listen(chip, frames, loopStart);
  return {chip, framesPerSecond, std::move(frames), std::move(sounds), loopStart};
}

Tune makeTune(const dumps::Dump& dump, const Loop& loop) {
  return makeTune(dump.chip, dump.framesPerSecond,
                  {dump.frames.begin() + loop.first, dump.frames.begin() + loop.end()},
                  loop.start - loop.first);
}

void cutFrames(dumps::Dump& dump, int first, std::optional<int> count) {
  const int size = std::ssize(dump.frames);
  const int end = count ? first + *count : size;
  if (first >= size || end > size) {
    throw InputError(fmt::format("the dump has {}, so there is no frame {}", counted(size, "frame"),
                                 std::max(first, end - 1)));
  }
  // An envelope that is under way has to be started.
  uint8_t& shape = dump.frames[first][dumps::envelopeShape];
  for (int frame = first; dump.chip == Chip::Ay && frame >= 0; --frame) {
    if (shape == dumps::shapeNotWritten) shape = dump.frames[frame][dumps::envelopeShape];
  }
  dump.frames = {dump.frames.begin() + first, dump.frames.begin() + end};
  if (dump.loopStart) dump.loopStart = end == size ? std::max(0, *dump.loopStart - first) : 0;
}

void silence(Chip chip, int channel, std::span<Registers> frames) {
  for (Registers& registers : frames) {
    registers[volumeRegister(chip, channel)] = 0;
  }
}

std::vector<std::string> retuneForSpectrum(dumps::Dump& dump) {
  // A third of a semitone on every note is less harm than rounding each of them.
  constexpr double closeEnough = 0.02;
  const double factor = static_cast<double>(dumps::spectrumAyHertz) / dump.ayHertz;
  if (dump.chip != Chip::Ay || std::abs(factor - 1) < closeEnough) return {};

  struct Period {
    int reg;
    int most;
  };
  constexpr std::array<Period, 5> periods{
      {{0, 0xFFF}, {2, 0xFFF}, {4, 0xFFF}, {ay::noisePeriod, 0x1F}, {ay::envelopePeriod, 0xFFFF}}};
  const std::vector<Sound> sounds = listen(dump.chip, dump.frames, 0);
  int framesTooLow = 0;
  for (size_t frame = 0; frame < sounds.size(); ++frame) {
    Registers& registers = dump.frames[frame];
    bool isTooLow = false;
    for (const auto [reg, most] : periods) {
      auto period = std::lround((wordAt(registers, reg) & most) * factor);
      isTooLow = isTooLow || (period > most && sounds[frame][reg].mask != 0);
      while (period > most) {
        period = reg == ay::noisePeriod ? most : period / 2;
      }
      registers[reg] = lowByte(period);
      if (most > 0xFF) registers[reg + 1] = highByte(period);
    }
    framesTooLow += isTooLow ? 1 : 0;
  }
  std::vector<std::string> notes{
      fmt::format("periods are rescaled from {:g} MHz to the Spectrum's AY", dump.ayHertz / 1e6)};
  if (framesTooLow > 0) {
    notes.push_back(
        fmt::format("in {}, a tone or noise is too low for the Spectrum and plays higher",
                    counted(framesTooLow, "frame")));
  }
  dump.ayHertz = dumps::spectrumAyHertz;
  return notes;
}

Tune arrange(const Tune& tune, Order& order) {
  constexpr int usualPieces = 4;
  const int size = tune.loopFrames();
  if (order.pieceFrames == 0) {
    order.pieceFrames = std::gcd(size, std::bit_floor<unsigned>(std::max(1, size / usualPieces)));
  }
  if (size % order.pieceFrames != 0) {
    throw InputError(fmt::format("the loop's {} do not divide into pieces of {}",
                                 counted(size, "frame"), order.pieceFrames));
  }
  std::vector<Registers> frames;
  for (const int piece : order.pieces) {
    if (piece >= size / order.pieceFrames) {
      throw InputError(fmt::format("the loop has pieces 0 to {}, of {} each, and no piece {}",
                                   size / order.pieceFrames - 1,
                                   counted(order.pieceFrames, "frame"), piece));
    }
    const auto first = tune.frames.begin() + tune.loopStart + piece * order.pieceFrames;
    frames.insert(frames.end(), first, first + order.pieceFrames);
  }
  return makeTune(tune.chip, tune.framesPerSecond, std::move(frames), 0);
}

}  // namespace sizelab::music
