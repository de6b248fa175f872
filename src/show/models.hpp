#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/performance.hpp"

namespace sizelab::show {

/// How the picture or the sound fares on another model.
struct Likeness {
  enum class Kind {
    Same,       ///< In every frame.
    Retimed,    ///< The same writes, in the same order, at other times.
    Different,  ///< Other writes.
  };

  Kind kind = Kind::Same;
  Frames from;  ///< The first frame that shows it, counting from 1.
};

struct ModelComparison {
  Model model = Model::Zx48;
  std::string failure;  ///< Why it does not start, or that it crashes. The rest then means nothing.
  Likeness picture;
  Likeness sound;
  /// Writes to the picture per second, as a multiple of those on the program's own model.
  double pace = 1;
};

/// One program on each other model of its platform, against its own. Noise is the same on all.
std::vector<ModelComparison> compareModels(const Performer& performer, Frames length);

}  // namespace sizelab::show
