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
    {"{} frames of Dash", 4000, "music tune.sapr --frames {} -o out.asm"},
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

Command commandLine(const Path& program, const std::string& arguments) {
  Command words{program};
  std::istringstream stream(arguments);
  std::copy(std::istream_iterator<std::string>(stream), {}, std::back_inserter(words));
  return words;
}

/// Writes the job's source for the peer, and returns its command.
Command peerCommand(const Case& each, int size) {
  const bool isZ80 = each.language == &pasmo;
  writeFile("peer.asm", asBytes(each.source(isZ80 ? pasmo : tass, size)));
  return commandLine(isZ80 ? "pasmo" : "64tass",
                     isZ80 ? "peer.asm peer.bin" : "-qb peer.asm -o peer.bin");
}

/// Ours, and then the peer's if there is one. Quick commands are repeated, for a steady figure.
std::vector<Cost> steadyCosts(const std::vector<Command>& commands, int status) {
  constexpr double secondsEach = 1;
  std::filesystem::remove("out.asm");
  std::vector<Cost> first = race(commands, 1, status);
  const double runs = std::min(secondsEach / first.front().processorSeconds, 40.0);
  return runs < 2 || commands.front()[1] == "new" ? first
                                                  : race(commands, static_cast<int>(runs), status);
}

Cost printRow(const Path& sizelab, const Case& each, int size, const Cost* smaller) {
  if (each.source != nullptr) writeFile("in.asm", asBytes(each.source(*each.language, size)));
  std::vector<Command> commands{
      commandLine(sizelab, fmt::format(fmt::runtime(each.arguments), size))};
  if (each.hasPeer) commands.push_back(peerCommand(each, size));
  const std::vector<Cost> costs = steadyCosts(commands, each.status);
  const Cost& cost = costs.front();
  std::string peer;
  if (each.hasPeer) {
    const std::string& name = commands.back().front();
    if (readFile("peer.bin") != readFile("out.bin")) {
      throw std::runtime_error(fmt::format("{} gives other bytes", name));
    }
    peer = fmt::format("{} {:.1f} ({:.1f}x)", name, 1000 * costs.back().processorSeconds,
                       costs.back().processorSeconds / cost.processorSeconds);
  }
  const std::string grown =
      smaller == nullptr
          ? ""
          : fmt::format("{:.1f}x, {:.1f}x", cost.processorSeconds / smaller->processorSeconds,
                        cost.peakMegabytes / smaller->peakMegabytes);
  const size_t nameEnd = each.arguments.find(' ', each.arguments.starts_with("data ") ? 5 : 0);
  fmt::print("| `{}` | {} | {:.1f} | {:.0f} | {} | {} |\n", each.arguments.substr(0, nameEnd),
             fmt::format(fmt::runtime(each.what), size), 1000 * cost.processorSeconds,
             cost.peakMegabytes, grown, peer);
  return cost;
}

}  // namespace

void benchmarkCommands(const Path& sizelab) {
  const test::ScratchFolder folder;
  const Path outside = std::filesystem::current_path();
  current_path(folder.path());
  for (const char* arguments : {"new zx -m zx128", "new atari -m atari-pal"}) {
    measure(commandLine(sizelab, arguments));
  }
  measure({sizelab, "render", test::projectFile("intros/dash/dash.asm"), "--frames", "40000", "-o",
           "tune.sapr"});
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
