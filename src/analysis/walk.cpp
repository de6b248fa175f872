#include "analysis/walk.hpp"

namespace sizelab::analysis {

bool Walker::walkTo(Frames end, const Visitor& visit) {
  visit_ = &visit;
  stopped_ = false;
  while (step_.frame < end && !stopped_) {
    if (machine_.runFor(machine_.specs().cyclesPerFrame, this).endedFrame) ++step_.frame;
  }
  return !stopped_;
}

void Walker::interrupt(const cpu::State& state) {
  // A handler that never returns leaves its entry behind for good.
  constexpr size_t deepestNesting = 4;
  const uint16_t top = processor_.stackTop(state);
  std::erase(interruptedStacks_, top);
  if (interruptedStacks_.size() == deepestNesting) interruptedStacks_.clear();
  interruptedStacks_.push_back(top);
  step_.entersInterrupt = true;
}

bool Walker::instruction(const cpu::State& state, Cycles cycleInFrame) {
  while (!interruptedStacks_.empty() &&
         static_cast<int16_t>(processor_.stackTop(state) - interruptedStacks_.back()) >= 0) {
    interruptedStacks_.pop_back();
  }
  step_.before = state;
  for (uint16_t address = state.pc; uint8_t & byte : step_.code) {
    byte = machine_.peek(address++);
  }
  step_.form = &processor_.formOf(step_.code);
  step_.effects = &processor_.effectsOf(*step_.form);
  step_.accesses.clear();
  if (step_.effects->accessesData) {
    cpu::State after = state;
    processor_.step(after, step_.code, machine_, step_.accesses);
  }
  step_.cycle = cycleInFrame;
  step_.inRom = machine_.regionOf(state.pc) == Region::Rom;
  step_.interruptDepth = static_cast<int>(interruptedStacks_.size());
  stopped_ = !(*visit_)(step_);
  step_.entersInterrupt = step_.entersInterrupt && stopped_;
  return !stopped_;
}

}  // namespace sizelab::analysis
