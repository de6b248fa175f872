#pragma once

#include <memory>

#include "squeeze/examiner.hpp"
#include "squeeze/squeeze.hpp"

namespace sizelab::squeeze {

struct SearchResult {
  VersionPtr best;
  /// Those that were admitted and then failed an audit.
  std::vector<Edit> withdrawn;
  Effort effort;
};

/// Pursues ideas on every core until time is up or none is left. Admitted edits pile up. Now and
/// then the pile is audited and studied, and its ideas take the place of the old ones.
SearchResult search(Examiner& examiner, const Settings& settings, const Listener& listener);

}  // namespace sizelab::squeeze
