#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "support/diagnostic.hpp"

namespace sizelab::report {

using Json = nlohmann::ordered_json;

template <class Value>
Json orNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json toJson(const Diagnostics& diagnostics);

/// Valid UTF-8 whatever encoding the source's text is in. Ends in a newline.
std::string serialise(const Json& json);

}  // namespace sizelab::report
