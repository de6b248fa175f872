#pragma once

#include "squeeze/examiner.hpp"

namespace sizelab::squeeze {

/// Those of the edits that still apply to the version, and that the examiner admits again.
VersionPtr readmit(VersionPtr version, std::span<const Edit> edits, const Examiner& examiner);

struct Weeded {
  VersionPtr version;
  Edit culprit;
};

/// Finds by bisection the first edit since `sound` that the objection holds for, and does without.
Weeded weed(const VersionPtr& sound, const Version& faulty, const Objection& objection,
            const Examiner& examiner);

}  // namespace sizelab::squeeze
