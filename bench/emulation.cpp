#include <fmt/format.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "measure.hpp"
#include "testing/folders.hpp"

namespace sizelab::bench {
namespace {

constexpr int timedFrames = 5000;

/// A run of one frame is subtracted, so that neither program's start-up counts.
template <class Command>
double framesPerSecond(Command commandFor) {
  return timedFrames / (measure(commandFor(timedFrames + 1)).processorSeconds -
                        measure(commandFor(1)).processorSeconds);
}

/// With picture and sound, and with neither.
std::array<double, 2> ourSpeeds(const Path& sizelab, const Path& program) {
  const test::ScratchFolder folder;
  const auto speedFor = [&](const char* output) {
    return framesPerSecond([&](int frames) -> std::vector<std::string> {
      return {sizelab, "render",       program, "--frames", fmt::to_string(frames),
              "-o",    folder / output};
    });
  };
  return {speedFor("run.sum"), speedFor("run.mem")};
}

double bareZ80Speed(const Path& sizelab, const Path& program) {
  const test::ScratchFolder folder;
  measure({sizelab, "render", program, "--frames", "0", "-o", folder / "start.mem"}, 1);
  const Cost trace = measure({sizelab, "trace", program, "--count", "1", "--json"}, 1);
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
    measure({sizelab, "build", program, "-o", snapshot}, 1);
    const double fuse = framesPerSecond([&](int frames) -> std::vector<std::string> {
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
    });
    fmt::print("| {} | {:.0f} | {:.0f} |", program.stem().string(), bareZ80Speed(sizelab, program),
               fuse);
    for (const double ours : ourSpeeds(sizelab, snapshot)) {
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
  for (const Path& program : programs) {
    fmt::print("| {} | {:.0f} |\n", program.stem().string(),
               fmt::join(ourSpeeds(sizelab, program), " | "));
  }
  fmt::print("\n");
}

}  // namespace sizelab::bench
