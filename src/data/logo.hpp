#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "data/include_file.hpp"

namespace sizelab::data {

enum class Face { Bold, Narrow };
inline constexpr std::array<std::string_view, 2> faceNames{"bold", "narrow"};

struct Logo {
  std::string text;
  Face face = Face::Bold;
  std::array<Bytes, 2> rows;  ///< The Atari's screen codes.
};

/// Centres the text in so many columns. Without a face, it takes the bold one if that fits. Throws
/// InputError if the text is too long or has a character that the faces lack.
Logo letter(std::string_view text, int columns, std::optional<Face> face = {});

/// One after another, each with its top row first.
IncludeFile listLogos(const std::vector<Logo>& logos, const std::string& name);

}  // namespace sizelab::data
