#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/run_length.hpp"
#include "cli/values.hpp"
#include "pack/estimate.hpp"
#include "pack/pack.hpp"
#include "report/size_page.hpp"
#include "report/size_report.hpp"
#include "support/output_set.hpp"

namespace sizelab::cli {
namespace {

class Size : public Command {
 public:
  Usage usage() override {
    return {"size", "Show where the bytes and the cycles go, by line, label and part",
            program_.around(length_.before(
                {{"--html", "FILE", "Write a page with the byte map, heat and time per scanline",
                  setPath(page_)},
                 {"--packed", "", "Pack the program, and show each line's cost in bits",
                  setFlag(packed_)}})),
            R"(A comment such as `; sizelab: part music 256` starts a part and gives it a budget.
Cycles and unused bytes are measured in a run; --frames 0 leaves it out.

Examples:
  sizelab size intro.asm
  sizelab size intro.asm --seconds 180 --html intro.html
  sizelab size intro.xex --limit 256 --json)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    const analysis::SizeBreakdown sizes =
        packed_ ? measurePacked(loaded, console) : analysis::measureSize(loaded);
    const std::optional<analysis::Profile> profile = measureRun(loaded, sizes, console);
    if (!page_.empty()) {
      if (!profile) throw UsageError("--html needs a run of at least one frame");
      OutputSet outputs(program_.inputs(loaded));
      outputs.add(page_).write(asBytes(report::sizePage(loaded, sizes, *profile)));
      outputs.commit();
    }
    const analysis::Profile* measured = profile ? &*profile : nullptr;
    console.resultOf([&] { return report::toText(sizes, measured); },
                     [&] { return report::toJson(sizes, measured); });
    console.report(analysis::findExcess(sizes, program_.path));
  }

 private:
  analysis::SizeBreakdown measurePacked(const launch::Loaded& loaded, Console& console) const {
    const pack::Outcome outcome =
        pack::pack(loaded, program_.launch, {.progress = console.trialProgress()});
    console.endProgress();
    console.report(outcome.notes);
    if (outcome.best && !outcome.pays()) {
      console.report({{Severity::Note,
                       fmt::format("unpacked is smallest; the bits are those of {} bytes packed",
                                   outcome.best->size()),
                       {program_.path}}});
    }
    analysis::SizeBreakdown sizes = analysis::measureSize(
        loaded, outcome.best ? pack::bitsByAddress(*outcome.best->packed) : std::vector<float>());
    sizes.packedSize = outcome.after();
    return sizes;
  }

  /// Code that cannot run on its own still has a size.
  std::optional<analysis::Profile> measureRun(const launch::Loaded& loaded,
                                              const analysis::SizeBreakdown& sizes,
                                              Console& console) const {
    launch::Started started;
    try {
      started = launch::start(loaded, program_.launch);
    } catch (const InputError& error) {
      if (!page_.empty()) throw;
      console.report({{Severity::Warning,
                       "no cycles are measured: " + error.diagnostics().front().message,
                       {program_.path}}});
      return std::nullopt;
    }
    const Frames end = length_.end(started.machine->specs());
    if (end == Frames{}) return std::nullopt;
    return analysis::profile(loaded.program, sizes, *started.machine, end);
  }

  ProgramOptions program_;
  RunLength length_{20};
  Path page_;
  bool packed_ = false;
};

}  // namespace

std::unique_ptr<Command> sizeCommand() { return std::make_unique<Size>(); }

}  // namespace sizelab::cli
