#include "measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>

#include "support/diagnostic.hpp"
#include "support/process.hpp"

namespace sizelab::bench {
namespace {

rusage childrenUsage() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage;
}

double secondsIn(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

Cost measure(const std::vector<std::string>& command, int runs) {
  Cost best;
  for (int run = 0; run < runs; ++run) {
    const double before = secondsIn(childrenUsage());
    const auto start = std::chrono::steady_clock::now();
    const ProcessResult result = Process(command).wait();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (result.status != 0) {
      throw InputError(fmt::format("`{}` failed: {}", fmt::join(command, " "), result.errors));
    }
    const rusage usage = childrenUsage();
    // The peak is that of the largest child so far, so small commands are measured first.
    const Cost cost{secondsIn(usage) - before, elapsed.count(),
                    static_cast<double>(usage.ru_maxrss) / 1024, result.output};
    if (run == 0 || cost.processorSeconds < best.processorSeconds) best = cost;
  }
  return best;
}

}  // namespace sizelab::bench
