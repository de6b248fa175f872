#include <fmt/format.h>

#include <cstdlib>
#include <functional>
#include <nlohmann/json.hpp>

#include "measure.hpp"
#include "testing/folders.hpp"

namespace sizelab::bench {
namespace {

constexpr int timedFrames = 5000;

/// Makes the command that plays so many frames.
using Player = std::function<Command(int)>;

/// A run of one frame is subtracted, so that no program's start-up counts.
std::vector<double> framesPerSecond(const std::vector<Player>& players) {
  constexpr int runs = 9;
  std::vector<Command> commands;
  for (const Player& player : players) {
    commands.insert(commands.end(), {player(timedFrames + 1), player(1)});
  }
  const std::vector<Cost> costs = race(commands, runs);
  std::vector<double> speeds;
  for (size_t index = 0; index < costs.size(); index += 2) {
    speeds.push_back(timedFrames /
                     (costs[index].processorSeconds - costs[index + 1].processorSeconds));
  }
  return speeds;
}

/// A `.sum` needs picture and sound, and a `.mem` neither.
Player rendering(const Path& sizelab, const Path& program, const Path& output) {
  return [=](int frames) -> Command {
    return {sizelab, "render", program, "--frames", fmt::to_string(frames), "-o", output};
  };
}

double bareZ80Speed(const Path& sizelab, const Path& program) {
  const test::ScratchFolder folder;
  measure({sizelab, "render", program, "--frames", "0", "-o", folder / "start.mem"});
  const Cost trace = measure({sizelab, "trace", program, "--count", "1", "--json"});
  return libz80exSpeed(readFile(folder / "start.mem"),
                       nlohmann::json::parse(trace.output)["steps"][0]["address"], timedFrames);
}

}  // namespace

void benchmarkSpectrum(const Path& sizelab, const std::vector<Path>& programs) {
  const test::ScratchFolder folder;
  const std::string snapshot = folder / "start.szx";
  const Path roms = "/usr/share/spectrum-roms";
  for (const char* name : {"opense.rom", "opense-stub.rom"}) {
    copy_file(roms / name, folder / name);
  }
  setenv("SIZELAB_ROM_DIR", folder.path().c_str(), 1);
  setenv("SDL_VIDEODRIVER", "dummy", 1);

  fmt::print("Spectrum frames per processor-second, from one snapshot on OpenSE BASIC.\n\n");
  fmt::print(
      "| Program | libz80ex, processor alone | Fuse, no sound | sizelab, picture and sound | "
      "sizelab, neither |\n");
  fmt::print("|---|---|---|---|---|\n");
  for (const Path& program : programs) {
    measure({sizelab, "build", program, "-o", snapshot});
    const Player inFuse = [&](int frames) -> Command {
      return {"fuse-sdl",
              "--no-autosave-settings",
              "--no-sound",
              "--speed",
              "1000000",
              "--rom-48",
              roms / "opense.rom",
              "--rom-128-0",
              roms / "opense-stub.rom",
              "--rom-128-1",
              roms / "opense.rom",
              "--debugger-command",
              fmt::format("tbreak time 0 if spectrum:frames>={}\ncommands 1\nexit 0\nend", frames),
              snapshot};
    };
    const std::vector<double> speeds =
        framesPerSecond({inFuse, rendering(sizelab, snapshot, folder / "run.sum"),
                         rendering(sizelab, snapshot, folder / "run.mem")});
    const double fuse = speeds.front();
    fmt::print("| {} | {:.0f} | {:.0f} |", program.stem().string(), bareZ80Speed(sizelab, program),
               fuse);
    for (const double ours : std::span(speeds).subspan(1)) {
      fmt::print(" {:.0f} ({:.1f}x) |", ours, ours / fuse);
    }
    fmt::print("\n");
  }
  unsetenv("SIZELAB_ROM_DIR");
  fmt::print("\n");
}

void benchmarkAtari(const Path& sizelab, const std::vector<Path>& programs) {
  fmt::print("Atari frames per processor-second. Debian has no peer to run beside it.\n\n");
  fmt::print("| Program | Picture and sound | Neither |\n|---|---|---|\n");
  const test::ScratchFolder folder;
  for (const Path& program : programs) {
    const std::vector<double> speeds =
        framesPerSecond({rendering(sizelab, program, folder / "run.sum"),
                         rendering(sizelab, program, folder / "run.mem")});
    fmt::print("| {} | {:.0f} |\n", program.stem().string(), fmt::join(speeds, " | "));
  }
  fmt::print("\n");
}

}  // namespace sizelab::bench
