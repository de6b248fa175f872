#include "assembler/settings.hpp"

#include <fmt/format.h>

#include "assembler/scanner.hpp"
#include "assembler/speller.hpp"

namespace sizelab::assembler {
namespace {

/// The place in `choices` of the next word.
size_t choose(Scanner& scanner, std::string_view what, std::span<const std::string_view> choices) {
  const std::string_view word = scanner.field(" ");
  const auto found = std::ranges::find(choices, lowerCase(word));
  if (found != choices.end()) return found - choices.begin();
  const std::string all = fmt::format("choose from {}", fmt::join(choices, ", "));
  if (word.empty()) throw Mistake{{}, fmt::format("this setting needs a {}", what), all};
  throw Mistake{word, fmt::format("there is no {} `{}`", what, excerpt(word)),
                Speller(word).considerAll(choices).help(all)};
}

int byteCount(Scanner& scanner) {
  constexpr int64_t largest = 1 << 24;
  const std::string_view digits = scanner.word(alphanumerics);
  if (digits.empty()) scanner.missing("a number of bytes");
  const int64_t count = parseDigits(digits, 10, digits);
  if (count >= 1 && count <= largest) return static_cast<int>(count);
  throw Mistake{digits, fmt::format("a size is 1..{} bytes, but this is {}", largest, count)};
}

void beginPart(Settings& settings, Scanner& scanner) {
  const std::string_view name = scanner.field(" ");
  if (name.empty()) scanner.missing("the part's name");
  std::vector<Part>& parts = settings.parts;
  settings.part = std::ranges::find(parts, name, &Part::name) - parts.begin();
  if (settings.part == std::ssize(parts)) parts.push_back({std::string(name)});
  if (!scanner.atEnd()) parts[settings.part].budget = byteCount(scanner);
}

}  // namespace

void Settings::apply(std::string_view text) {
  enum Setting : size_t { Machine, Syntax, Limit, Stereo, NewPart, Keep, EndKeep };
  static constexpr auto names = std::to_array<std::string_view>(
      {"machine", "dialect", "limit", "stereo", "part", "keep", "endkeep"});
  Scanner scanner(text);
  switch (choose(scanner, "setting", names)) {
    case Machine: model = static_cast<Model>(choose(scanner, "machine", modelNames)); break;
    case Syntax: dialect = static_cast<Dialect>(choose(scanner, "dialect", dialectNames)); break;
    case Limit: limit = byteCount(scanner); break;
    case Stereo: stereo = true; break;
    case NewPart: beginPart(*this, scanner); break;
    case Keep: keeps = true; break;
    default:
      if (!keeps) throw Mistake{text, "`endkeep` has no `keep` before it"};
      keeps = false;
  }
  scanner.expectEnd();
}

}  // namespace sizelab::assembler
