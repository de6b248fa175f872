#pragma once

#include <memory>
#include <optional>

#include "launch/launch.hpp"
#include "pack/depacker.hpp"

/// Runs packed programs on the whole machine, loaded as users will load them.
namespace sizelab::pack {

struct Arrival {
  std::unique_ptr<Emulator> machine;
  double seconds = 0;
};

/// Runs a program until it is at `entry` with these bytes in memory, if that is soon enough.
std::optional<Arrival> arrive(const Program& program, const launch::Options& options,
                              uint16_t entry, const Segment& expected, double mostSeconds);

/// The unpacked program at its first instruction, to hold packed ones against.
class Original {
 public:
  /// Throws InputError.
  Original(const Program& program, uint16_t entry, launch::Options options);

  const Demands& demands() const { return demands_; }

  /// Throws Obstacle unless the program unpacks in time and finds its registers and stack right.
  Arrival unpack(const Packed& packed, double mostSeconds) const;

  /// Plays the original for minutes, with and without all that unpacking left in memory. If that
  /// makes a difference, or the run shows a demand that was missed, the demands grow.
  bool tolerates(const Arrival& arrival);

  /// Tells of what the program reads and no depacker can keep as it was.
  Diagnostics caveats(const Arrival& arrival) const;

 private:
  void checkStack(const Emulator& unpacked) const;
  bool returnsUnforeseen(const Emulator& played);
  bool staysOffStack(const Emulator& played, const Emulator& unpacked);
  bool belongsToSystem(int address) const;
  bool takesMemoryForNoise() const;

  Platform platform_;
  launch::Options options_;
  Arrival start_;
  Demands demands_;
  bool readsNoise_;
};

}  // namespace sizelab::pack
