#pragma once

#include <memory>
#include <optional>

#include "show/performance.hpp"
#include "squeeze/draft.hpp"
#include "squeeze/footprint.hpp"

namespace sizelab::squeeze {

/// The program after some edits.
struct Version {
  Draft draft;
  show::Performer performer;
  /// The size that is to shrink, and how to tell it.
  double size = 0;
  std::function<double(const Program&)> measure = &Program::size;
  std::vector<Edit> edits;
  /// Of the start of its run, or of an ancestor's until it has been examined.
  Footprint footprint;
  /// Without the last edit.
  std::shared_ptr<const Version> parent;

  const Program& program() const { return performer.loaded.program; }
  /// In the user's file.
  int lineOf(const Placement& placement) const;
};

using VersionPtr = std::shared_ptr<const Version>;

/// The version with one more edit. Null if that does not apply, assemble or save.
std::shared_ptr<Version> edited(const VersionPtr& version, const Edit& edit);

}  // namespace sizelab::squeeze
