#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "show/reference.hpp"
#include "squeeze/squeeze.hpp"
#include "squeeze/study.hpp"

namespace sizelab::squeeze {

/// A test that some version has failed.
struct Objection {
  /// Whether another version fails it too.
  std::function<bool(const Version&)> holdsFor;
  Frames cost;  ///< About how long a run that takes.
  /// It is a plain run of that length.
  bool isPlain = false;
};

/// Decides during the search which edits may stand. Each faces short runs by itself, and a longer
/// audit together with others.
class Examiner {
 public:
  /// Studies the original, and throws InputError if it crashes.
  Examiner(const std::shared_ptr<Version>& original, const Settings& settings);

  const std::shared_ptr<const Study>& original() const { return original_; }

  /// Of a version's last edit. Fills in the footprint and what the edit assumes.
  /// Adds the frames that it ran to `spent`.
  bool admits(Version& version, Frames& spent) const;

  /// Sets `studied` if there is nothing to object to.
  std::optional<Objection> audit(const VersionPtr& version,
                                 std::shared_ptr<const Study>& studied) const;

  /// From now on, edits to the same line must meet the objection before they are admitted, and
  /// all edits if it is only that their run was too short.
  void remember(const Edit& edit, const Objection& objection);

  /// The allowances that leave no difference that anybody would notice.
  const show::Allowances& allowances() const { return allowances_; }

 private:
  bool agrees(const show::Verdict& verdict, Frames& spent) const;
  bool meetsOldObjections(const Version& version, Frames& spent) const;
  bool staysWithin(const Version& version, const std::optional<Footprint>& footprint) const;

  show::Allowances allowances_;
  std::unique_ptr<show::Reference> reference_;
  std::shared_ptr<const Study> original_;
  Staging staging_;
  Licence licence_;
  Frames shortTrace_;
  Frames longTrace_;
  Frames glance_;
  mutable std::mutex mutex_;
  std::multimap<int, Objection> objections_;  ///< By line.
  Frames admission_;
};

}  // namespace sizelab::squeeze
