#include "release/rules.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "embedded/cafeRules.hpp"
#include "embedded/dihaltRules.hpp"
#include "embedded/foreverRules.hpp"
#include "embedded/lostPartyRules.hpp"
#include "embedded/lovebyteRules.hpp"
#include "embedded/outlineRules.hpp"
#include "embedded/sillyVentureRules.hpp"
#include "release/texts.hpp"
#include "support/encoding.hpp"
#include "support/size_limit.hpp"
#include "support/text.hpp"

namespace sizelab::release {
namespace {

[[noreturn]] void refuse(const toml::source_region& place, std::string_view message) {
  throw InputError({{.message = std::string(message),
                     .location = {place.path ? *place.path : "", static_cast<int>(place.begin.line),
                                  static_cast<int>(place.begin.column)},
                     .help = "`sizelab rules --help` lists what a rules file can say"}});
}

template <class Value>
Value valueIn(const toml::node& node, std::string_view description) {
  const std::optional<Value> value = node.value_exact<Value>();
  if (!value) refuse(node.source(), fmt::format("this must be {}", description));
  return *value;
}

std::string textIn(const toml::node& node) { return valueIn<std::string>(node, "text in quotes"); }

int numberIn(const toml::node& node) {
  constexpr std::string_view description = "a whole number from 0 to 65535";
  const auto value = valueIn<int64_t>(node, description);
  if (value >= 0 && value < addressSpaceSize) return static_cast<int>(value);
  refuse(node.source(), fmt::format("this must be {}", description));
}

const toml::array& listIn(const toml::node& node) {
  if (!node.is_array()) refuse(node.source(), "this must be a list in [brackets]");
  return *node.as_array();
}

analysis::AddressRange rangeIn(const toml::node& node) {
  const toml::array& ends = listIn(node);
  if (ends.size() != 2 || numberIn(ends[0]) > numberIn(ends[1])) {
    refuse(node.source(), "this must be a first and a last address, such as [0x0700, 0x1FFF]");
  }
  return {static_cast<uint16_t>(numberIn(ends[0])), static_cast<uint16_t>(numberIn(ends[1]))};
}

template <class Choice>
auto choiceAmong(std::span<const std::string_view> names) {
  return [names](const toml::node& node) {
    const auto found = std::ranges::find(names, lowerCase(textIn(node)));
    if (found != names.end()) return static_cast<Choice>(found - names.begin());
    refuse(node.source(), fmt::format("this must be one of {}", fmt::join(names, ", ")));
  };
}

void addEach(auto& target, const toml::node& list, auto read) {
  for (const toml::node& node : listIn(list)) {
    target.push_back(read(node));
  }
}

void applyRule(Rules& rules, const toml::key& key, const toml::node& value) {
  if (key == "name") {
    rules.name = printable(textIn(value));
  } else if (key == "origin") {
    rules.origin = printable(textIn(value));
  } else if (key == "sizes") {
    rules.sizes.clear();
    addEach(rules.sizes, value, numberIn);
  } else if (key == "free_header_up_to") {
    rules.freeHeaderUpTo = numberIn(value);
  } else if (key == "seconds") {
    rules.seconds = numberIn(value);
  } else if (key == "machines") {
    rules.machines.clear();
    addEach(rules.machines, value, choiceAmong<Model>(modelNames));
  } else if (key == "forbid") {
    addEach(rules.forbidden, value, choiceAmong<analysis::Finding::Kind>(analysis::findingNames));
  } else if (key == "keep_free") {
    addEach(rules.keptFree, value, rangeIn);
  } else if (key == "starts_at_first_byte") {
    rules.startsAtFirstByte = valueIn<bool>(value, "true or false");
  } else if (key == "needs") {
    addEach(rules.needs, value, choiceAmong<size_t>(creditNames));
  } else if (key == "reminders") {
    addEach(rules.reminders, value, [](const toml::node& node) { return printable(textIn(node)); });
  } else {
    refuse(key.source(), fmt::format("there is no rule `{}`", printable(key.str())));
  }
}

Rules rulesIn(const toml::table& table, const std::string& name, Platform platform) {
  constexpr std::array<std::string_view, 2> sections{"spectrum", "atari"};
  Rules common{.name = name};
  for (const auto& [key, value] : table) {
    if (std::ranges::count(sections, key.str()) == 0) applyRule(common, key, value);
  }
  // The other platform's section is read too, so that a slip in it is noticed.
  std::array both{common, common};
  for (size_t index = 0; index < sections.size(); ++index) {
    const toml::node* section = table.get(sections[index]);
    if (section == nullptr) continue;
    if (!section->is_table()) refuse(section->source(), "this must be a [section]");
    for (const auto& [key, value] : *section->as_table()) {
      applyRule(both[index], key, value);
    }
  }
  Rules& rules = both[static_cast<size_t>(platform)];
  std::ranges::sort(rules.sizes);
  return rules;
}

/// TOML allows neither CR alone as a line's end nor any bytes but UTF-8, even in a comment.
std::string asToml(std::string_view text) {
  std::string lines = asUtf8(text);
  if (lines.find('\n') == std::string::npos) std::ranges::replace(lines, '\r', '\n');
  return lines;
}

std::string rulesText(const std::string& nameOrFile) {
  const auto shipped =
      std::ranges::find(shippedRules(), lowerCase(nameOrFile), &ShippedRules::name);
  if (shipped != shippedRules().end()) return std::string(shipped->text);
  if (std::error_code ignored; !std::filesystem::exists(nameOrFile, ignored)) {
    throw InputError(
        fmt::format("there are no rules `{}`", nameOrFile), {},
        fmt::format("give a TOML file, or one of {}", fmt::join(shippedRuleNames(), ", ")));
  }
  return std::string(asText(readFile(nameOrFile)));
}

}  // namespace

std::span<const ShippedRules> shippedRules() {
  static const auto all = std::to_array<ShippedRules>({
      {"cafe", embedded::cafeRules()},
      {"dihalt", embedded::dihaltRules()},
      {"forever", embedded::foreverRules()},
      {"lost-party", embedded::lostPartyRules()},
      {"lovebyte", embedded::lovebyteRules()},
      {"outline", embedded::outlineRules()},
      {"silly-venture", embedded::sillyVentureRules()},
  });
  return all;
}

std::vector<std::string> shippedRuleNames() {
  std::vector<std::string> names;
  for (const ShippedRules& rules : shippedRules()) {
    names.emplace_back(rules.name);
  }
  return names;
}

Rules readRules(const std::string& nameOrFile, Platform platform) {
  return parseRules(rulesText(nameOrFile), nameOrFile, platform);
}

Rules parseRules(std::string_view text, const std::string& fileName, Platform platform) {
  limitSize("a rules file", text.size(), kilobytes(16), fileName);
  try {
    return rulesIn(toml::parse(asToml(text), std::string_view(fileName)), Path(fileName).stem(),
                   platform);
  } catch (const toml::parse_error& error) {
    refuse(error.source(), error.description());
  }
}

}  // namespace sizelab::release
