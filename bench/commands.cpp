#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "inputs.hpp"
#include "measure.hpp"
#include "testing/folders.hpp"

namespace sizelab::bench {
namespace {

constexpr int growth = 10;

/// A command that is timed at one size, and at ten times that.
struct Case {
  std::string_view what;
  int size;  ///< It stands for `{}` in the texts. 0 if the command has no size.
  std::string_view arguments;
  std::string (*source)(const Language&, int) = nullptr;  ///< Makes in.asm.
  const Language* language = nullptr;
  bool hasPeer = false;
  int status = 0;
};

constexpr bool raced = true;
constexpr std::string_view build = "build in.asm -o out.bin";

// clang-format off
constexpr auto cases = std::to_array<Case>({
    {"{} lines of Z80", 3000, build, code, &pasmo, raced},
    {"{} Z80 macro calls", 700, build, macroCalls, &pasmo, raced},
    {"{} lines of Z80 data", 350, build, dataLines, &pasmo, raced},
    {"{} lines of 6502", 3000, build, code, &mads, raced},
    {"{} 6502 macro calls", 700, build, macroCalls, &mads, raced},
    {"{} lines of 6502 data", 350, build, dataLines, &mads, raced},
    {"{} equates", 15000, build, equates, &mads, raced},
    {"{} includes", 300, build, includes, &mads, raced},
    {"a line of {} items", 6000, build, oneLongLine, &mads, raced},
    {"{} passes", 9, build, chainOfEquates, &mads},
    {"{} errors", 3000, build, misspeltNames, &mads, !raced, 1},
    {"{} lines, with a listing", 3000, "build in.asm -o out.bin --listing out.lst", code, &pasmo},
    {"{} lines", 3000, "size in.asm --frames 0", code, &pasmo},
    {"{} seconds, as a page", 6, "size zx.asm --seconds {} --html out.html"},
    {"{} frames, the last as PNG", 1, "render zx.asm --frames {} -o out.png"},
    {"{} seconds as WAV", 6, "render atari.asm --seconds {} -o out.wav"},
    {"{} seconds as GIF", 1, "render zx.asm --seconds {} -o out.gif"},
    {"{} frames as MP4", 10, "render atari.asm --frames {} -o out.mp4"},
    {"{} seconds", 6, "check zx.asm --seconds {}"},
    {"{} instructions", 5000, "trace atari.asm --count {}"},
    {"{} seconds", 6, "same zx.asm zx.asm --seconds {}"},
    {"a second's search in a show of {}", 2, "squeeze zx.asm -o out.asm --time 1 --seconds {}"},
    {"{} lines of Z80", 200, "pack in.asm -o out.bin", codeInRam, &pasmo},
    {"{} frames", 200, "music tune.sapr --frames {} -o out.asm"},
    {"{} frames", 3, "data rotator --frames {} -o out.asm"},
    {"a word", 0, "data logo DASH -o out.asm"},
    {"{} values", 100, "data table --formula 127*sin(2*pi*t) --length {} -o out.asm"},
    {"{} seconds", 12, "release zx.asm --seconds {} -o out.zip"},
    {"the list", 0, "rules"},
    {"the OS", 0, "rom -o out.rom"},
    {"a starter", 0, "new out"},
    {"for bash", 0, "completion bash"},
    {"the page", 0, "man"},
});
// clang-format on

std::vector<std::string> commandLine(const Path& program, const std::string& arguments) {
  std::vector<std::string> words{program};
  std::istringstream stream(arguments);
  std::copy(std::istream_iterator<std::string>(stream), {}, std::back_inserter(words));
  return words;
}

/// Quick commands are repeated, for a steady figure.
Cost steadyCost(const std::vector<std::string>& command, int status = 0) {
  constexpr double secondsEach = 0.2;
  std::filesystem::remove("out.asm");
  const Cost first = measure(command, 1, status);
  const int runs = command[1] == "new" ? 0 : std::min(secondsEach / first.processorSeconds, 15.0);
  return runs < 2 ? first : measure(command, runs, status);
}

Cost ownCost(const Path& sizelab, const Case& each, int size) {
  if (each.source != nullptr) writeFile("in.asm", asBytes(each.source(*each.language, size)));
  return steadyCost(commandLine(sizelab, fmt::format(fmt::runtime(each.arguments), size)),
                    each.status);
}

/// Follows ownCost, and checks that the peer gives the same bytes.
std::string peerCell(const Case& each, int size, const Cost& own) {
  if (!each.hasPeer) return {};
  const bool isZ80 = each.language == &pasmo;
  const char* peer = isZ80 ? "pasmo" : "64tass";
  writeFile("peer.asm", asBytes(each.source(isZ80 ? pasmo : tass, size)));
  const Cost cost =
      steadyCost(commandLine(peer, isZ80 ? "peer.asm peer.bin" : "-qb peer.asm -o peer.bin"));
  if (readFile("peer.bin") != readFile("out.bin")) {
    throw std::runtime_error(fmt::format("{} gives other bytes", peer));
  }
  return fmt::format("{} {:.1f} ({:.1f}x)", peer, 1000 * cost.processorSeconds,
                     cost.processorSeconds / own.processorSeconds);
}

Cost printRow(const Path& sizelab, const Case& each, int size, const Cost* smaller) {
  Cost cost = ownCost(sizelab, each, size);
  const std::string grown =
      smaller == nullptr
          ? ""
          : fmt::format("{:.1f}x, {:.1f}x", cost.processorSeconds / smaller->processorSeconds,
                        cost.peakMegabytes / smaller->peakMegabytes);
  const size_t nameEnd = each.arguments.find(' ', each.arguments.starts_with("data ") ? 5 : 0);
  fmt::print("| `{}` | {} | {:.1f} | {:.0f} | {} | {} |\n", each.arguments.substr(0, nameEnd),
             fmt::format(fmt::runtime(each.what), size), 1000 * cost.processorSeconds,
             cost.peakMegabytes, grown, peerCell(each, size, cost));
  return cost;
}

}  // namespace

void benchmarkCommands(const Path& sizelab) {
  const test::ScratchFolder folder;
  const Path outside = std::filesystem::current_path();
  current_path(folder.path());
  for (const char* arguments : {"new zx -m zx128", "new atari -m atari-pal",
                                "render atari.asm --frames 2000 -o tune.sapr"}) {
    measure(commandLine(sizelab, arguments), 1);
  }
  fmt::print("Whole processes, at best. `run` is left out, since it plays in real time.\n\n");
  fmt::print("| Command | Job | Processor ms | MB | Growth in time, memory | Peer's ms |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const Case& each : cases) {
    const Cost small = printRow(sizelab, each, each.size, nullptr);
    if (each.size != 0) printRow(sizelab, each, growth * each.size, &small);
  }
  fmt::print("\n");
  current_path(outside);
}

}  // namespace sizelab::bench
