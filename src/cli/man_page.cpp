#include <fmt/format.h>

#include "cli/documents.hpp"

namespace sizelab::cli {
namespace {

/// Each line starts with a character of no width, so that none is taken for a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char character : text) {
    switch (character) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += "\\(ga"; break;
      case '\n': escaped += "\n\\&"; break;
      default: escaped += character;
    }
  }
  return escaped;
}

std::string manEntry(const Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}\n", roff(option.names),
                     roff(option.valueName), roff(option.help),
                     option.repeatable ? " (repeatable)" : "");
}

}  // namespace

std::string manPage(std::span<const Usage> usages) {
  std::string commands;
  std::string common;
  for (const Usage& usage : usages) {
    commands += fmt::format(".SS sizelab {}\n{}.\n", usage.name, roff(usage.summary));
    for (const Option& option : usage.options) {
      const std::string entry = manEntry(option);
      if (option.group != commonOptions) {
        commands += entry;
      } else if (common.find(entry) == std::string::npos) {
        common += entry;
      }
    }
    commands += fmt::format(".PP\n.nf\n{}\n.fi\n", roff(usage.details));
  }
  return fmt::format(R"(.TH SIZELAB 1
.SH NAME
sizelab \- a workbench for tiny intros on the ZX Spectrum and the Atari XL/XE
.SH SYNOPSIS
.B sizelab
.IR COMMAND " [" OPTIONS ]
.SH COMMANDS
{}.SH COMMON OPTIONS
Every command takes \fB\-\-help\fR, and \fB\-\-json\fR, which prints one JSON object and nothing
else on standard output. Those that take a PROGRAM also take these.
{}.SH EXIT STATUS
0 for success; 1 if the input is at fault or the answer is no; 2 for wrong usage.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B SIZELAB_ROM_DIR
Where to look for the Spectrum's ROMs.
)",
                     commands, common);
}

}  // namespace sizelab::cli
