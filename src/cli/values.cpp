#include "cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "support/text.hpp"

namespace sizelab::cli {
namespace {

template <class Number, class... Format>
std::optional<Number> wholeTextAs(std::string_view text, Format... format) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, format...);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

int64_t parseInteger(std::string_view text, int64_t least, int64_t most) {
  std::optional<int64_t> value = wholeTextAs<int64_t>(text);
  for (const std::string_view prefix : {"$", "#", "0x", "0X"}) {
    if (text.starts_with(prefix)) value = wholeTextAs<int64_t>(text.substr(prefix.size()), 16);
  }
  if (!value || *value < least || *value > most) {
    throw UsageError(fmt::format("`{}` is not a whole number from {} to {}", text, least, most));
  }
  return *value;
}

double parseSeconds(std::string_view text) {
  const std::optional<double> value = wholeTextAs<double>(text);
  if (!value || !std::isfinite(*value) || *value < 0) {
    throw UsageError(fmt::format("`{}` is not a number of seconds, such as 2.5", text));
  }
  return *value;
}

size_t parseChoice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lowerCase(text));
  if (found == names.end()) {
    throw UsageError(fmt::format("`{}` is none of {}", text, fmt::join(names, ", ")));
  }
  return found - names.begin();
}

std::vector<std::string> commaSeparated(const std::string& text) {
  std::vector<std::string> items;
  for (const auto item : std::views::split(text, ',')) {
    items.emplace_back(item.begin(), item.end());
  }
  if (items.empty()) throw UsageError("the list is empty");
  return items;
}

Path parsePath(std::string_view text) {
  if (text.empty()) throw UsageError("the name is empty");
  return text;
}

Path parseOutput(std::string_view text, std::span<const std::string_view> extensions) {
  if (std::ranges::count(extensions, extensionOf(text)) == 0) {
    throw UsageError(fmt::format("the extension picks the format, and `{}` has none of {}", text,
                                 fmt::join(extensions, " ")));
  }
  return text;
}

Extensions sourceExtensionsAnd(const Extensions& others) {
  Extensions all{".asm", ".asx", ".inc", ".a80"};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

bool namesSource(const Path& file) {
  return std::ranges::count(sourceExtensionsAnd({}), extensionOf(file)) > 0;
}

Option outputsOption(std::vector<Path>& targets, const Extensions& extensions, std::string help) {
  return {.names = "-o,--output",
          .valueName = "FILE",
          .help = std::move(help),
          .set = [=, &targets](
                     const std::string& text) { targets.push_back(parseOutput(text, extensions)); },
          .repeatable = true};
}

Option programOutputs(std::vector<Path>& targets) {
  const Extensions formats{".bin", ".tap", ".tzx", ".sna", ".z80", ".szx", ".xex"};
  return outputsOption(targets, formats, fmt::to_string(fmt::join(formats, " ")));
}

}  // namespace sizelab::cli
