#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "measure.hpp"
#include "testing/folders.hpp"

namespace sizelab::bench {

void benchmarkSearch(const Path& sizelab, const Path& source) {
  constexpr std::array moments{5, 10, 20, 40, 60};
  const test::ScratchFolder folder;
  fmt::print("squeeze on {}.\n\n", source.filename().string());
  fmt::print(
      "| Threads | Candidates a second: on the machine | On samples | Bytes found by {} s | "
      "Confirmed |\n|---|---|---|---|---|\n",
      fmt::join(moments, ", "));
  for (const unsigned threads : {1U, std::thread::hardware_concurrency()}) {
    const Cost cost = measure({sizelab, "squeeze", source, "-o", folder / "out.asm", "--json",
                               "--jobs", fmt::to_string(threads)});
    const nlohmann::json outcome = nlohmann::json::parse(cost.output);
    std::array<int, moments.size()> found{};
    for (const nlohmann::json& edit : outcome["edits"]) {
      for (size_t index = 0; index < moments.size(); ++index) {
        if (edit["found_at"] <= moments[index]) found[index] += edit["bytes"].get<int>();
      }
    }
    fmt::print("| {} | {:.0f} | {:.0f} | {} | {} -> {} bytes at {:.0f} s, {:.0f} MB |\n", threads,
               outcome["candidates"].get<double>() / outcome["seconds"].get<double>(),
               outcome["candidates_on_samples"].get<double>() / outcome["seconds"].get<double>(),
               fmt::join(found, ", "), outcome["before"].get<int>(), outcome["after"].get<int>(),
               cost.elapsedSeconds, cost.peakMegabytes);
  }
  fmt::print("\n");
}

}  // namespace sizelab::bench
