#include "pack/pack.hpp"

#include <fmt/format.h>

#include "analysis/size.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "report/pack_report.hpp"
#include "support/output_set.hpp"

namespace sizelab::cli {
namespace {

class Pack : public Command {
 public:
  Usage usage() override {
    return {"pack", "Make the smallest self-unpacking form of a program",
            program_.around({
                programOutputs(targets_),
                {"--max-seconds", "S",
                 fmt::format("How long unpacking may take; default: {}", settings_.mostSeconds),
                 [this](const std::string& text) { settings_.mostSeconds = parseSeconds(text); }},
                {"--run-vector", "", "Give an XEX the RUN vector that some DOSes need (6 bytes)",
                 setFlag(settings_.runVector)},
            }),
            R"(Every result is run before it is written. If unpacked is smallest, that is written.

Examples:
  sizelab pack intro.asm -o intro.tap
  sizelab pack intro.xex -o packed.xex --limit 1024 --max-seconds 2)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    settings_.progress = console.trialProgress();
    const pack::Outcome outcome = pack::pack(loaded, program_.launch, settings_);
    console.endProgress();
    console.report(outcome.notes);
    const launch::Loaded result =
        outcome.pays() ? pack::reload(loaded, outcome.best->packed->program) : loaded;
    const analysis::SizeBreakdown sizes{.size = outcome.after(), .limit = loaded.program.limit};
    console.result(report::packText(outcome, sizes.limit), report::packJson(outcome));
    console.report(analysis::findExcess(sizes, program_.path));
    if (console.hasFailed()) return;

    OutputSet outputs(program_.inputs(loaded));
    for (const Path& target : targets_) {
      if (outcome.pays() && extensionOf(target) == ".bin" && result.program.segments.size() > 1) {
        throw InputError("a .bin file cannot hold the packed program's segments", target.string(),
                         "write a tape or an XEX");
      }
      outputs.add(target).write(launch::buildFile(result, extensionOf(target), program_.launch));
    }
    outputs.commit();
    console.result("", {{"outputs", targets_}});
  }

 private:
  ProgramOptions program_;
  pack::Settings settings_;
  std::vector<Path> targets_;
};

}  // namespace

std::unique_ptr<Command> packCommand() { return std::make_unique<Pack>(); }

}  // namespace sizelab::cli
