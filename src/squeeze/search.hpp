#pragma once

#include <memory>

#include "squeeze/examiner.hpp"
#include "squeeze/squeeze.hpp"

namespace sizelab::squeeze {

struct SearchResult {
  std::shared_ptr<const Version> best;
  int64_t candidates = 0;
};

/// Pursues ideas on every core until time is up or none is left. Each accepted edit makes a new
/// version, whose ideas take the place of the old one's.
SearchResult search(std::shared_ptr<const Version> original, const Examiner& examiner,
                    const Settings& settings, const Listener& listener);

}  // namespace sizelab::squeeze
