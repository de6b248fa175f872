#include "measure.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <chrono>
#include <fstream>

#include "support/diagnostic.hpp"
#include "support/process.hpp"

namespace sizelab::bench {
namespace {

double secondsIn(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Cost measure(const Command& command, int status) {
  // A child's peak starts from this process's own, so that is cut back and reset.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
  const auto start = std::chrono::steady_clock::now();
  ProcessResult result = Process(command).wait();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (result.status != status) {
    throw InputError(fmt::format("`{}` ended with status {}: {}", fmt::join(command, " "),
                                 result.status, result.errors));
  }
  const rusage& usage = result.usage;
  return {secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime), elapsed.count(),
          static_cast<double>(usage.ru_maxrss) / 1024, std::move(result.output)};
}

std::vector<Cost> race(const std::vector<Command>& commands, int runs, int status) {
  std::vector<Cost> best(commands.size());
  for (int run = 0; run < runs; ++run) {
    for (size_t index = 0; index < commands.size(); ++index) {
      const Cost cost = measure(commands[index], status);
      if (run == 0 || cost.processorSeconds < best[index].processorSeconds)
        best[index] = {cost.processorSeconds, cost.elapsedSeconds, cost.peakMegabytes};
    }
  }
  return best;
}

}  // namespace sizelab::bench
