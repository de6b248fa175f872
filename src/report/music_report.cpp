#include "report/music_report.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace sizelab::report {
namespace {

std::string loopText(const music::Loop& loop, int skippedFrames) {
  constexpr std::array evidence{"found by its repeats", "as stated",
                                "the whole tune: it never repeats"};
  std::string text;
  if (loop.first > 0) text += fmt::format("Silence  {}, left out\n", counted(loop.first, "frame"));
  if (loop.start > loop.first) {
    text += fmt::format("Lead-in  {}\n", counted(loop.start - loop.first, "frame"));
  }
  return text + fmt::format("Loop     {} from frame {}, {}\n", counted(loop.frames, "frame"),
                            skippedFrames + loop.start, evidence[static_cast<int>(loop.evidence)]);
}

}  // namespace

std::string musicText(const MusicOutcome& outcome) {
  const music::Tune& tune = outcome.tune;
  const music::Conversion& conversion = outcome.conversion;
  std::string text =
      fmt::format("Dump     {} for {}, {:.4g} a second\n{}\n", counted(outcome.dumpFrames, "frame"),
                  tune.chip == music::Chip::Ay ? "the AY"
                  : tune.isStereo()            ? "two POKEYs"
                                               : "POKEY",
                  tune.framesPerSecond, loopText(outcome.loop, outcome.skippedFrames));
  for (const auto& [method, total, failure] : conversion.attempts) {
    text += failure.empty() ? fmt::format("{:<8} {:>5} bytes{}\n", nameOf(method), total,
                                          method == conversion.player.method ? "  <-" : "")
                            : fmt::format("{:<8}     - {}\n", nameOf(method), failure);
  }
  if (outcome.exactTotal) {
    text +=
        fmt::format("\nThe exact tune takes {} bytes. To fit the budget:\n", *outcome.exactTotal);
    for (const std::string& change : outcome.changes) {
      text += fmt::format("  {}\n", change);
    }
  }
  return text +
         fmt::format(
             "\n{} bytes: {} of player and {} of data. {} of RAM; at most {} cycles a call.\n",
             conversion.total(), conversion.codeSize, conversion.dataSize,
             counted(conversion.ramSize(), "byte"), conversion.playback.worstCycles.count);
}

Json musicJson(const MusicOutcome& outcome) {
  const music::Conversion& conversion = outcome.conversion;
  Json methods = Json::array();
  for (const auto& [method, total, failure] : conversion.attempts) {
    methods.push_back(failure.empty() ? Json{{"name", nameOf(method)}, {"total", total}}
                                      : Json{{"name", nameOf(method)}, {"unsuited", failure}});
  }
  return {{"total", conversion.total()},
          {"player", conversion.codeSize},
          {"data", conversion.dataSize},
          {"ram", conversion.ramSize()},
          {"loop_start", outcome.skippedFrames + outcome.loop.start},
          {"loop_frames", outcome.loop.frames},
          {"silence", outcome.loop.first},
          {"frames", outcome.dumpFrames},
          {"frames_per_second", outcome.tune.framesPerSecond},
          {"chip", outcome.tune.chip == music::Chip::Ay ? "AY" : "POKEY"},
          {"method", nameOf(conversion.player.method)},
          {"methods", methods},
          {"init_cycles", conversion.playback.initCycles.count},
          {"play_cycles", conversion.playback.worstCycles.count},
          {"changes", outcome.changes}};
}

}  // namespace sizelab::report
