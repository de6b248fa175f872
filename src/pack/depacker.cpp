#include "pack/depacker.hpp"

#include "pack/builders.hpp"

namespace sizelab::pack {

std::vector<Layout> layoutsFor(Platform platform) {
  using enum Layout::Place;
  if (platform == Platform::Atari) return {{PageZero}, {Apart}, {Overlapped}};
  return {{.place = Joined},     {.place = Joined, .restoresStack = true},
          {.place = Apart},      {.place = Apart, .restoresStack = true},
          {.place = Overlapped}, {.place = Overlapped, .restoresStack = true}};
}

Packed build(const Recipe& recipe, const Demands& demands, Parsing parsing) {
  return recipe.payload.rest.platform == Platform::Atari
             ? buildForAtari(recipe, demands, parsing)
             : buildForSpectrum(recipe, demands, parsing);
}

}  // namespace sizelab::pack
