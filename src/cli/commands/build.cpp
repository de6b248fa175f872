#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "report/size_report.hpp"
#include "support/output_set.hpp"

namespace sizelab::cli {
namespace {

class Build : public Command {
 public:
  Usage usage() override {
    return {
        "build", "Assemble a source into a tape, snapshot, XEX or plain binary",
        program_.around({
            programOutputs(targets_),
            {"--listing", "FILE", "Write each line with its address and bytes", setPath(listing_)},
            {"--symbols", "FILE", "Write the symbols as source to include", setPath(symbols_)},
        }),
        R"(Without an output it only checks the source. Over the limit, nothing is written.

Examples:
  sizelab build intro.asm -o intro.tap
  sizelab build atari.asm -o intro.xex --limit 256 -D SOUND=1
  sizelab build intro.asm -o intro.bin -o intro.szx --listing intro.lst)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    const analysis::SizeBreakdown sizes = analysis::measureTotals(loaded);
    console.report(analysis::findExcess(sizes, program_.path));
    console.result("", {{"size", sizes.size},
                        {"limit", report::orNull(sizes.limit)},
                        {"machine", nameOf(loaded.model)}});
    if (console.hasFailed()) return;
    write(loaded);
    console.result(fmt::format("{}: {}\n", program_.path.string(),
                               report::sizeSummary(sizes.size, sizes.limit)),
                   {{"outputs", targets_}});
  }

 private:
  void write(const launch::Loaded& loaded) const {
    const Program& program = loaded.program;
    if (program.source.files.empty() && !(listing_.empty() && symbols_.empty())) {
      throw UsageError("--listing and --symbols need a source, not a built file");
    }
    OutputSet outputs(program_.inputs(loaded));
    for (const Path& target : targets_) {
      const Bytes contents = launch::buildFile(loaded, extensionOf(target), program_.launch);
      outputs.add(target).write(contents);
    }
    if (!listing_.empty()) outputs.add(listing_).write(asBytes(assembler::listing(program)));
    if (!symbols_.empty()) outputs.add(symbols_).write(asBytes(assembler::symbolFile(program)));
    outputs.commit();
  }

  ProgramOptions program_;
  std::vector<Path> targets_;
  Path listing_;
  Path symbols_;
};

}  // namespace

std::unique_ptr<Command> buildCommand() { return std::make_unique<Build>(); }

}  // namespace sizelab::cli
