#include "support/interruption.hpp"

#include <atomic>

#include "support/diagnostic.hpp"

namespace sizelab {
namespace {

std::atomic<int> heldSignal;

}  // namespace

DeferredInterruption::DeferredInterruption() {
  for (size_t index = 0; index < signals.size(); ++index) {
    previous_[index] = std::signal(signals[index], [](int number) { heldSignal = number; });
    // What `nohup` has turned off stays off.
    if (previous_[index] == SIG_IGN) std::signal(signals[index], SIG_IGN);
  }
}

DeferredInterruption::~DeferredInterruption() {
  for (size_t index = 0; index < signals.size(); ++index) {
    std::signal(signals[index], previous_[index]);
  }
  if (const int number = heldSignal.exchange(0)) std::raise(number);
}

void stopIfInterrupted() {
  if (heldSignal != 0) throw InputError("interrupted");
}

}  // namespace sizelab
