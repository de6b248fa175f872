#include "program/target.hpp"

#include "support/text.hpp"

namespace sizelab {

std::optional<Dialect> dialectNamed(std::string_view name) {
  const auto* found = std::ranges::find(dialectNames, lowerCase(name));
  if (found == dialectNames.end()) return std::nullopt;
  return static_cast<Dialect>(found - dialectNames.begin());
}

}  // namespace sizelab
