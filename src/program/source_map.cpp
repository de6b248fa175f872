#include "program/source_map.hpp"

#include <algorithm>

namespace sizelab {

std::string_view lineEndsOf(std::string_view text) {
  constexpr size_t longestFirstLine = 16384;
  const std::string_view start = text.substr(0, longestFirstLine);
  if (start.find('\n') != std::string::npos || start.find('\r') != std::string::npos) return "\r\n";
  // In UTF-8, $9B only follows another byte outside ASCII.
  const auto endsLine = [](uint8_t before, char next) { return before < 0x80 && next == '\x9B'; };
  const bool isAtari =
      start.starts_with('\x9B') || std::ranges::adjacent_find(start, endsLine) != start.end();
  return isAtari ? "\x9B" : "\r\n";
}

const Placement* SourceMap::placementAt(uint16_t runAddress) const {
  const auto found = std::find_if(placements.rbegin(), placements.rend(), [&](const auto& each) {
    return runAddress >= each.runAddress && runAddress < each.runAddress + each.size;
  });
  return found == placements.rend() ? nullptr : &*found;
}

const Symbol* SourceMap::symbolNamed(std::string_view name) const {
  const auto found = std::ranges::find(symbols, name, &Symbol::name);
  return found == symbols.end() ? nullptr : &*found;
}

Location SourceMap::locate(const SourcePlace& place) const {
  const SourceFile& file = files.at(place.file);
  const std::string_view text = file.text;
  const std::string_view ends = lineEndsOf(text);
  // Nothing shows more of a line than this, and many places may share one line.
  constexpr size_t longestText = 1024;
  size_t start = place.offset;
  while (start > 0 && text[start - 1] != ends.front() && text[start - 1] != ends.back()) {
    --start;
  }
  if (start == 0 && place.offset > 0 && text.starts_with(byteOrderMark))
    start = byteOrderMark.size();
  const std::string_view line = text.substr(start, longestText);
  return {.file = file.path.string(),
          .line = place.line,
          .column = place.offset - static_cast<int>(start) + 1,
          .length = place.length,
          .lineText = std::string(line.substr(0, line.find_first_of(ends)))};
}

}  // namespace sizelab
