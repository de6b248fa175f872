#include "program/source_map.hpp"

#include <algorithm>

namespace sizelab {

std::string_view lineEndsOf(std::string_view text) {
  return text.find_first_of("\r\n") == std::string_view::npos ? "\x9B" : "\r\n";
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
  const size_t start = text.substr(0, place.offset).find_last_of(ends) + 1;
  const size_t end = text.find_first_of(ends, place.offset);
  return {.file = file.path.string(),
          .line = place.line,
          .column = place.offset - static_cast<int>(start) + 1,
          .length = place.length,
          .lineText = std::string(text.substr(start, end - start))};
}

}  // namespace sizelab
