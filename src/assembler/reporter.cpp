#include "assembler/reporter.hpp"

#include <fmt/format.h>

#include <functional>

#include "assembler/limits.hpp"

namespace sizelab::assembler {

SourcePlace Reporter::placeOf(std::string_view text) const {
  if (statement == nullptr) return operation;
  const char* start = statement->text.data();
  const char* end = start + statement->place.length;
  if (std::less()(text.data(), start) || std::less()(end, text.data())) return operation;
  SourcePlace place = statement->place;
  place.offset += text.data() - start;
  place.length = std::min(std::ssize(text), end - text.data());
  return place;
}

void Reporter::print(std::string_view text) {
  report(Severity::Note, {.message = withoutControls(text)}, operation);
}

void Reporter::lastError(const Mistake& mistake) {
  faultyLines_.emplace(operation.file, operation.line);
  record(Severity::Error, mistake, placeOf(mistake.at));
}

bool Reporter::showsErrors() const {
  const auto line = std::pair(operation.file, operation.line);
  return shown_[static_cast<size_t>(Severity::Error)] < limits::messages &&
         !faultyLines_.contains(line);
}

Diagnostics Reporter::takeDiagnostics() {
  if (omitsErrors_) {
    diagnostics_.push_back(
        {Severity::Note, fmt::format("only the first {} errors are shown", limits::messages)});
  }
  return std::move(diagnostics_);
}

void Reporter::report(Severity severity, const Mistake& mistake, const SourcePlace& place) {
  const auto index = static_cast<size_t>(severity);
  if (severity == Severity::Error) faultyLines_.emplace(place.file, place.line);
  if (shown_[index] == limits::messages) {
    omitsErrors_ = omitsErrors_ || severity == Severity::Error;
    return;
  }
  // A line in a loop is reported once.
  const bool isRepeat = std::ranges::any_of(diagnostics_, [&](const Diagnostic& earlier) {
    return earlier.location.line == place.line && earlier.message == mistake.message &&
           earlier.location.file == map_.files[place.file].path;
  });
  if (isRepeat) return;
  ++shown_[index];
  record(severity, mistake, place);
}

void Reporter::record(Severity severity, const Mistake& mistake, const SourcePlace& place) {
  Diagnostic& diagnostic = diagnostics_.emplace_back(Diagnostic{
      .severity = severity,
      .message = mistake.message,
      .location = place.line == 0 ? Location{map_.files[0].path.string()} : map_.locate(place),
      .help = mistake.help});
  if (severity == Severity::Note) {
    diagnostic.location = {diagnostic.location.file, diagnostic.location.line};
    return;
  }
  constexpr size_t innermostShown = 3;
  for (size_t depth = calls.size(); depth-- > 0;) {
    if (depth > 0 && calls.size() - depth > innermostShown) continue;
    diagnostic.notes.push_back({Severity::Note,
                                fmt::format("in the macro `{}`, called here", calls[depth].macro),
                                map_.locate(calls[depth].place)});
  }
}

}  // namespace sizelab::assembler
