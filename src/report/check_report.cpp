#include "report/check_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "report/place.hpp"

namespace sizelab::report {
namespace {

using analysis::Finding;
using show::Likeness;

constexpr std::array<std::string_view, analysis::findingNames.size()> findingHeadings{
    "Registers at entry", "ROM calls",    "Registers that the ROM left",
    "ROM bytes",          "Unset memory", "Undocumented opcodes",
    "Self-modified code"};

std::string describeLikeness(const Likeness& likeness) {
  if (likeness.kind == Likeness::Kind::Same) return "the same";
  return fmt::format("{} from frame {}",
                     likeness.kind == Likeness::Kind::Retimed ? "timed differently" : "different",
                     likeness.from.count);
}

std::string describeModel(const show::ModelComparison& model) {
  if (!model.failure.empty()) return model.failure;
  const int64_t percent = std::lround((model.pace - 1) * 100);
  const bool hasOtherPace = percent != 0 && model.picture.kind != Likeness::Kind::Different;
  return fmt::format(
      "picture {}{}; sound {}", describeLikeness(model.picture),
      hasOtherPace ? fmt::format(", {}% {}", std::abs(percent), percent > 0 ? "faster" : "slower")
                   : "",
      describeLikeness(model.sound));
}

Json likenessToJson(const Likeness& likeness) {
  constexpr std::array names{"same", "retimed", "different"};
  return {{"verdict", names[static_cast<int>(likeness.kind)]},
          {"frame", likeness.kind == Likeness::Kind::Same ? Json() : Json(likeness.from.count)}};
}

}  // namespace

std::string toText(const analysis::Audit& audit, std::span<const show::ModelComparison> models) {
  constexpr int mostListed = 24;
  std::string text;
  for (int kind = 0; const std::string_view heading : findingHeadings) {
    std::string rows;
    int count = 0;
    for (const Finding& each : audit.findings) {
      if (each.kind != static_cast<Finding::Kind>(kind)) continue;
      const std::string row =
          fmt::format("  {:26}  {}\n", each.subject,
                      describePlace(each.location, each.address, each.instruction));
      // A line in a macro or a repeat comes many times.
      if (rows.find(row) == std::string::npos && ++count <= mostListed) rows += row;
    }
    if (count > mostListed) rows += fmt::format("  and {} more: see --json\n", count - mostListed);
    text += fmt::format("{}:{}\n{}", heading, count == 0 ? " none" : "", rows);
    ++kind;
  }
  text += "\nOn other models:\n";
  for (const show::ModelComparison& model : models) {
    text += fmt::format("  {:10}  {}\n", nameOf(model.model), describeModel(model));
  }
  return text;
}

Json toJson(const analysis::Audit& audit, std::span<const show::ModelComparison> models) {
  Json findings = Json::array();
  for (const Finding& finding : audit.findings) {
    Json& one =
        findings.emplace_back(Json{{"kind", analysis::findingNames[static_cast<int>(finding.kind)]},
                                   {"subject", finding.subject},
                                   {"address", finding.address},
                                   {"instruction", finding.instruction}});
    if (finding.location.file.empty()) continue;
    one.update({{"file", finding.location.file}, {"line", finding.location.line}});
  }
  Json others = Json::array();
  for (const show::ModelComparison& model : models) {
    Json& one = others.emplace_back(Json{{"machine", nameOf(model.model)}});
    if (model.failure.empty()) {
      one.update({{"picture", likenessToJson(model.picture)},
                  {"sound", likenessToJson(model.sound)},
                  {"pace", model.pace}});
    } else {
      one["failure"] = model.failure;
    }
  }
  return {{"registers", audit.registers},
          {"rom_calls", audit.romCalls},
          {"findings", findings},
          {"models", others}};
}

}  // namespace sizelab::report
