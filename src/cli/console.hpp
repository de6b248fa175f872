#pragma once

#include <chrono>
#include <string_view>

#include "report/json.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::cli {

/// All that a command prints. Results go to standard output, as text or as one JSON object;
/// messages and progress go to standard error.
class Console {
 public:
  explicit Console(bool json);

  /// An error among them makes the command fail.
  void report(const Diagnostics& diagnostics);
  /// For news that has no bearing on how the command ends.
  void show(const Diagnostics& diagnostics);
  bool hasFailed() const { return hasErrors(diagnostics_); }

  /// The command's answer in both forms, of which one is printed.
  void result(std::string_view text, report::Json fields);
  /// For a long answer: only the form that is printed is made.
  void resultOf(const auto& makeText, const auto& makeFields) {
    json_ ? result("", makeFields()) : result(makeText(), report::Json::object());
  }

  /// A bar on a terminal, for a job that turns out to be long.
  void progress(std::string_view unit, int64_t done, int64_t total);
  /// The same, to hand to a search.
  auto trialProgress() {
    return [this](int done, int total) { progress("trial", done, total); };
  }
  void endProgress();

  /// Prints the JSON object, and reports an error if standard output could not be written.
  void finish();

 private:
  bool json_;
  bool onTerminal_;
  bool colour_;
  Diagnostics diagnostics_;
  report::Json fields_{{"ok", true}};
  std::chrono::steady_clock::time_point lastProgress_ = std::chrono::steady_clock::now();
  bool showingProgress_ = false;
};

}  // namespace sizelab::cli
