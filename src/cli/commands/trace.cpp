#include <fmt/format.h>

#include "analysis/size.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/run_length.hpp"
#include "cli/values.hpp"
#include "recording/recording.hpp"
#include "report/trace_report.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

uint16_t addressNamed(std::string_view text, const Program& program) {
  if (const Symbol* symbol = program.source.symbolNamed(text)) return symbol->value;
  if (const size_t plus = text.rfind('+'); plus != std::string_view::npos && plus > 0) {
    return addressNamed(text.substr(0, plus), program) +
           addressNamed(text.substr(plus + 1), program);
  }
  if (text.find_first_of("$#0123456789") == 0) return parseInteger(text, 0, addressSpaceSize - 1);
  for (const Symbol& symbol : program.source.symbols) {
    if (lowerCase(symbol.name) == lowerCase(text)) return symbol.value;
  }
  throw UsageError(fmt::format("`{}` is neither an address nor a symbol of the program", text));
}

analysis::AddressRange rangeNamed(std::string_view text, const Program& program) {
  const size_t dash = text.find('-');
  const uint16_t first = addressNamed(text.substr(0, dash), program);
  if (dash == std::string_view::npos) return {first, first};
  const uint16_t last = addressNamed(text.substr(dash + 1), program);
  if (last < first) throw UsageError(fmt::format("`{}` ends before it starts", text));
  return {first, last};
}

/// A label stands for all that it owns.
analysis::AddressRange placeNamed(std::string_view text, const launch::Loaded& loaded) {
  for (const auto& [name, address, size] : analysis::measureSize(loaded).labels) {
    if (name == text) return {address, static_cast<uint16_t>(address + size - 1)};
  }
  return rangeNamed(text, loaded.program);
}

class Trace : public Command {
 public:
  Usage usage() override {
    return {
        "trace", "List executed instructions, or find which line wrote an address",
        program_.around(length_.before({
            {"--from", "N", "Leave the first N frames out",
             setInteger(filter_.from.count, 0, recording::longestRun.count)},
            {.names = "--at",
             .valueName = "PLACE",
             .help = "Only at this label, address or range",
             .set = [this](const std::string& text) { places_.push_back(text); },
             .repeatable = true},
            {"--wrote", "PLACE", "Only the last writes to this address or range",
             [this](const std::string& text) { written_ = text; }},
            {"--with-rom", "", "Also the ROM's instructions", setFlag(filter_.withRom)},
            {"-n,--count", "N", "At most this many; default: 200, or 1 with --wrote",
             setInteger(count_, 1, 100'000)},
        })),
        R"(A PLACE is a number, a symbol, a sum such as table+3, or a range such as 0x8000-0x80FF.
The registers are those before each instruction.

Examples:
  sizelab trace intro.asm
  sizelab trace intro.asm --from 100 --frames 101 --at loop --count 5000
  sizelab trace intro.asm --wrote 0x5800 --frames 250)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    for (const std::string& place : places_) {
      filter_.places.push_back(placeNamed(place, loaded));
    }
    if (written_) filter_.written = rangeNamed(*written_, loaded.program);
    const launch::Started started = launch::start(loaded, program_.launch);
    Emulator& machine = *started.machine;
    filter_.end = length_.end(machine.specs(), filter_.from);
    filter_.most = count_.value_or(written_ ? 1 : 200);

    const analysis::Trace trace = analysis::trace(machine, filter_);
    console.resultOf([&] { return report::toText(trace, loaded.program, machine); },
                     [&] { return report::toJson(trace, loaded.program, machine); });
    if (trace.steps.empty()) {
      console.report({{Severity::Note,
                       fmt::format("no instruction {} before frame {}",
                                   written_ ? "wrote there" : "ran there", filter_.end.count)}});
    } else if (trace.hasMore && !written_) {
      console.report({{Severity::Note, "there are more: see --count, --from and --at"}});
    }
    console.report(launch::review(loaded, started));
  }

 private:
  ProgramOptions program_;
  RunLength length_{10};
  analysis::TraceFilter filter_;
  std::vector<std::string> places_;
  std::optional<std::string> written_;
  std::optional<int> count_;
};

}  // namespace

std::unique_ptr<Command> traceCommand() { return std::make_unique<Trace>(); }

}  // namespace sizelab::cli
