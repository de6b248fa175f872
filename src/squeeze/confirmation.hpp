#pragma once

#include "squeeze/examiner.hpp"

namespace sizelab::squeeze {

/// The version without each edit that spoils the full run, which joins `withdrawn`.
VersionPtr confirm(VersionPtr version, const Examiner& examiner, show::Terms terms,
                   std::vector<Edit>& withdrawn);

}  // namespace sizelab::squeeze
