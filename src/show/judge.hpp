#pragma once

#include <optional>

#include "show/record.hpp"

namespace sizelab::show {

struct Allowances {
  /// Without this, work that the original does not tie to the frame must keep its timing too.
  bool freeWorkMayDrift = true;
  /// The greatest difference in start-up time.
  Frames mostDelay{500};
};

struct Difference {
  enum class Kind { Picture, Sound, Pace, Pitch, Noise, Crash };

  Kind kind = Kind::Picture;
  Frames frame;   ///< The original's.
  Frames offset;  ///< The other program reaches it so much later.
  StartUp startUp;
};

struct Verdict {
  std::optional<Difference> difference;
  /// Every frame was equal, apart from the start-up's.
  bool exact = true;
  bool forEver = false;
  Frames offset;
  /// Of the other program.
  RomUse romUse;
};

/// Runs the other program, under the start-up given, until it parts from the record or has matched
/// `length` frames of it.
Verdict judge(const Record& record, const Performer& other, const StartUp& startUp, Frames length,
              const Allowances& allowances);

}  // namespace sizelab::show
