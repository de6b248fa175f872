#include "squeeze/squeeze.hpp"

#include <fmt/format.h>

#include <csignal>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/show_options.hpp"
#include "report/show_report.hpp"
#include "support/output_set.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

volatile std::sig_atomic_t searchInterrupted = 0;

/// The first Ctrl-C ends the search; a second one ends the program.
void endSearch(int number) {
  searchInterrupted = 1;
  std::signal(number, SIG_DFL);
}

class Squeeze : public Command {
 public:
  Usage usage() override {
    return {"squeeze", "Find bytes in a source, and write the smaller source",
            program_.around(show_.after({
                {"-o,--output", "FILE", "The smaller source", setPath(target_)},
                {"--in-place", "", "Change the source itself", setFlag(inPlace_)},
                {"--time", "SECONDS", "How long to search; default: 60. Confirming comes on top",
                 [this](const std::string& text) { settings_.seconds = parseSeconds(text); }},
                {"--packed", "", "Shrink what `sizelab pack` makes of it", setFlag(packed_)},
                {"--drop-run", "", "An XEX may lose its RUN vector, which DOS needs",
                 setFlag(settings_.mayDropRun)},
            })),
            R"(Ctrl-C ends the search early and keeps what it has found.
Lines between `; sizelab: keep` and `; sizelab: endkeep` stay as they are.

Examples:
  sizelab squeeze intro.asm -o smaller.asm
  sizelab squeeze intro.asm --in-place --time 600 --exact)"};
  }

  void run(Console& console) override {
    if (target_.empty() != inPlace_) throw UsageError("give either -o FILE or --in-place");
    const show::Performer original{program_.load(console), program_.launch};
    std::vector<Path> inputs = program_.inputs(original.loaded);
    if (inPlace_) {
      target_ = program_.path;
      std::erase(inputs, target_);
    }
    // A bad target should not come to light only after the search.
    OutputSet(inputs).add(target_);

    settings_.terms = show_.terms(program_);
    std::signal(SIGINT, endSearch);
    const squeeze::Outcome outcome = (packed_ ? squeeze::squeezePacked : squeeze::squeeze)(
        original, settings_, listenerFor(console));
    console.endProgress();
    if (inPlace_ &&
        asText(readFile(target_)) != original.loaded.program.source.files.front().text) {
      throw InputError("this file has been saved during the search, so it is left as it is",
                       target_.string());
    }
    OutputSet outputs(inputs);
    if (!inPlace_ || !outcome.edits.empty()) outputs.add(target_).write(asBytes(outcome.source));
    outputs.commit();
    console.result(report::describe(outcome), report::toJson(outcome));
    if (program_.limit && outcome.after > *program_.limit) {
      console.report({{.message = fmt::format("still {} over the limit",
                                              counted(outcome.after - *program_.limit, "byte")),
                       .location = {target_.string()}}});
    }
  }

 private:
  squeeze::Listener listenerFor(Console& console) const {
    const auto note = [&console, this](const std::string& message, int line) {
      console.show({{Severity::Note, message, {program_.path.string(), line}}});
    };
    return {.progress =
                [&console, this](double seconds) {
                  console.progress("second", static_cast<int64_t>(seconds),
                                   static_cast<int64_t>(settings_.seconds) + 1);
                },
            .found =
                [note](const squeeze::Edit& edit, double size) {
                  note(fmt::format("found {}, which leaves {}", report::amountOf(edit.saved),
                                   report::amountOf(size)),
                       edit.line);
                },
            .withdrawn =
                [note](const squeeze::Edit& edit, double size) {
                  note(fmt::format("this edit fails a longer run, which leaves {}",
                                   report::amountOf(size)),
                       edit.line);
                },
            .confirming = [note] { note("confirming the whole show", 0); },
            .wantsToStop = [] { return searchInterrupted != 0; }};
  }

  ProgramOptions program_;
  ShowOptions show_;
  squeeze::Settings settings_;
  Path target_;
  bool packed_ = false;
  bool inPlace_ = false;
};

}  // namespace

std::unique_ptr<Command> squeezeCommand() { return std::make_unique<Squeeze>(); }

}  // namespace sizelab::cli
