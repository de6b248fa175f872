#include "assembler/strays.hpp"

#include <fmt/format.h>

#include <bit>

#include "assembler/scanner.hpp"

namespace sizelab::assembler {
namespace {

struct LookAlike {
  uint32_t first;
  uint32_t last;
  std::string_view name;
  std::string_view cure;
};

constexpr auto lookAlikes = std::to_array<LookAlike>({
    {0x00A0, 0x00A0, "a non-breaking space", "type an ordinary space"},
    {0x0400, 0x04FF, "a Cyrillic letter", "type a Latin one"},
    {0x2000, 0x200A, "a typographic space", "type an ordinary space"},
    {0x200B, 0x200F, "an invisible character", "delete it"},
    {0x2010, 0x2015, "a typographic dash", "type `-`"},
    {0x2018, 0x201F, "a curly quote", "type `'` or `\"`"},
    {0x202F, 0x202F, "a non-breaking space", "type an ordinary space"},
    {0x2212, 0x2212, "a typographic minus", "type `-`"},
    {0xFEFF, 0xFEFF, "a byte order mark", "delete it"},
});

/// The character at the start of `text`, or 0 if that is not UTF-8.
uint32_t codePointAt(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & 0xFF >> length;
  for (const uint8_t byte : text.substr(1, length - 1)) {
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  return code;
}

std::string describeFirst(std::string_view text) {
  const auto byte = static_cast<uint8_t>(text.front());
  const uint32_t code = codePointAt(text);
  const std::string number =
      code != 0 ? fmt::format("U+{:04X}", code) : fmt::format("the byte ${:02X}", byte);
  // Windows has the non-breaking space at $A0 in all its 8-bit code pages.
  const uint32_t meant = byte == 0xA0 ? byte : code;
  for (const auto& [first, last, name, cure] : lookAlikes) {
    if (meant >= first && meant <= last) {
      return fmt::format("this line has {} ({}): {}", name, number, cure);
    }
  }
  return fmt::format("this line has {}, which may stand only in a string or a comment", number);
}

}  // namespace

std::string describeStrayCharacter(std::string_view statement) {
  while (!statement.empty()) {
    const char next = statement.front();
    if (static_cast<uint8_t>(next) > '~' || next == '\x1B') return describeFirst(statement);
    statement.remove_prefix(isQuote(next) ? lengthOfString(statement, false) : 1);
  }
  return {};
}

}  // namespace sizelab::assembler
