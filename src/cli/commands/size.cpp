#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "report/size_report.hpp"

namespace sizelab::cli {
namespace {

class Size : public Command {
 public:
  Usage usage() override {
    return {"size", "Show where the bytes go, by line, label and part", program_.around({}),
            R"(A comment such as `; sizelab: part music 256` starts a part and gives it a budget.

Examples:
  sizelab size intro.asm
  sizelab size intro.xex --limit 256
  sizelab size intro.asm --json)"};
  }

  void run(Console& console) override {
    const analysis::SizeBreakdown sizes = analysis::measureSize(program_.load(console));
    console.result(report::toText(sizes), report::toJson(sizes));
    console.report(analysis::findExcess(sizes, program_.path));
  }

 private:
  ProgramOptions program_;
};

}  // namespace

std::unique_ptr<Command> sizeCommand() { return std::make_unique<Size>(); }

}  // namespace sizelab::cli
