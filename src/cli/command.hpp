#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace sizelab::cli {

class Console;

/// The command line is at fault: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Stores an option's value, or throws UsageError. See values.hpp.
using Setter = std::function<void(const std::string&)>;

struct Option {
  std::string names;      ///< Such as "-o,--output", or "PROGRAM" for one that goes by position.
  std::string valueName;  ///< Empty for a flag.
  std::string help;
  Setter set;
  bool required = false;
  bool repeatable = false;
  std::string group = "Options";
  std::vector<std::string> choices;  ///< What a shell offers for the value.

  bool isPositional() const { return !names.starts_with('-'); }
};

inline constexpr std::string_view commonOptions = "Common options";

using Options = std::vector<Option>;

struct Usage {
  std::string name;
  std::string summary;
  Options options;
  std::string details;  ///< Ends the help, with examples.

  /// "data logo" is `logo` in the family `data`. Most commands are in none.
  std::pair<std::string, std::string> familyAndName() const {
    const size_t space = name.find(' ');
    if (space == std::string::npos) return {"", name};
    return {name.substr(0, space), name.substr(space + 1)};
  }
};

class Command {
 public:
  virtual ~Command() = default;

  /// Its options store their values in this object.
  virtual Usage usage() = 0;

  /// Fails by throwing, or by reporting an error to the console.
  virtual void run(Console& console) = 0;
};

}  // namespace sizelab::cli
