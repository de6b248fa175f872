#include "support/encoding.hpp"

#include <iconv.h>

namespace sizelab {

std::string asUtf8(std::string_view text) {
  std::string result(text);
  std::u32string decoded(text.size(), 0);
  char* from = result.data();
  char* to = reinterpret_cast<char*>(decoded.data());
  size_t left = result.size();
  size_t room = decoded.size() * sizeof(char32_t);
  iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
  // It stops at each byte that it cannot decode.
  while (iconv(decoder, &from, &left, &to, &room) != 0 && left > 0) {
    *from++ = '?';
    --left;
  }
  iconv_close(decoder);
  return result;
}

}  // namespace sizelab
