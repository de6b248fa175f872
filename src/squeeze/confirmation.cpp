#include "squeeze/confirmation.hpp"

#include <tbb/parallel_invoke.h>

#include "show/sequel.hpp"
#include "squeeze/weeding.hpp"

namespace sizelab::squeeze {
namespace {

constexpr int64_t sequelInShows = 5;

class Confirmer {
 public:
  Confirmer(const Examiner& examiner, const show::Terms& terms)
      : examiner_(examiner), reference_(original().version->performer, terms) {}

  std::optional<Objection> objectionTo(const VersionPtr& version) {
    // Only an audit sees what the last edits rely on.
    std::optional<Objection> ofAudit;
    std::shared_ptr<const Study> studied;
    std::optional<show::Difference> difference;
    std::optional<Frames> parting;
    tbb::parallel_invoke([&] { difference = reference_.compare(version->performer).difference; },
                         [&] { parting = partingOf(*version); },
                         [&] { ofAudit = examiner_.audit(version, studied); });
    if (ofAudit) return ofAudit;
    if (difference) {
      return Objection{[this, difference](const Version& other) {
        return reference_.shows(*difference, other.performer);
      }};
    }
    if (!parting) return std::nullopt;
    return Objection{[this, parting](const Version& other) {
      return sequel_->partingOf(other.performer, *parting + Frames{1}).has_value();
    }};
  }

 private:
  const Study& original() const { return *examiner_.original(); }

  std::optional<Frames> partingOf(const Version& version) {
    if (!original().hasSlowCounter()) return std::nullopt;
    const show::Record& plain = reference_.plain();
    if (!sequel_)
      sequel_.emplace(original().version->performer, plain,
                      Frames{plain.length.count * sequelInShows});
    return sequel_->partingOf(version.performer, sequel_->length());
  }

  const Examiner& examiner_;
  show::Reference reference_;
  std::optional<show::Sequel> sequel_;
};

}  // namespace

VersionPtr confirm(VersionPtr version, const Examiner& examiner, show::Terms terms,
                   std::vector<Edit>& withdrawn) {
  const VersionPtr& original = examiner.original()->version;
  terms.allowances = examiner.allowances();
  Confirmer confirmer(examiner, terms);
  std::optional<Objection> objection;
  while (version != original) {
    // What caught the last edit is quicker to try, and often catches the next.
    if (!objection || !objection->holdsFor(*version)) objection = confirmer.objectionTo(version);
    if (!objection) break;
    const Weeded weeded = weed(original, *version, *objection, examiner);
    version = weeded.version;
    withdrawn.push_back(weeded.culprit);
  }
  return version;
}

}  // namespace sizelab::squeeze
