#pragma once

#include <array>
#include <string>
#include <string_view>

#include "launch/launch.hpp"

namespace sizelab::release {

inline constexpr std::array<std::string_view, 5> creditNames{"title", "author", "party", "compo",
                                                             "contact"};
/// In that order. Any but the title may be empty.
using Credits = std::array<std::string, creditNames.size()>;

/// What a release says about itself.
struct Description {
  Credits credits;
  const launch::Loaded& loaded;
  std::string programFile;
  std::string buildCommand;  ///< Empty unless the source is included.
  std::string notes;
};

/// With CR LF, as old viewers expect.
std::string infoText(const Description& description);

/// ASCII, in at most ten lines of 45 characters.
std::string fileIdDiz(const Description& description);

}  // namespace sizelab::release
