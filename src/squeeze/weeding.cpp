#include "squeeze/weeding.hpp"

namespace sizelab::squeeze {

VersionPtr readmit(VersionPtr version, std::span<const Edit> edits, const Examiner& examiner) {
  Frames spent;
  // Mostly they all still hold, which one examination shows.
  std::shared_ptr<Version> whole;
  for (const Edit& edit : edits) {
    if (std::shared_ptr<Version> next = edited(whole ? whole : version, edit))
      whole = std::move(next);
  }
  if (!whole) return version;
  if (const Edit last = whole->edits.back(); examiner.admits(*whole, spent)) {
    whole->edits.back() = last;
    return whole;
  }
  for (const Edit& edit : edits) {
    const std::shared_ptr<Version> next = edited(version, edit);
    if (next && examiner.admits(*next, spent)) version = next;
  }
  return version;
}

Weeded weed(const VersionPtr& sound, const Version& faulty, const Objection& objection,
            const Examiner& examiner) {
  const std::span<const Edit> edits = std::span(faulty.edits).subspan(sound->edits.size());
  std::vector<const Version*> stages{&faulty};
  while (stages.back()->edits.size() > sound->edits.size()) {
    stages.push_back(stages.back()->parent.get());
  }
  // Counting back from the faulty version, which is the first stage.
  size_t bad = 0;
  size_t good = edits.size();
  while (good - bad > 1) {
    const size_t middle = (good + bad) / 2;
    (objection.holdsFor(*stages[middle]) ? bad : good) = middle;
  }
  // A later edit may have leant on the culprit, so each faces the examiner again.
  return {readmit(stages[bad]->parent, edits.last(bad), examiner), stages[bad]->edits.back()};
}

}  // namespace sizelab::squeeze
