#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "launch/launch.hpp"

namespace sizelab::analysis {

struct PartSize {
  std::string name;
  int size = 0;
  std::optional<int> budget;
};

/// From a label to the next one, or to the next change of address.
struct LabelSize {
  std::string name;
  uint16_t address = 0;
  int size = 0;
};

/// The bytes of a macro count for the line that calls it.
struct LineSize {
  Location location;
  uint16_t address = 0;  ///< Where the first of its bytes runs.
  int size = 0;
  double bits = 0;  ///< In the packed program.
};

struct SegmentSize {
  uint16_t address = 0;
  int size = 0;
  std::optional<uint8_t> bank;
};

/// Where a program's bytes go. Names that the source did not give stand in parentheses.
struct SizeBreakdown {
  int size = 0;
  std::optional<int> limit;
  std::vector<PartSize> parts;  ///< They add up to `size`.
  std::vector<SegmentSize> segments;
  std::vector<LabelSize> labels;
  std::vector<LineSize> lines;
  /// If it was asked for. It is then what the limit applies to.
  std::optional<int> packedSize;
};

/// A snapshot or a disk does not say which bytes are the program, so the whole file counts.
/// `bitsByAddress`, if given, is what each byte costs once packed.
SizeBreakdown measureSize(const launch::Loaded& loaded, std::span<const float> bitsByAddress = {});

/// The same without the labels and the lines, which take most of the time.
SizeBreakdown measureTotals(const launch::Loaded& loaded);

/// An error for a broken limit, unless `severity` says otherwise, and a warning for each broken
/// budget.
Diagnostics findExcess(const SizeBreakdown& sizes, const Path& file,
                       Severity severity = Severity::Error);

}  // namespace sizelab::analysis
