#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "squeeze/draft.hpp"

namespace sizelab::squeeze {

struct Number {
  int offset = 0;
  int length = 0;
  int value = 0;
};

/// The decimal and hexadecimal numbers in a line, up to its comment.
std::vector<Number> numbersIn(std::string_view line);

/// A number keeps its notation; anything else gets a term added, or its last term changed.
std::string shifted(std::string_view expression, int distance);

/// The edit, and a move of the origin that governs its line. Nothing if there is none to be found.
std::optional<Edit> withShiftedOrigin(Edit edit, const Draft& draft, int distance);

}  // namespace sizelab::squeeze
