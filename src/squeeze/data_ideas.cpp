#include <fmt/format.h>

#include <algorithm>

#include "formats/atari/xex.hpp"
#include "squeeze/spelling.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

/// Data statements with nothing between them, not even a label.
using Table = std::span<const Placement>;

/// The neighbouring bytes may already hold a table's first or last value.
void trim(Workshop& workshop, const Study& study, Table table, bool atEnd) {
  const int start = table.front().runAddress;
  const int last = table.back().runAddress + table.back().size - 1;
  // A slow counter may still be on its way from one end to the other.
  if (study.hasSlowCounter() && study.read[atEnd ? start : last] &&
      !study.read[atEnd ? last : start])
    return;
  const SourcePlace& place = (atEnd ? table.back() : table.front()).place;
  Rewrite rewrite(study);
  const std::string_view statement = rewrite.textOf(place);
  const std::vector<std::string_view> values = splitOperands(operandsOf(statement));
  const auto offsetOf = [&](const char* position) {
    return place.offset + static_cast<int>(position - statement.data());
  };
  const std::string_view value = atEnd ? values.back() : values.front();
  if (value.size() > 3 && (value.front() == '"' || value.front() == '\'') &&
      value.back() == value.front()) {
    rewrite.splice({offsetOf(atEnd ? value.end() - 2 : value.begin() + 1), 1});
  } else if (values.size() == 1) {
    rewrite.replace(place, {});
  } else {
    const char* from = atEnd ? values.end()[-2].end() : value.begin();
    rewrite.splice(
        {offsetOf(from), static_cast<int>((atEnd ? value.end() : values[1].begin()) - from)});
  }
  workshop.offer(rewrite, {.reason = "the value is not needed, or the byte beside it serves"});
}

bool removeWhole(Workshop& workshop, const Study& study, Table table) {
  Rewrite rewrite(study);
  for (const Placement& placement : table) {
    rewrite.replace(placement.place, {});
  }
  return workshop.offer(rewrite, {.reason = "the show does not depend on these bytes"});
}

/// Padding goes, or else the origin rises by as much.
void removePadding(Workshop& workshop, const Study& study, const Placement& padding) {
  if (removeWhole(workshop, study, {&padding, 1})) return;
  Rewrite rewrite(study);
  rewrite.pointAt(padding.place);
  workshop.offer(rewrite, {.reason = "a higher origin leaves nothing to pad",
                           .originShift = padding.size,
                           .keepsOrigin = true});
}

/// A table whose bytes stand elsewhere in the program becomes a name for that place.
void overlap(Workshop& workshop, const Study& study, Table table) {
  const Program& program = study.program();
  const Symbol* label = labelAt(program, table.front().runAddress);
  const Segment& segment = program.segments[table.front().segment];
  const int start = table.front().address - segment.address;
  const int length = table.back().address + table.back().size - table.front().address;
  if (label == nullptr) return;
  const std::string_view all = asText(segment.bytes);
  constexpr int mostPlaces = 4;
  int tried = 0;
  for (size_t at = 0; (at = all.find(all.substr(start, length), at)) != std::string_view::npos &&
                      tried < mostPlaces;
       ++at) {
    if (std::abs(static_cast<int>(at) - start) < length) continue;
    int anchor = segment.address + static_cast<int>(at);
    while (anchor >= segment.address && labelAt(program, anchor) == nullptr)
      --anchor;
    if (anchor < segment.address || anchor == label->value) continue;
    ++tried;
    Rewrite rewrite(study);
    const std::string definition =
        fmt::format("equ {}+{}", labelAt(program, anchor)->name, segment.address + at - anchor);
    const Draft::Line& line = study.draft().lineAt(label->place.offset);
    const bool sharesLine = &line == &study.draft().lineAt(table.front().place.offset);
    for (const Placement& placement : table) {
      const bool holdsDefinition = sharesLine && &placement == &table.front();
      rewrite.replace(placement.place,
                      holdsDefinition ? std::vector{definition} : std::vector<std::string>{});
    }
    const auto labelEnd =
        static_cast<int>(study.draft().text().find_first_of(" \t;\r\n\x9B", label->place.offset));
    if (!sharesLine) rewrite.splice({labelEnd, 0, " " + definition});
    if (workshop.offer(rewrite, {.reason = "the same bytes stand elsewhere in the program"}))
      return;
  }
}

}  // namespace

void addDataIdeas(const Study& study, bool mayDropRun, std::vector<Idea>& ideas) {
  const Program& program = study.program();
  const auto isOpenData = [&](const Placement& placement) {
    if (placement.kind != Placement::Kind::Data || !isEditable(placement, program)) return false;
    const Segment& segment = program.segments[placement.segment];
    const bool isVector =
        program.platform == Platform::Atari && (xex::setsRun(segment) || xex::setsInit(segment));
    return isVector ? mayDropRun && placement.address == xex::runVector
                    : study.mayEditData(placement);
  };
  const std::vector<Placement>& all = program.source.placements;
  for (const Placement& placement : all) {
    if (placement.kind != Placement::Kind::Padding || !isEditable(placement, program) ||
        !study.mayEditData(placement))
      continue;
    ideas.push_back(
        {fmt::format("padding {}", study.draft().lineAt(placement.place.offset).number),
         [&study, &placement](Workshop& workshop) { removePadding(workshop, study, placement); }});
  }
  for (auto first = all.begin();
       (first = std::find_if(first, all.end(), isOpenData)) != all.end();) {
    auto end = first + 1;
    while (end != all.end() && isOpenData(*end) && end->address == end[-1].address + end[-1].size &&
           labelAt(program, end->runAddress) == nullptr) {
      ++end;
    }
    const Table table(first, end);
    const std::string key =
        fmt::format("data {} {} {}", study.draft().lineAt(first->place.offset).number, table.size(),
                    first->size + end[-1].size);
    ideas.push_back({key + " whole",
                     [&study, table](Workshop& workshop) { removeWhole(workshop, study, table); }});
    ideas.push_back({key + " overlap",
                     [&study, table](Workshop& workshop) { overlap(workshop, study, table); }});
    ideas.push_back({key + " end",
                     [&study, table](Workshop& workshop) { trim(workshop, study, table, true); }});
    ideas.push_back({key + " start",
                     [&study, table](Workshop& workshop) { trim(workshop, study, table, false); }});
    first = end;
  }
}

}  // namespace sizelab::squeeze
