#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace sizelab::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

Console::Console(bool json)
    : json_(json),
      onTerminal_(isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"),
      colour_(onTerminal_ && environment("NO_COLOR").empty()) {}

void Console::report(const Diagnostics& diagnostics) {
  show(diagnostics);
  diagnostics_.insert(diagnostics_.end(), diagnostics.begin(), diagnostics.end());
}

void Console::show(const Diagnostics& diagnostics) {
  endProgress();
  for (const Diagnostic& diagnostic : diagnostics) {
    std::cerr << describe(diagnostic, colour_);
  }
}

void Console::result(std::string_view text, report::Json fields) {
  endProgress();
  for (const auto& [name, value] : fields.items()) {
    fields_[name] = std::move(value);
  }
  if (!json_) std::cout << text << std::flush;
}

void Console::progress(std::string_view unit, int64_t done, int64_t total) {
  constexpr std::chrono::milliseconds interval{200};
  constexpr int width = 30;
  if (!onTerminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - lastProgress_ < interval) return;
  lastProgress_ = now;
  showingProgress_ = true;
  std::cerr << fmt::format("\r[{:{}}] {} {} of {}", std::string(width * done / total, '#'), width,
                           unit, done, total);
}

void Console::endProgress() {
  if (std::exchange(showingProgress_, false)) std::cerr << fmt::format("\r{:70}\r", "");
}

void Console::finish() {
  if (json_) {
    fields_["ok"] = !hasFailed();
    fields_["diagnostics"] = report::toJson(diagnostics_);
    std::cout << report::serialise(fields_);
  }
  if (!std::cout.flush()) report({{.message = "cannot write to standard output"}});
}

}  // namespace sizelab::cli
