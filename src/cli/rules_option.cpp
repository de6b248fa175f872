#include "cli/rules_option.hpp"

#include <fmt/format.h>

#include "analysis/size.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "support/text.hpp"

namespace sizelab::cli {

Option RulesOption::option() {
  return {.names = "--rules",
          .valueName = "FILE|NAME",
          .help = fmt::format("A TOML file, or {}", fmt::join(release::shippedRuleNames(), ", ")),
          .set = [this](const std::string& text) { nameOrFile_ = parsePath(text); },
          .choices = release::shippedRuleNames()};
}

std::optional<release::Rules> RulesOption::read(Platform platform) const {
  if (nameOrFile_.empty()) return std::nullopt;
  return release::readRules(nameOrFile_, platform);
}

void enforce(const std::optional<release::Rules>& rules, const launch::Loaded& loaded,
             const analysis::Audit& audit, Console& console) {
  if (!rules) {
    const analysis::SizeBreakdown sizes = analysis::measureTotals(loaded);
    Diagnostics excess = analysis::findExcess(sizes, loaded.path);
    console.report(excess);
    std::erase_if(excess, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return console.result("", {{"size", sizes.size}, {"violations", report::toJson(excess)}});
  }
  const release::Ruling ruling = release::applyRules(*rules, loaded, audit);
  console.result(
      fmt::format("{}: {}{}, {}\n", rules->name, counted(ruling.size, "byte"),
                  ruling.sizeClass ? fmt::format(" in the class of {}", *ruling.sizeClass) : "",
                  counted(static_cast<int>(ruling.violations.size()), "violation")),
      {{"size", ruling.size},
       {"rules", rules->name},
       {"size_class", report::orNull(ruling.sizeClass)},
       {"violations", report::toJson(ruling.violations)}});
  console.report(ruling.notes);
  console.report(ruling.violations);
}

}  // namespace sizelab::cli
