#pragma once

#include <string>
#include <string_view>

namespace sizelab {

/// Windows editors open a UTF-8 file with these three bytes.
constexpr std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// With `?` for each byte that is no part of a UTF-8 character, as in an 8-bit code page.
std::string asUtf8(std::string_view text);

}  // namespace sizelab
