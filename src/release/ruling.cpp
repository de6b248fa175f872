#include "release/ruling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/size.hpp"

namespace sizelab::release {
namespace {

class Referee {
 public:
  Referee(const Rules& rules, const launch::Loaded& loaded)
      : rules_(rules), loaded_(loaded), program_(loaded.program) {}

  Ruling judge(const analysis::Audit& audit) {
    checkSize();
    checkMachine();
    checkAddresses();
    for (const analysis::Finding& finding : audit.findings) {
      if (std::ranges::count(rules_.forbidden, finding.kind) == 0) continue;
      object(fmt::format("forbids {}: {} at ${:04X}",
                         analysis::findingNames[static_cast<int>(finding.kind)], finding.subject,
                         finding.address),
             finding.location);
    }
    addNotes();
    return ruling_;
  }

 private:
  void object(const std::string& demand, Location location = {}, std::string help = {}) {
    if (location.file.empty()) location.file = loaded_.path;
    ruling_.violations.push_back(
        {Severity::Error, rules_.name + ' ' + demand, std::move(location), std::move(help)});
  }

  void checkSize() {
    constexpr int firstHeader = 6;
    const int whole = analysis::measureTotals(loaded_).size;
    const bool isXex =
        program_.platform == Platform::Atari && program_.hasHeaders && !program_.segments.empty();
    const auto countedIn = [&](int size) {
      return isXex && size <= rules_.freeHeaderUpTo ? whole - firstHeader : whole;
    };
    const auto fitting =
        std::ranges::find_if(rules_.sizes, [&](int size) { return countedIn(size) <= size; });
    if (fitting != rules_.sizes.end()) ruling_.sizeClass = *fitting;
    ruling_.size = ruling_.sizeClass ? countedIn(*fitting) : whole;
    if (!rules_.sizes.empty() && !ruling_.sizeClass) {
      const int largest = rules_.sizes.back();
      object(fmt::format("allows {} bytes, and this is {}", largest, countedIn(largest)));
    } else if (const auto limit = program_.limit; limit && countedIn(*limit) > *limit) {
      object(fmt::format("counts {} bytes, over your limit of {}", countedIn(*limit), *limit));
    }
  }

  void checkMachine() {
    if (rules_.machines.empty() || std::ranges::count(rules_.machines, loaded_.model) > 0) return;
    const Model wanted = rules_.machines.front();
    object(
        fmt::format("uses the {}, and this is for the {}", nameOf(wanted), nameOf(loaded_.model)),
        {},
        platformOf(wanted) == program_.platform
            ? fmt::format("try it there with --machine {}", nameOf(wanted))
            : "");
  }

  void checkAddresses() {
    for (const Segment& segment : program_.segments) {
      for (const auto [first, last] : rules_.keptFree) {
        if (segment.address > last || segment.end() <= first) continue;
        const uint16_t address = std::max(segment.address, first);
        object(fmt::format("needs ${:04X}-${:04X} left free, and this loads at ${:04X}", first,
                           last, address),
               program_.locate(address));
      }
    }
    const bool startsPlainly =
        program_.segments.size() == 1 && program_.entry == program_.segments.front().address;
    if (rules_.startsAtFirstByte && !startsPlainly) {
      object("needs one block of code that starts at its first byte",
             program_.locate(program_.entry));
    }
  }

  void addNotes() {
    const auto note = [&](const std::string& text) {
      ruling_.notes.push_back({Severity::Note, fmt::format("{}: {}", rules_.name, text)});
    };
    if (rules_.seconds)
      note(fmt::format("an entry is shown for at most {} seconds", *rules_.seconds));
    std::ranges::for_each(rules_.reminders, note);
    if (!rules_.origin.empty()) {
      note(fmt::format("rules change, so read this year's. Origin of these: {}", rules_.origin));
    }
  }

  const Rules& rules_;
  const launch::Loaded& loaded_;
  const Program& program_;
  Ruling ruling_;
};

}  // namespace

Ruling applyRules(const Rules& rules, const launch::Loaded& loaded, const analysis::Audit& audit) {
  return Referee(rules, loaded).judge(audit);
}

}  // namespace sizelab::release
