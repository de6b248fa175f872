#include "cli/vary_option.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/values.hpp"

namespace sizelab::cli {

Option VaryOption::option() {
  return {.names = "--vary",
          .valueName = "NAME=A,B,C",
          .help = "Show each value of a symbol, side by side",
          .set = [this](const std::string& text) { add(text); },
          .repeatable = true};
}

void VaryOption::add(const std::string& text) {
  constexpr size_t mostVariants = 144;
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw UsageError(fmt::format("`{}` is not a name with values, such as SPEED=1,2,4", text));
  }
  const std::string name = text.substr(0, equals);
  const std::vector<std::string> values = commaSeparated(text.substr(equals + 1));
  if (std::ranges::count(values, "") > 0) throw UsageError("one of the values is empty");
  if (std::ranges::count(combinations_.front(), name, &Definitions::value_type::first) > 0) {
    throw UsageError(fmt::format("`{}` is varied twice", name));
  }
  if (combinations_.size() * values.size() > mostVariants) {
    throw UsageError(fmt::format("there may be {} combinations at most", mostVariants));
  }
  columns_ = combinations_.size() > 1 && values.size() > 1 ? static_cast<int>(values.size()) : 0;
  for (const Definitions& earlier : std::exchange(combinations_, {})) {
    for (const std::string& value : values) {
      combinations_.emplace_back(earlier).emplace_back(name, value);
    }
  }
}

}  // namespace sizelab::cli
