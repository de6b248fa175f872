#pragma once

#include <memory>
#include <string>
#include <vector>

#include "recording/recording.hpp"

namespace sizelab::recording {

struct Variant {
  std::unique_ptr<Machine> machine;
  std::vector<std::string> caption;
};

/// Like `record`, for machines of one model side by side, each over its caption. The targets are
/// pictures or video, and the sound is the first machine's. With no `columns` the grid is about
/// square.
void recordVariants(const std::vector<Variant>& variants, int columns, const Plan& plan,
                    const std::vector<Path>& targets, OutputSet& outputs, const Progress& progress);

}  // namespace sizelab::recording
