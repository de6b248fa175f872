#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "program/source_map.hpp"

namespace sizelab::assembler {

/// What the `; sizelab:` comments have said so far.
struct Settings {
  std::optional<Model> model;
  std::optional<Dialect> dialect;
  std::optional<int> limit;
  bool stereo = false;
  std::vector<Part> parts;
  int part = -1;
  bool keeps = false;

  /// Takes what follows `sizelab:`. Throws a Mistake if it is not a setting.
  void apply(std::string_view text);
};

}  // namespace sizelab::assembler
