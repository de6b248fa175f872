#include "window/live_program.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "report/size_report.hpp"

namespace sizelab::window {

LiveProgram::LiveProgram(Path path, launch::Options options, std::optional<int> limit,
                         const Controls& controls, Reporter reporter)
    : path_(std::move(path)),
      options_(std::move(options)),
      limit_(limit),
      reporter_(std::move(reporter)) {
  playback_.controls = controls;
  watcher_.watch(path_);
  build();
}

Playback::Sound LiveProgram::advance() {
  constexpr int advancesPerReview = 25;
  if (watcher_.poll()) {
    failure_.clear();
    rebuild();
  } else if (!failure_.empty() && advances_ >= nextAttempt_) {
    // The cure may be a file that nothing watches, such as an include that was missing.
    rebuild();
  }
  if (++advances_ % advancesPerReview == 0) reportFindings();
  return playback_.advance();
}

std::string LiveProgram::status() const {
  if (errors_.empty()) {
    return fmt::format("{}: {}", path_.filename().string(),
                       report::sizeSummary(sizes_.size, sizes_.limit));
  }
  const Diagnostic& error = errors_.front();
  const std::string text =
      describe({Severity::Error, error.message, {error.location.file, error.location.line}});
  return text.substr(0, text.find('\n'));
}

void LiveProgram::rebuild() {
  constexpr int shortestRest = 25;
  const auto start = std::chrono::steady_clock::now();
  try {
    analysis::SizeBreakdown before = sizes_;
    build();
    earlierSizes_ = std::move(before);
  } catch (const InputError& error) {
    noteFailure(error.diagnostics());
    // A frame's rest for each millisecond keeps a slow failure from spoiling the show.
    const auto taken = std::chrono::steady_clock::now() - start;
    nextAttempt_ = advances_ + shortestRest + taken / std::chrono::milliseconds(1);
  }
}

void LiveProgram::noteFailure(const Diagnostics& diagnostics) {
  std::string failure;
  for (const Diagnostic& diagnostic : diagnostics) {
    failure += describe(diagnostic);
    // The fault may lie in a file that the last good program did not include.
    watcher_.watch(diagnostic.location.file);
  }
  if (std::exchange(failure_, failure) == failure) return;
  errors_.clear();
  report(diagnostics);
}

void LiveProgram::build() {
  launch::Loaded loaded = launch::load(path_, options_);
  for (const SourceFile& file : loaded.program.source.files) {
    watcher_.watch(file.path);
  }
  if (limit_) loaded.program.limit = limit_;
  playback_.load(launch::start(loaded, options_));
  loaded_ = std::move(loaded);
  sizes_ = analysis::measureSize(loaded_);
  failure_.clear();
  errors_.clear();
  reported_.clear();

  const std::string summary = report::sizeSummary(sizes_.size, sizes_.limit);
  report(loaded_.warnings);
  report(analysis::findExcess(sizes_, path_, Severity::Warning));
  report({{Severity::Note, fmt::format("{}, on the {}", summary, nameOf(loaded_.model)), {path_}}});
}

/// Each finding is told once a build. Its message is no guide, as that grows with the run.
void LiveProgram::reportFindings() {
  for (const Diagnostic& finding : launch::review(loaded_, playback_.timeline().present())) {
    if (reported_.emplace(finding.severity, finding.location.line).second) report({finding});
  }
}

void LiveProgram::report(const Diagnostics& diagnostics) {
  reporter_(diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    errors_.push_back(diagnostic);
    errors_.back().location.file = Path(diagnostic.location.file).filename();
  }
}

}  // namespace sizelab::window
