#pragma once

#include <random>

#include "squeeze/renaming.hpp"
#include "squeeze/window.hpp"

namespace sizelab::squeeze {

/// Makes small random changes to sequences that could stand in a window.
class Mutator {
 public:
  Mutator(const Window& window, uint64_t seed);

  /// False if the change that it drew does not apply.
  bool mutate(Sequence& sequence);
  /// From 0 up to, but without, `count`.
  size_t draw(size_t count);

 private:
  const Instruction& drawInstruction(bool jump);
  bool changeOpcode(Instruction& instruction);
  bool changeOperand(Instruction& instruction);
  bool rename(Sequence& sequence);

  const Window& window_;
  const std::vector<FormSwap>& swaps_;
  std::vector<bool> allowed_;  ///< By `Form::index`.
  Sequence own_;
  Sequence oneByte_;
  Sequence longer_;
  Sequence jumps_;
  uint64_t state_;
};

}  // namespace sizelab::squeeze
