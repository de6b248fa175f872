#pragma once

#include <memory>

#include "show/reference.hpp"
#include "squeeze/squeeze.hpp"
#include "squeeze/version.hpp"

namespace sizelab::squeeze {

/// Decides during the search whether an edited version may stand, by runs that are short enough
/// to be made often. The cheapest test comes first.
class Examiner {
 public:
  /// Studies the original, and throws InputError if it crashes.
  Examiner(Version& original, const Settings& settings);

  /// An edit that has passed thoroughly on another parent needs only a quick look.
  enum class Rigour { Thorough, Routine, Quick };

  /// Studies the version on the way. `parent` is the version that it was edited from.
  bool approves(Version& version, const Version& parent, Rigour rigour) const;

  /// The allowances that leave no difference that anybody would notice.
  const show::Allowances& allowances() const { return allowances_; }

 private:
  show::Allowances allowances_;
  std::unique_ptr<show::Reference> reference_;
  Frames studyLength_;
  Licence licence_;
};

}  // namespace sizelab::squeeze
