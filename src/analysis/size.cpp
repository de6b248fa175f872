#include "analysis/size.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "support/text.hpp"

namespace sizelab::analysis {
namespace {

struct Share {
  const Placement* placement;
  int size;
  double bits;
};

/// What each statement adds to the program: bytes that a later one overwrote do not count.
std::vector<Share> sharesOf(const Program& program, std::span<const float> bitsByAddress) {
  std::vector<std::vector<bool>> taken;
  taken.reserve(program.segments.size());
  for (const Segment& segment : program.segments) {
    taken.emplace_back(segment.bytes.size());
  }
  std::vector<Share> shares;
  for (const Placement& placement : std::views::reverse(program.source.placements)) {
    if (placement.segment < 0 || placement.segment >= std::ssize(taken)) continue;
    const Segment& segment = program.segments[placement.segment];
    const int end = std::min(placement.address + placement.size, segment.end());
    int size = 0;
    double bits = 0;
    for (int address = std::max(placement.address, segment.address); address < end; ++address) {
      auto byte = taken[placement.segment][address - segment.address];
      if (byte) continue;
      byte = true;
      ++size;
      bits += bitsByAddress.empty() || segment.bank ? 8 : bitsByAddress[address];
    }
    if (size > 0) shares.push_back({&placement, size, bits});
  }
  std::ranges::reverse(shares);
  return shares;
}

const SourcePlace& writtenAt(const Placement& placement) {
  return placement.call ? *placement.call : placement.place;
}

std::vector<PartSize> partsOf(const Program& program) {
  const int content = std::accumulate(
      program.segments.begin(), program.segments.end(), 0,
      [](int sum, const Segment& each) { return sum + static_cast<int>(each.bytes.size()); });
  std::vector<PartSize> parts;
  parts.reserve(program.source.parts.size());
  for (const Part& part : program.source.parts) {
    parts.push_back({.name = part.name, .budget = part.budget});
  }
  int rest = content;
  const auto shares = parts.empty() ? std::vector<Share>() : sharesOf(program, {});
  for (const auto& [placement, size, bits] : shares) {
    if (placement->part < 0) continue;
    parts[placement->part].size += size;
    rest -= size;
  }
  if (rest > 0) parts.push_back({parts.empty() ? "(program)" : "(other)", rest});
  if (program.size() > content) parts.push_back({"(headers)", program.size() - content});
  return parts;
}

using LabelsByAddress = std::multimap<int64_t, const Symbol*>;

/// Banks and overlays give several labels one address: the nearest above the statement is its own.
const Symbol* labelOf(const Placement& placement, const LabelsByAddress& labels) {
  const SourcePlace& here = writtenAt(placement);
  const auto [first, last] = labels.equal_range(placement.runAddress);
  const Symbol* label = first == last ? nullptr : first->second;
  for (auto each = first; each != last; ++each) {
    const SourcePlace& place = each->second->place;
    if (place.file == here.file && place.line <= here.line) label = each->second;
  }
  return label;
}

std::vector<LabelSize> labelsOf(const SourceMap& source, const std::vector<Share>& shares) {
  LabelsByAddress byAddress;
  for (const Symbol& symbol : source.symbols) {
    if (symbol.isLabel) byAddress.emplace(symbol.value, &symbol);
  }
  std::vector<LabelSize> labels;
  int nextAddress = -1;
  for (const auto& [placement, size, bits] : shares) {
    const Symbol* label = labelOf(*placement, byAddress);
    if (label != nullptr || placement->runAddress != nextAddress) {
      labels.push_back({label != nullptr ? label->name : "(no label)", placement->runAddress});
    }
    labels.back().size += size;
    nextAddress = placement->runAddress + placement->size;
  }
  return labels;
}

std::vector<LineSize> linesOf(const SourceMap& source, const std::vector<Share>& shares) {
  std::vector<LineSize> lines;
  std::map<std::pair<int, int>, size_t> indices;
  for (const auto& [placement, size, bits] : shares) {
    const SourcePlace& place = writtenAt(*placement);
    const auto [entry, isNew] = indices.try_emplace({place.file, place.line}, lines.size());
    if (isNew) lines.push_back({source.locate(place), placement->runAddress});
    lines[entry->second].size += size;
    lines[entry->second].bits += bits;
  }
  return lines;
}

}  // namespace

SizeBreakdown measureTotals(const launch::Loaded& loaded) {
  const Program& program = loaded.program;
  if (program.segments.empty() && !loaded.image.empty()) {
    const int size = static_cast<int>(loaded.image.size());
    return {.size = size, .limit = program.limit, .parts = {{"(whole file)", size}}};
  }
  SizeBreakdown sizes{.size = program.size(), .limit = program.limit, .parts = partsOf(program)};
  for (const Segment& segment : program.segments) {
    sizes.segments.push_back({segment.address, segment.end() - segment.address, segment.bank});
  }
  return sizes;
}

SizeBreakdown measureSize(const launch::Loaded& loaded, std::span<const float> bitsByAddress) {
  const std::vector<Share> shares = sharesOf(loaded.program, bitsByAddress);
  SizeBreakdown sizes = measureTotals(loaded);
  sizes.labels = labelsOf(loaded.program.source, shares);
  sizes.lines = linesOf(loaded.program.source, shares);
  return sizes;
}

Diagnostics findExcess(const SizeBreakdown& sizes, const Path& file, Severity severity) {
  Diagnostics found;
  for (const PartSize& part : sizes.parts) {
    if (!part.budget || part.size <= *part.budget) continue;
    found.push_back(
        {Severity::Warning,
         fmt::format("part `{}` is {}, {} over its budget of {}", part.name,
                     counted(part.size, "byte"), part.size - *part.budget, *part.budget),
         {.file = file}});
  }
  const int size = sizes.packedSize.value_or(sizes.size);
  if (sizes.limit && size > *sizes.limit) {
    found.push_back({severity,
                     fmt::format("the program is {}, {} over the limit of {}",
                                 counted(size, "byte"), size - *sizes.limit, *sizes.limit),
                     {.file = file}});
  }
  return found;
}

}  // namespace sizelab::analysis
