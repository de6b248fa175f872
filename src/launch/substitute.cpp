#include "launch/substitute.hpp"

#include <fmt/format.h>

namespace sizelab::launch {
namespace {

std::string listAddresses(const std::vector<RomAccess>& accesses) {
  constexpr size_t mostListed = 4;
  std::vector<std::string> listed;
  for (size_t index = 0; index < accesses.size() && listed.size() <= mostListed; ++index) {
    const uint16_t first = accesses[index].address;
    while (index + 1 < accesses.size() &&
           accesses[index + 1].address == accesses[index].address + 1) {
      ++index;
    }
    const uint16_t last = accesses[index].address;
    listed.push_back(first == last ? fmt::format("${:04X}", first)
                                   : fmt::format("${:04X}-${:04X}", first, last));
  }
  if (listed.size() > mostListed) listed.back() = "and more";
  return fmt::format("{}", fmt::join(listed, ", "));
}

}  // namespace

Diagnostics warnOfSubstitute(const RomUse& unmatched, const Program& program,
                             std::string_view help) {
  Diagnostics warnings;
  const auto warn = [&](const std::vector<RomAccess>& accesses, std::string_view verb) {
    if (accesses.empty()) return;
    warnings.push_back({.severity = Severity::Warning,
                        .message = fmt::format("the program {} the ROM at {}, where the substitute "
                                               "in use may differ from the original",
                                               verb, listAddresses(accesses)),
                        .location = program.locate(accesses.front().from),
                        .help = std::string(help)});
  };
  warn(unmatched.calls, "calls");
  warn(unmatched.reads, "reads");
  return warnings;
}

}  // namespace sizelab::launch
