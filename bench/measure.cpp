#include "measure.hpp"

#include <fmt/format.h>

#include <chrono>

#include "support/diagnostic.hpp"
#include "support/process.hpp"

namespace sizelab::bench {
namespace {

double secondsIn(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Cost measure(const std::vector<std::string>& command, int runs, int status) {
  Cost best;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const ProcessResult result = Process(command).wait();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (result.status != status) {
      throw InputError(fmt::format("`{}` ended with status {}: {}", fmt::join(command, " "),
                                   result.status, result.errors));
    }
    const rusage& usage = result.usage;
    const Cost cost{secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime), elapsed.count(),
                    static_cast<double>(usage.ru_maxrss) / 1024, result.output};
    if (run == 0 || cost.processorSeconds < best.processorSeconds) best = cost;
  }
  return best;
}

}  // namespace sizelab::bench
