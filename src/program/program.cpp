#include "program/program.hpp"

#include <algorithm>

namespace sizelab {

int Program::size() const {
  constexpr int markerSize = 2;
  constexpr int headerSize = 4;
  const bool isXex = platform == Platform::Atari && hasHeaders;
  int total = 0;
  for (const Segment& segment : segments) {
    total += static_cast<int>(segment.bytes.size());
    const bool marked = segment.marked || &segment == &segments.front();
    if (isXex) total += headerSize + (marked ? markerSize : 0);
  }
  return total;
}

bool Program::usesBanks() const {
  return std::ranges::any_of(segments, [](const Segment& each) { return each.bank.has_value(); });
}

Segment Program::block() const {
  int start = addressSpaceSize;
  int end = 0;
  for (const Segment& segment : segments) {
    if (segment.bank) continue;
    start = std::min<int>(start, segment.address);
    end = std::max(end, segment.end());
  }
  if (end <= start) return {};
  Segment whole{.address = static_cast<uint16_t>(start), .bytes = Bytes(end - start)};
  for (const Segment& segment : segments) {
    if (segment.bank) continue;
    std::ranges::copy(segment.bytes, whole.bytes.begin() + (segment.address - start));
  }
  return whole;
}

Location Program::locate(uint16_t address) const {
  const Placement* placement = source.placementAt(address);
  return placement != nullptr ? source.locate(placement->place) : Location{};
}

}  // namespace sizelab
