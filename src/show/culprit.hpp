#pragma once

#include "show/judge.hpp"

namespace sizelab::show {

/// One program's side of a difference.
struct Evidence {
  Bytes pixels;
  /// The last instruction in RAM before the first change that is not as in the other program.
  std::optional<uint16_t> instruction;
};

/// The original's and the other's.
std::array<Evidence, 2> investigate(const Difference& difference, const Performer& original,
                                    const Performer& other);

}  // namespace sizelab::show
