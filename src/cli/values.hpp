#pragma once

#include <fmt/format.h>

#include <optional>
#include <span>
#include <string_view>

#include "cli/command.hpp"
#include "support/files.hpp"

/// Options' values, from text. All of it throws UsageError.
namespace sizelab::cli {

/// Decimal, or hexadecimal after `$`, `#` or `0x`.
int64_t parseInteger(std::string_view text, int64_t least, int64_t most);

double parseSeconds(std::string_view text);

/// The position of `text`, in any letter case, among `names`.
size_t parseChoice(std::string_view text, std::span<const std::string_view> names);

std::vector<std::string> commaSeparated(const std::string& text);

Path parsePath(std::string_view text);

using Extensions = std::vector<std::string_view>;

/// A file name whose extension is one of these.
Path parseOutput(std::string_view text, std::span<const std::string_view> extensions);

/// Those that generated source may have, and then the others.
Extensions sourceExtensionsAnd(const Extensions& others);
bool namesSource(const Path& file);

template <class Target>
Setter setInteger(Target& target, int64_t least, int64_t most) {
  return [=, &target](const std::string& text) { target = parseInteger(text, least, most); };
}

/// Its help lists the choices, and then the remark.
template <class Enum>
Option choiceOption(const std::string& names, std::optional<Enum>& target,
                    std::span<const std::string_view> choices, std::string_view remark = "") {
  return {
      .names = names,
      .valueName = "NAME",
      .help = fmt::format("{}{}", fmt::join(choices, ", "), remark),
      .set = [=, &target](const std::string& text) { target = Enum(parseChoice(text, choices)); },
      .choices = {choices.begin(), choices.end()}};
}

inline Setter setFlag(bool& target) {
  return [&target](const std::string&) { target = true; };
}

inline Setter setPath(Path& target) {
  return [&target](const std::string& text) { target = parsePath(text); };
}

inline Setter addPath(std::vector<Path>& target) {
  return [&target](const std::string& text) { target.push_back(parsePath(text)); };
}

inline Setter setOutput(Path& target, const Extensions& extensions) {
  return [=, &target](const std::string& text) { target = parseOutput(text, extensions); };
}

/// `-o`, which may be repeated.
Option outputsOption(std::vector<Path>& targets, const Extensions& extensions, std::string help);

/// `-o`, for the formats that a program can be written in.
Option programOutputs(std::vector<Path>& targets);

}  // namespace sizelab::cli
