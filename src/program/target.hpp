#pragma once

#include <array>
#include <string_view>

namespace sizelab {

enum class Platform { Spectrum, Atari };
enum class Model { Zx48, Zx128, ZxPlus3, Pentagon, AtariPal, AtariNtsc };
enum class Dialect { Sjasmplus, Pasmo, Mads, Xasm };

/// What users type, in the order of the enumerations.
inline constexpr std::array<std::string_view, 6> modelNames{"zx48",     "zx128",     "zx-plus3",
                                                            "pentagon", "atari-pal", "atari-ntsc"};
inline constexpr std::array<std::string_view, 4> dialectNames{"sjasmplus", "pasmo", "mads", "xasm"};

constexpr std::string_view nameOf(Model model) { return modelNames[static_cast<int>(model)]; }
constexpr std::string_view nameOf(Dialect dialect) {
  return dialectNames[static_cast<int>(dialect)];
}

constexpr Platform platformOf(Model model) {
  return model >= Model::AtariPal ? Platform::Atari : Platform::Spectrum;
}
constexpr Platform platformOf(Dialect dialect) {
  return dialect >= Dialect::Mads ? Platform::Atari : Platform::Spectrum;
}
constexpr Model defaultModel(Platform platform) {
  return platform == Platform::Atari ? Model::AtariPal : Model::Zx128;
}

}  // namespace sizelab
