#include "report/place.hpp"

#include <fmt/format.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace sizelab::report {

std::string describePlace(const Location& location, uint16_t address,
                          std::string_view instruction) {
  if (location.file.empty()) return fmt::format("${:04X}  {}", address, instruction);
  std::string text;
  for (const char character : printable(location.lineText)) {
    if (character != ' ' || (!text.empty() && text.back() != ' ')) text += character;
  }
  return fmt::format("{}:{}  {}", printable(Path(location.file).filename().string()), location.line,
                     text);
}

}  // namespace sizelab::report
