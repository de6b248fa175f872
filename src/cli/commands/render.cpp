#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/run_length.hpp"
#include "cli/values.hpp"
#include "cli/vary_option.hpp"
#include "recording/variants.hpp"
#include "report/size_report.hpp"

namespace sizelab::cli {
namespace {

class Render : public Command {
 public:
  Usage usage() override {
    Options own = length_.before({
        {"--from", "N", "Leave the first N frames out",
         setInteger(plan_.from.count, 0, recording::longestRun.count)},
        {"--scale", "N", "Enlarge a PNG or GIF", setInteger(plan_.scale, 1, 16)},
        {"--sheet", "N", "Show N frames, spread over the run, in a PNG",
         setInteger(plan_.sheet, 1, 1000)},
        vary_.option(),
    });
    own.insert(own.begin(),
               outputsOption(targets_, recording::extensions(), "One of the outputs below"));
    own.front().required = true;
    return {"render", "Run without a window and write pictures, video, sound or dumps",
            program_.around(own),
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
  sizelab render intro.tap -o sheet.png --sheet 16 --from 100 --frames 3000
  sizelab render intro.asm -o variants.gif --vary OP=and,or,xor --vary LAYERS=2,3)"};
  }

  void run(Console& console) override {
    plan_.jobs = program_.jobs;
    const recording::Progress progress = [&](Frames done) {
      console.progress("frame", done.count, plan_.end.count);
    };
    const MachineSpecs specs =
        vary_.isGiven() ? renderVariants(console, progress) : renderOne(console, progress);
    console.result("", {{"machine", nameOf(specs.model)},
                        {"from", plan_.from.count},
                        {"frames", plan_.end.count},
                        {"frames_per_second", specs.framesPerSecond()},
                        {"width", specs.width},
                        {"height", specs.height},
                        {"outputs", targets_}});
  }

 private:
  MachineSpecs renderOne(Console& console, const recording::Progress& progress) {
    const launch::Loaded loaded = program_.load(console);
    const launch::Started started = launch::start(loaded, program_.launch);
    plan_.end = length_.end(started.machine->specs(), plan_.from);
    OutputSet outputs(program_.inputs(loaded));
    recording::record(*started.machine, plan_, targets_, outputs, progress);
    outputs.commit();

    // Work in progress is often over its own limit; only a limit given here fails the command.
    const Severity overLimit = program_.limit ? Severity::Error : Severity::Warning;
    console.report(analysis::findExcess(analysis::measureTotals(loaded), program_.path, overLimit));
    console.report(launch::review(loaded, started));
    return started.machine->specs();
  }

  launch::Loaded loadVariant(const Definitions& definitions, Console& console) const {
    ProgramOptions variant = program_;
    Definitions& all = variant.launch.assembly.defines;
    Diagnostic note{Severity::Note, "this is with"};
    for (const auto& definition : definitions) {
      std::erase_if(all, [&](const auto& other) { return other.first == definition.first; });
      all.push_back(definition);
      note.message += fmt::format(" {}={}", definition.first, definition.second);
    }
    try {
      return variant.load(console);
    } catch (const InputError& error) {
      note.help = "a source can keep its own value between `ifndef NAME` and `endif`";
      Diagnostics diagnostics = error.diagnostics();
      diagnostics.push_back(note);
      throw InputError(diagnostics);
    }
  }

  MachineSpecs renderVariants(Console& console, const recording::Progress& progress) {
    if (plan_.sheet > 1) throw UsageError("give --sheet or --vary, not both");
    std::vector<recording::Variant> variants;
    std::vector<Path> inputs;
    std::optional<launch::Loaded> first;
    bool differs = vary_.combinations().size() == 1;
    report::Json list;
    std::string text;
    for (const Definitions& definitions : vary_.combinations()) {
      const launch::Loaded loaded = loadVariant(definitions, console);
      if (loaded.program.source.files.empty()) throw UsageError("--vary needs a source");
      if (!first) first = loaded;
      if (loaded.model != first->model || loaded.program.stereo != first->program.stereo) {
        throw InputError("the variants are for different machines", program_.path);
      }
      differs = differs || loaded.program.segments != first->program.segments;
      std::ranges::copy(program_.inputs(loaded), std::back_inserter(inputs));
      recording::Variant& variant =
          variants.emplace_back(launch::start(loaded, program_.launch).machine);
      report::Json& entry = list.emplace_back(report::Json{{"size", loaded.program.size()}});
      for (const auto& [name, value] : definitions) {
        variant.caption.push_back(fmt::format("{}={}", name, value));
        entry["values"][name] = value;
      }
      variant.caption.push_back(report::sizeSummary(loaded.program.size(), loaded.program.limit));
      text += fmt::format("{}\n", fmt::join(variant.caption, "  "));
    }
    const MachineSpecs specs = variants.front().machine->specs();
    plan_.end = length_.end(specs, plan_.from);
    OutputSet outputs(inputs);
    recording::recordVariants(variants, vary_.columns(), plan_, targets_, outputs, progress);
    outputs.commit();
    console.result(text, {{"variants", list}});
    for (const auto& [machine, caption] : variants) {
      if (!machine->crash()) continue;
      console.report({{Severity::Warning,
                       fmt::format("this variant crashes: {}", fmt::join(caption, " ")),
                       {program_.path}}});
    }
    if (!differs) {
      console.report({{Severity::Warning,
                       "all variants have the same bytes",
                       {program_.path},
                       "does the source use the names given to --vary?"}});
    }
    return specs;
  }

  ProgramOptions program_;
  RunLength length_{10};
  std::vector<Path> targets_;
  recording::Plan plan_;
  VaryOption vary_;
};

}  // namespace

std::unique_ptr<Command> renderCommand() { return std::make_unique<Render>(); }

}  // namespace sizelab::cli
