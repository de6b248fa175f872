#pragma once

#include <memory>
#include <string>
#include <vector>

#include "launch/launch.hpp"

/// Records what a program shows and plays, and decides whether another gives the same show.
namespace sizelab::show {

struct KeyPress {
  Key key{};
  Frames from;
  Frames until;

  bool operator==(const KeyPress&) const = default;
};

/// One of the ways in which a program may come to be started.
struct StartUp {
  Model model = Model::Zx128;
  double phase = 0;   ///< How far into a frame it starts: up to a half.
  uint32_t seed = 0;  ///< For the noise; 0 leaves it to the machine.
  Noise::Steps regularSteps;
  /// The Spectrum's USR call leaves DE just behind the BASIC loader, whose length varies.
  bool longLoader = false;
  bool dirtyRam = false;
  /// As a viewer would with a key. When it sets in depends on the loading time, not on the show.
  bool holdsOffAttractMode = false;
  std::vector<KeyPress> keys;

  bool operator==(const StartUp&) const = default;

  /// Such as "zx48, starting 23% into a frame, noise seed 2".
  std::string description() const;
};

/// A program that can be started any number of times.
struct Performer {
  launch::Loaded loaded;
  launch::Options options;
};

/// A run under a start-up. Copies go on alike.
class Performance {
 public:
  /// Throws InputError if the program cannot start on that model.
  Performance(const Performer& performer, StartUp startUp);
  Performance(const Performance& other);
  Performance(Performance&&) = default;
  Performance& operator=(Performance&&) = default;

  Emulator& machine() const { return *machine_; }
  /// The one that runs next, and when it starts.
  Frames frame() const { return frame_; }
  Cycles frameStart() const { return {frame_.count * machine_->specs().cyclesPerFrame.count}; }

  Frame runFrame(Wanted wanted);
  void runTo(Frames end);

  /// An Atari's timer for the attract mode has been left to count from the start.
  bool headsForAttractMode() const;
  /// It has jammed, run away or reset the machine.
  bool hasCrashed() const;

 private:
  std::unique_ptr<Emulator> machine_;
  StartUp startUp_;
  Frames frame_;
};

}  // namespace sizelab::show
