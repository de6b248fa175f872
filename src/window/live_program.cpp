#include "window/live_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/size_report.hpp"

namespace sizelab::window {

LiveProgram::LiveProgram(Path path, launch::Options options, std::optional<int> limit,
                         Reporter reporter)
    : path_(std::move(path)),
      options_(std::move(options)),
      limit_(limit),
      report_(std::move(reporter)) {
  watcher_.watch(path_);
  build();
}

void LiveProgram::followFiles() {
  if (!watcher_.poll()) return;
  try {
    build();
  } catch (const InputError& error) {
    // The fault may lie in a file that the last good program did not include.
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      watcher_.watch(diagnostic.location.file);
    }
    report_(error.diagnostics());
    showError(error.diagnostics());
  }
}

void LiveProgram::restart() { started_.machine = atStart_->copy(); }

Frame LiveProgram::runFrame() {
  constexpr int framesPerReview = 25;
  if ((++frames_).count % framesPerReview == 0) reportFindings();
  return machine().runFrame({});
}

void LiveProgram::build() {
  launch::Loaded loaded = launch::load(path_, options_);
  for (const SourceFile& file : loaded.program.source.files) {
    watcher_.watch(file.path);
  }
  if (limit_) loaded.program.limit = limit_;
  started_ = launch::start(loaded, options_);
  loaded_ = std::move(loaded);
  atStart_ = started_.machine->copy();
  reported_.clear();

  const analysis::SizeBreakdown sizes = analysis::measureSize(loaded_);
  const std::string summary = report::sizeSummary(sizes.size, sizes.limit);
  status_ = fmt::format("{}: {}", path_.filename().string(), summary);
  report_(loaded_.warnings);
  report_(analysis::findExcess(sizes, path_, Severity::Warning));
  report_(
      {{Severity::Note, fmt::format("{}, on the {}", summary, nameOf(loaded_.model)), {path_}}});
}

/// Each finding is told once a build. Its message is no guide, as that grows with the run.
void LiveProgram::reportFindings() {
  for (const Diagnostic& finding : launch::review(loaded_, started_)) {
    if (!reported_.emplace(finding.severity, finding.location.line).second) continue;
    report_({finding});
    showError({finding});
  }
}

void LiveProgram::showError(const Diagnostics& diagnostics) {
  const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  if (error == diagnostics.end()) return;
  const Location& where = error->location;
  const std::string text =
      describe({Severity::Error, error->message, {Path(where.file).filename(), where.line}});
  status_ = text.substr(0, text.find('\n'));
}

}  // namespace sizelab::window
