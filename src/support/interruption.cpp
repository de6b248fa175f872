#include "support/interruption.hpp"

#include <atomic>
#include <cstdio>
#include <exception>

#include "support/diagnostic.hpp"

namespace sizelab {
namespace {

std::atomic<int> heldSignal;

}  // namespace

DeferredInterruption::DeferredInterruption() {
  // Without SA_RESTART, so that a wait for another program ends.
  struct sigaction hold {};
  hold.sa_handler = [](int number) { heldSignal = number; };
  for (size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], nullptr, &previous_[index]);
    // What `nohup` has turned off stays off.
    if (previous_[index].sa_handler != SIG_IGN) sigaction(signals[index], &hold, nullptr);
  }
}

DeferredInterruption::~DeferredInterruption() {
  for (size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], &previous_[index], nullptr);
    // The signal will end the program before the exception can be reported.
    if (heldSignal == signals[index] && previous_[index].sa_handler == SIG_DFL &&
        std::uncaught_exceptions() > 0) {
      std::fputs("\ninterrupted: no file was changed\n", stderr);
    }
  }
  if (const int number = heldSignal.exchange(0)) std::raise(number);
}

bool isInterrupted() { return heldSignal != 0; }

void stopIfInterrupted() {
  if (isInterrupted()) throw InputError("interrupted");
}

}  // namespace sizelab
