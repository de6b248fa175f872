#pragma once

#include <optional>
#include <span>
#include <vector>

#include "codec/numbers.hpp"
#include "codec/sample.hpp"

/// Finds a cheap way to write values as copies of earlier ones, each with a constant added. One
/// such step covers a repeat, a transposition, a held value or a slide.
namespace sizelab::codec {

using Section = std::vector<Sample>;

struct Copy {
  int link = 0;  ///< Which source. See `Reach`.
  int length = 0;
  uint16_t delta = 0;
};

enum class Reach {
  /// Link 0 is the value before. Nothing lies before a section but one value, `CopyRules::before`.
  OwnSection,
  /// The same, but link 1 is the value before, and link 0 the same place in the previous section.
  OwnAndPrevious,
  /// Link N starts where the Nth copy back started, in any section; link 0 copies zeros. Such
  /// copies can be followed without the values ever being stored.
  CopyStarts,
};

struct CopyRules {
  Reach reach = Reach::OwnSection;
  int valueBits = 8;
  uint16_t before = 0;
  NumberCosts linkCosts;    ///< No parse has more copies than this has links.
  NumberCosts lengthCosts;  ///< From length 1.
  NumberCosts deltaCosts;   ///< In zigzag order.
  /// For a copy that ends its section, in place of its length's.
  std::optional<float> lastLengthCost;
  /// Any other copy of one value has link 0, and pays nothing for it.
  bool singlesLackLinks = false;
  /// For each level of a copy that starts with a copy that starts with a copy... Following such a
  /// chain takes a player time.
  float chainCost = 0;
};

/// The copies of each section; or nothing, if `Reach::CopyStarts` needs more than it has links.
std::optional<std::vector<std::vector<Copy>>> parseCopies(std::span<const Section> sections,
                                                          const CopyRules& rules);

}  // namespace sizelab::codec
