#include <fmt/format.h>

#include <cmath>

#include "analysis/size.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "recording/recording.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

using recording::longestRun;

class Render : public Command {
 public:
  Usage usage() override {
    return {"render", "Run without a window and write pictures, video, sound or dumps",
            program_.around({
                {.names = "-o,--output",
                 .valueName = "FILE",
                 .help = "One of the outputs below",
                 .set = addOutput(targets_, recording::extensions()),
                 .required = true,
                 .repeatable = true},
                {"--frames", "N", "End after this many frames from the program's start",
                 setInteger(frames_, 0, longestRun.count)},
                {"--seconds", "S", "Or after this time; default: 10 seconds after --from",
                 [this](const std::string& text) { seconds_ = parseSeconds(text); }},
                {"--from", "N", "Leave the first N frames out",
                 setInteger(plan_.from.count, 0, longestRun.count)},
                {"--scale", "N", "Enlarge a PNG or GIF", setInteger(plan_.scale, 1, 16)},
                {"--sheet", "N", "Show N frames, spread over the run, in a PNG",
                 setInteger(plan_.sheet, 1, 1000)},
            }),
            R"(Outputs:
  .png          The last frame, with its border
  .gif .wav     The run's pictures; its sound
  .mp4          Both, at 1920x1080 and the machine's frame rate
  .psg .sapr    The AY's or POKEY's registers, frame by frame
  .scr .mem     At the end: the Spectrum's screen; the processor's 64K
  .sum          A line for each frame, with hashes of its pixels and its sound

Examples:
  sizelab render intro.asm -o intro.png --frames 200 --scale 2
  sizelab render intro.xex -o intro.mp4 -o intro.wav --seconds 60
  sizelab render intro.tap -o sheet.png --sheet 16 --from 100 --frames 3000)"};
  }

  void run(Console& console) override {
    if (frames_ && seconds_) throw UsageError("give --frames or --seconds, not both");
    const launch::Loaded loaded = program_.load(console);
    const launch::Started started = launch::start(loaded, program_.launch);
    const MachineSpecs& specs = started.machine->specs();
    plan_.end = endOfRun(specs.framesPerSecond());
    plan_.jobs = program_.jobs;
    record(*started.machine, program_.inputs(loaded), console);

    // Work in progress is often over its own limit; only a limit given here fails the command.
    const Severity overLimit = program_.limit ? Severity::Error : Severity::Warning;
    console.report(analysis::findExcess(analysis::measureSize(loaded), program_.path, overLimit));
    console.report(launch::review(loaded, started));
    console.result("", {{"machine", nameOf(specs.model)},
                        {"from", plan_.from.count},
                        {"frames", plan_.end.count},
                        {"frames_per_second", specs.framesPerSecond()},
                        {"width", specs.width},
                        {"height", specs.height},
                        {"outputs", targets_}});
  }

 private:
  Frames endOfRun(double framesPerSecond) const {
    constexpr double usualSeconds = 10;
    const auto from = static_cast<double>(plan_.from.count);
    const double bySeconds =
        std::round(seconds_ ? *seconds_ * framesPerSecond : from + usualSeconds * framesPerSecond);
    const double end = frames_ ? *frames_ : bySeconds;
    if (end > static_cast<double>(longestRun.count)) {
      throw UsageError(fmt::format("a run is limited to {} frames", longestRun.count));
    }
    if (from > 0 && from >= end) {
      throw UsageError(fmt::format("--from {} leaves nothing of a run of {}", from,
                                   counted(static_cast<int>(end), "frame")));
    }
    return {static_cast<int64_t>(end)};
  }

  void record(Machine& machine, const std::vector<Path>& inputs, Console& console) const {
    OutputSet outputs(inputs);
    recording::record(machine, plan_, targets_, outputs,
                      [&](Frames done) { console.progress("frame", done.count, plan_.end.count); });
    outputs.commit();
  }

  ProgramOptions program_;
  std::vector<Path> targets_;
  recording::Plan plan_;
  std::optional<int> frames_;
  std::optional<double> seconds_;
};

}  // namespace

std::unique_ptr<Command> renderCommand() { return std::make_unique<Render>(); }

}  // namespace sizelab::cli
