#pragma once

#include "machine/atari/board.hpp"
#include "program/program.hpp"

namespace sizelab::atari {

/// Loads an XEX's segments from outside the machine, in no time and using none of its memory.
class Loader {
 public:
  Loader() = default;
  /// Starts at once.
  Loader(const Program& program, Board& board);

  /// Loads up to the next INIT or to the end, and sends the processor there with a return address
  /// that leads back here. Once the program has returned, the processor is left waiting.
  void resume(Board& board);

 private:
  std::shared_ptr<const std::vector<Segment>> segments_;
  size_t next_ = 0;
  uint16_t entry_ = 0;
};

}  // namespace sizelab::atari
