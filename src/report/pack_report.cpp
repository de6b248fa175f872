#include "report/pack_report.hpp"

#include <fmt/format.h>

#include "report/size_report.hpp"

namespace sizelab::report {
namespace {

struct PackedParts {
  int depacker = 0;
  int stream = 0;
  int other = 0;  ///< Headers, and segments that stay as they are.
};

PackedParts partsOf(const pack::Packed& packed) {
  const int stream = static_cast<int>(packed.stream.bytes.size());
  return {packed.depackerSize, stream, packed.program.size() - packed.depackerSize - stream};
}

std::string attemptRow(const pack::Attempt& attempt) {
  if (!attempt.packed)
    return fmt::format("{:<15} {:>6}{:35}{}\n", attempt.name, "-", "", attempt.obstacle->what());
  const PackedParts parts = partsOf(*attempt.packed);
  return fmt::format(
      "{:<15} {:>6} {:>9} {:>7} {:>6} {:>7}  {}\n", attempt.name, attempt.size(), parts.depacker,
      parts.stream, parts.other, attempt.works() ? fmt::format("{:.2f}", attempt.seconds) : "-",
      attempt.works() ? attempt.packed->recipe.scheme.tuning() : attempt.obstacle->what());
}

Json attemptJson(const pack::Attempt& attempt) {
  Json fields{{"scheme", attempt.name}};
  if (attempt.packed) {
    const PackedParts parts = partsOf(*attempt.packed);
    fields.update({{"tuning", attempt.packed->recipe.scheme.tuning()},
                   {"size", attempt.size()},
                   {"depacker", parts.depacker},
                   {"stream", parts.stream},
                   {"other", parts.other}});
  }
  if (attempt.works()) fields["seconds"] = attempt.seconds;
  if (attempt.obstacle) fields["obstacle"] = attempt.obstacle->what();
  return fields;
}

}  // namespace

std::string packText(const pack::Outcome& outcome, std::optional<int> limit) {
  std::string text = "Scheme           Total  Depacker  Stream  Other Seconds\n";
  text += fmt::format("{:<15} {:>6}\n", "unpacked", outcome.before);
  for (const pack::Attempt& attempt : outcome.attempts) {
    text += attemptRow(attempt);
  }
  const std::string size = sizeSummary(outcome.after(), limit);
  if (!outcome.pays()) return text + fmt::format("\nUnpacked is smallest: {}\n", size);
  const Program& program = outcome.best->packed->program;
  text +=
      fmt::format("\nPacked with {}: {} ({} saved). It unpacks in {:.2f} s.\n", outcome.best->name,
                  size, outcome.before - outcome.after(), outcome.best->seconds);
  if (program.platform == Platform::Spectrum) {
    text += fmt::format("Load it at {} and start it with USR {}.\n",
                        program.segments.back().address, program.entry);
  }
  return text;
}

Json packJson(const pack::Outcome& outcome) {
  Json fields{{"before", outcome.before},
              {"after", outcome.after()},
              {"scheme", outcome.pays() ? outcome.best->name : "unpacked"},
              {"seconds", outcome.pays() ? outcome.best->seconds : 0.0},
              {"tried", Json::array()}};
  for (const pack::Attempt& attempt : outcome.attempts) {
    fields["tried"].push_back(attemptJson(attempt));
  }
  if (outcome.pays()) {
    const Program& program = outcome.best->packed->program;
    fields["entry"] = program.entry;
    for (const Segment& segment : program.segments) {
      fields["segments"].push_back({{"address", segment.address}, {"size", segment.bytes.size()}});
    }
  }
  return fields;
}

}  // namespace sizelab::report
