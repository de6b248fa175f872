#include "program/target.hpp"

#include <span>

#include "support/text.hpp"

namespace sizelab {
namespace {

template <class Enum>
std::optional<Enum> findName(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, lowerCase(name));
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<Model> modelNamed(std::string_view name) { return findName<Model>(modelNames, name); }

std::optional<Dialect> dialectNamed(std::string_view name) {
  return findName<Dialect>(dialectNames, name);
}

}  // namespace sizelab
