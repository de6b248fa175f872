#pragma once

#include "music/audible.hpp"
#include "music/loop.hpp"
#include "program/target.hpp"

namespace sizelab::music {

/// What a player has to play: a lead-in, and then a loop for ever.
struct Tune {
  Chip chip = Chip::Ay;
  double framesPerSecond = 50;
  std::vector<Registers> frames;
  std::vector<Sound> sounds;
  int loopStart = 0;

  int size() const { return static_cast<int>(frames.size()); }
  int loopFrames() const { return size() - loopStart; }
  Platform platform() const { return chip == Chip::Ay ? Platform::Spectrum : Platform::Atari; }

  /// Which frame the player's nth call plays.
  int frameAt(int call) const {
    return call < size() ? call : loopStart + (call - loopStart) % loopFrames();
  }

  /// The channels that ever sound.
  std::vector<int> channels() const;

  /// The registers that a player must write, in order. It finds every channel silent.
  std::vector<int> registers() const;

  std::vector<codec::Sample> samplesOf(int reg) const;

  bool writesShape() const {
    return chip == Chip::Ay && registers().back() == dumps::envelopeShape;
  }
  bool isStereo() const {
    return registers().back() >= dumps::pokeyRegisterCount && chip != Chip::Ay;
  }
};

Tune makeTune(Chip chip, double framesPerSecond, std::vector<Registers> frames, int loopStart);
Tune makeTune(const dumps::Dump& dump, const Loop& loop);

/// Keeps `count` frames, or the rest, from `first`. Throws InputError if there are not that many.
void cutFrames(dumps::Dump& dump, int first, std::optional<int> count);

void silence(Chip chip, int channel, std::span<Registers> frames);

/// Rescales the periods of an AY that ran at another clock, so that a Spectrum plays the same
/// pitches. Returns what the user should know.
std::vector<std::string> retuneForSpectrum(dumps::Dump& dump);

/// A reshuffle of a tune's pieces, which count from 0.
struct Order {
  std::vector<int> pieces;
  int pieceFrames = 0;  ///< 0 for `arrange` to choose.
};

/// The pieces one after another, as one loop. Throws InputError if the order does not fit.
Tune arrange(const Tune& tune, Order& order);

}  // namespace sizelab::music
