#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/rules_option.hpp"
#include "cli/run_length.hpp"
#include "report/check_report.hpp"

namespace sizelab::cli {
namespace {

class Check : public Command {
 public:
  Usage usage() override {
    return {"check", "Show what a program relies on, and test it against a party's rules",
            program_.around(length_.before({rules_.option()})),
            R"(The exit status is 1 if the program crashes, is over its limit or breaks a rule.

Examples:
  sizelab check intro.asm
  sizelab check intro.xex --rules lovebyte --limit 256
  sizelab check intro.asm --rules my-party.toml --seconds 180)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    const auto rules = rules_.read(loaded.program.platform);
    const launch::Started started = launch::start(loaded, program_.launch);
    const Frames end = length_.end(started.machine->specs());
    analysis::Audit audit;
    std::vector<show::ModelComparison> models;
    tbb::parallel_invoke([&] { audit = analysis::audit(loaded.program, *started.machine, end); },
                         [&] {
                           models = show::compareModels({loaded, program_.launch}, end);
                         });
    console.result(fmt::format("In {} frames on the {}:\n\n{}{}", end.count, nameOf(loaded.model),
                               report::toText(audit, models), rules ? "\n" : ""),
                   report::toJson(audit, models));
    console.result("", {{"machine", nameOf(loaded.model)}, {"frames", end.count}});
    console.report(launch::review(loaded, started));
    enforce(rules, loaded, audit, console);
  }

 private:
  ProgramOptions program_;
  RunLength length_{60};
  RulesOption rules_;
};

}  // namespace

std::unique_ptr<Command> checkCommand() { return std::make_unique<Check>(); }

}  // namespace sizelab::cli
