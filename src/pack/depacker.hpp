#pragma once

#include <stdexcept>

#include "pack/demands.hpp"
#include "pack/payload.hpp"
#include "pack/scheme.hpp"

/// Makes a whole packed program: the stream, and a depacker written for it alone.
namespace sizelab::pack {

struct Layout {
  enum class Place {
    /// Just below a Spectrum program, whose first bytes overwrite the jump that closes the
    /// depacker's loop. So there is no test for the end.
    Joined,
    /// The Atari's, where the depacker's operands are its pointers.
    PageZero,
    /// Anywhere free.
    Apart,
    /// Below the program, which overwrites the stream as that is used up.
    Overlapped,
  };

  Place place = Place::Apart;
  /// The Spectrum's stack goes back to where the unpacked program's loader puts it.
  bool restoresStack = false;
  /// Before a joined program, to keep it from overtaking its stream. Building adds any it needs.
  int nops = 0;
};

/// The smallest first.
std::vector<Layout> layoutsFor(Platform platform);

struct Recipe {
  Payload payload;
  Scheme scheme;
  Layout layout;
  /// For Atari loaders that do not start a file at its first segment.
  bool runVector = false;
};

struct Packed {
  Recipe recipe;
  Program program;
  /// What the stream unpacks to: the payload's block, after any code that leads into it.
  Segment image;
  codec::Closing closing;
  codec::Stream stream;
  int depackerSize = 0;
};

/// Why a recipe does not work for a program.
class Obstacle : public std::runtime_error {
 public:
  enum class Kind { Room, Time, Other };

  explicit Obstacle(const std::string& reason, Kind ofKind = Kind::Other)
      : std::runtime_error(reason), kind(ofKind) {}

  Kind kind;
};

/// Throws Obstacle. Nothing is run: see trial.hpp.
Packed build(const Recipe& recipe, const Demands& demands, Parsing parsing);

/// Whether it lies over the Spectrum's system variables or BASIC loader.
bool coversBasic(const Segment& block);

}  // namespace sizelab::pack
