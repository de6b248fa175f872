#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/audit.hpp"
#include "analysis/trace.hpp"

namespace sizelab::release {

/// What a party asks of an entry for one platform. docs/rules.md describes each field.
struct Rules {
  std::string name;
  std::string origin;
  std::vector<int> sizes;  ///< Rising.
  int freeHeaderUpTo = 0;
  std::optional<int> seconds;
  std::vector<Model> machines;
  std::vector<analysis::Finding::Kind> forbidden;
  std::vector<analysis::AddressRange> keptFree;
  bool startsAtFirstByte = false;
  std::vector<size_t> needs;  ///< In `creditNames`.
  std::vector<std::string> reminders;
};

struct ShippedRules {
  std::string_view name;
  std::string_view text;
};

std::span<const ShippedRules> shippedRules();
std::vector<std::string> shippedRuleNames();

/// A shipped name, or else a TOML file. Throws InputError.
Rules readRules(const std::string& nameOrFile, Platform platform);
Rules parseRules(std::string_view text, const std::string& fileName, Platform platform);

}  // namespace sizelab::release
