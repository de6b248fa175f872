#pragma once

#include <vector>

#include "program/program.hpp"

namespace sizelab::pack {

/// The Atari's RAM between these two is the program's to use.
inline constexpr int osVariablesEnd = 0x0400;
inline constexpr int displayList = 0xBC20;

/// A program, divided into what is packed and what stays as it is.
struct Payload {
  enum class Extent {
    Everything,    ///< That can be packed, with zeros in the gaps.
    LargestGroup,  ///< Of segments that lie close together.
  };

  Extent extent = Extent::Everything;
  Segment block;  ///< Empty if nothing can be packed.
  uint16_t entry = 0;
  /// The program without the block, or the vector that started it.
  Program rest;
};

/// Other RAM banks and a loading screen stay as they are, and so do the Atari's segments up to its
/// last INIT and those that set its OS or chips.
Payload payloadOf(const Program& program, Payload::Extent extent);

}  // namespace sizelab::pack
