#include "support/diagnostic.hpp"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace sizelab {
namespace {

struct SeverityStyle {
  const char* name;
  fmt::terminal_color colour;
};

SeverityStyle styleOf(Severity severity) {
  switch (severity) {
    case Severity::Error: return {"error", fmt::terminal_color::red};
    case Severity::Warning: return {"warning", fmt::terminal_color::magenta};
    default: return {"note", fmt::terminal_color::cyan};
  }
}

std::string heading(const Location& location) {
  if (location.file.empty()) return "";
  if (location.line == 0) return fmt::format("{}: ", location.file);
  if (location.column == 0) return fmt::format("{}:{}: ", location.file, location.line);
  return fmt::format("{}:{}:{}: ", location.file, location.line, location.column);
}

std::string describeAll(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += describe(diagnostic);
  }
  return text;
}

}  // namespace

std::string_view nameOf(Severity severity) { return styleOf(severity).name; }

bool hasErrors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(
      diagnostics, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::string describe(const Diagnostic& diagnostic, bool colour) {
  const SeverityStyle style = styleOf(diagnostic.severity);
  const auto stress = [&](std::string_view text) {
    return colour ? fmt::format(fmt::emphasis::bold | fmt::fg(style.colour), "{}", text)
                  : std::string(text);
  };
  const Location& where = diagnostic.location;
  std::string text =
      fmt::format("{}{}: {}\n", heading(where), stress(style.name), diagnostic.message);
  if (!where.lineText.empty()) {
    constexpr size_t longestShown = 400;
    const std::string_view line = std::string_view(where.lineText).substr(0, longestShown);
    text += fmt::format("{:5} | {}\n", where.line, printable(line));
    if (where.column > 0 && static_cast<size_t>(where.column) <= line.size() + 1) {
      const size_t start = printable(line.substr(0, where.column - 1)).size();
      const size_t end = printable(line.substr(0, where.column - 1 + where.length)).size();
      const std::string underline = "^" + std::string(std::max(end, start + 1) - start - 1, '~');
      text += fmt::format("      | {}{}\n", std::string(start, ' '), stress(underline));
    }
  }
  for (const Diagnostic& note : diagnostic.notes) {
    text += describe(note, colour);
  }
  if (!diagnostic.help.empty()) text += fmt::format("help: {}\n", diagnostic.help);
  return text;
}

InputError::InputError(std::string message, std::string file, std::string help)
    : InputError(Diagnostics{{.message = std::move(message),
                              .location = {.file = std::move(file)},
                              .help = std::move(help)}}) {}

InputError::InputError(Diagnostics diagnostics)
    : std::runtime_error(describeAll(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace sizelab
