#include "report/show_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"

namespace sizelab::report {
namespace {

bool isWhole(double bytes) { return bytes == std::round(bytes); }

std::string changedLines(std::string_view text, char mark) {
  std::string shown;
  const squeeze::Draft draft(text);
  for (const squeeze::Draft::Line& line : draft.lines()) {
    std::string_view contents = draft.textOf(line);
    contents = contents.substr(0, contents.find_last_not_of("\r\n\x9B") + 1);
    shown += fmt::format("  {} {}\n", mark, printable(contents));
  }
  return shown;
}

std::string describe(const squeeze::Edit& edit) {
  std::string text = fmt::format("Line {}, {}: {}\n", edit.line, amountOf(edit.saved), edit.reason);
  for (const squeeze::LineChange& change : edit.changes) {
    text += changedLines(change.before, '-') + changedLines(change.after, '+');
  }
  for (const std::string& assumption : edit.assumptions) {
    text += fmt::format("  It assumes {}.\n", assumption);
  }
  return text + '\n';
}

Json toJson(const std::vector<squeeze::Edit>& edits) {
  Json list = Json::array();
  for (const squeeze::Edit& edit : edits) {
    Json changes = Json::array();
    for (const squeeze::LineChange& change : edit.changes) {
      changes.push_back(
          {{"line", change.number}, {"before", change.before}, {"after", change.after}});
    }
    list.push_back(
        {{"line", edit.line},
         {"bytes", isWhole(edit.saved) ? Json(std::lround(edit.saved)) : Json(edit.saved)},
         {"reason", edit.reason},
         {"found_at", edit.foundAt},
         {"assumes", edit.assumptions},
         {"changes", changes}});
  }
  return list;
}

}  // namespace

std::string amountOf(double bytes) {
  return isWhole(bytes) ? counted(static_cast<int>(bytes), "byte")
                        : fmt::format("{:.2f} bytes", bytes);
}

std::string describeSameness(const show::Verdict& verdict, double seconds, int startUps) {
  std::string text =
      fmt::format("The same show {}, on {}.\n",
                  verdict.forEver ? "for ever" : fmt::format("for {} seconds", seconds),
                  counted(startUps, "start-up"));
  text += verdict.exact ? "Every frame is equal once both have started.\n"
                        : "Work that does not wait for the frame makes the same changes, within 2% "
                          "of the speed.\n";
  if (verdict.exact && verdict.offset != Frames{}) {
    text += fmt::format("The second starts {} {}.\n",
                        counted(static_cast<int>(std::abs(verdict.offset.count)), "frame"),
                        verdict.offset.count > 0 ? "later" : "sooner");
  }
  return text;
}

Diagnostic describeDifference(const show::Difference& difference,
                              const std::array<show::Evidence, 2>& evidence,
                              const launch::Loaded& original, const launch::Loaded& other) {
  constexpr std::array faults{"the picture differs",          "the sound differs",
                              "the speed differs by over 2%", "the pitch differs by over 0.5%",
                              "the noise has become regular", "only this program has crashed"};
  const auto locate = [](const show::Evidence& side, const launch::Loaded& loaded) {
    const Location line = side.instruction ? loaded.program.locate(*side.instruction) : Location{};
    return line.file.empty() ? Location{loaded.path.string()} : line;
  };
  Diagnostic error{
      .message = fmt::format("{} at frame {} ({})", faults[static_cast<size_t>(difference.kind)],
                             difference.frame.count, difference.startUp.description()),
      .location = locate(evidence[1], other)};
  if (evidence[1].instruction && error.location.line == 0) {
    error.message += fmt::format(", after the instruction at ${:04X}", *evidence[1].instruction);
  }
  if (evidence[0].instruction) {
    error.notes.push_back(
        {Severity::Note,
         fmt::format("the first program is at ${:04X} then", *evidence[0].instruction),
         locate(evidence[0], original)});
  }
  return error;
}

std::string describe(const squeeze::Outcome& outcome) {
  std::string text;
  for (const squeeze::Edit& edit : outcome.edits) {
    text += describe(edit);
  }
  if (!outcome.withdrawn.empty()) {
    text += fmt::format("{} passed the short runs, failed a longer one and went.\n",
                        counted(static_cast<int>(outcome.withdrawn.size()), "edit"));
  }
  const std::string effort =
      fmt::format("{} candidates in {:.0f} s", outcome.effort.onMachine, outcome.searchSeconds);
  if (outcome.edits.empty()) {
    return text + fmt::format("Nothing found: still {}, after {}.\n",
                              counted(outcome.before, "byte"), effort);
  }
  return text + fmt::format("{} -> {}, after {}.\n", outcome.before, counted(outcome.after, "byte"),
                            effort);
}

Json toJson(const squeeze::Outcome& outcome) {
  return {{"before", outcome.before},
          {"after", outcome.after},
          {"edits", toJson(outcome.edits)},
          {"withdrawn", toJson(outcome.withdrawn)},
          {"candidates", outcome.effort.onMachine},
          {"candidates_on_samples", outcome.effort.onSamples},
          {"seconds", outcome.searchSeconds}};
}

}  // namespace sizelab::report
