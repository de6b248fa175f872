#pragma once

#include <array>
#include <csignal>

namespace sizelab {

/// Holds back Ctrl-C and other requests to stop while there is something to tidy up. The request
/// takes effect when this object goes.
class DeferredInterruption {
 public:
  DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  DeferredInterruption& operator=(const DeferredInterruption&) = delete;
  ~DeferredInterruption();

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};

  std::array<struct sigaction, signals.size()> previous_{};
};

/// Whether a request to stop is being held back.
bool isInterrupted();

/// Throws InputError if so. Long jobs call it often.
void stopIfInterrupted();

}  // namespace sizelab
