#include "squeeze/squeeze.hpp"

#include <chrono>

#include "pack/estimate.hpp"
#include "pack/pack.hpp"
#include "squeeze/search.hpp"

namespace sizelab::squeeze {
namespace {

/// Those of the edits that still apply and save something, in order.
std::shared_ptr<const Version> replay(std::shared_ptr<const Version> version,
                                      std::span<const Edit> edits) {
  for (const Edit& edit : edits) {
    const std::shared_ptr<const Version> next = edited(*version, edit);
    if (next) version = next;
  }
  return version;
}

/// Drops the first edit that spoils the full run, found by bisection, until none does.
std::shared_ptr<const Version> confirm(const std::shared_ptr<const Version>& original,
                                       std::vector<Edit> edits, const Examiner& examiner,
                                       show::Terms terms, std::vector<Edit>& withdrawn) {
  terms.allowances = examiner.allowances();
  const show::Reference reference(original->performer, terms);
  std::optional<show::Difference> difference;
  while (!edits.empty()) {
    // What caught the last edit is quick to try, and often catches the next.
    const show::Performer whole = replay(original, edits)->performer;
    if (!difference || !reference.shows(*difference, whole))
      difference = reference.compare(whole).difference;
    if (!difference) break;
    size_t good = 0;
    size_t bad = edits.size();
    while (bad - good > 1) {
      const size_t middle = (good + bad) / 2;
      const show::Performer shorter = replay(original, std::span(edits).first(middle))->performer;
      (reference.shows(*difference, shorter) ? bad : good) = middle;
    }
    withdrawn.push_back(edits[good]);
    // A later edit may have leant on the withdrawn one, so each faces the examiner again.
    std::shared_ptr<const Version> version = replay(original, std::span(edits).first(good));
    for (const Edit& edit : std::span(edits).subspan(bad)) {
      const std::shared_ptr<Version> next = edited(*version, edit);
      if (next && examiner.approves(*next, *original, Examiner::Rigour::Quick)) {
        next->edits.back().assumptions = edit.assumptions;
        version = next;
      }
    }
    edits = version->edits;
  }
  return replay(original, edits);
}

}  // namespace

Outcome squeeze(const show::Performer& original, const Settings& settings,
                const Listener& listener) {
  const Program& program = original.loaded.program;
  if (program.source.files.empty()) {
    throw InputError("squeeze rewrites a source, and this is a built program",
                     original.loaded.path.string());
  }
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const auto first =
      std::make_shared<Version>(Version{Draft(program.source.files.front().text), original});
  if (settings.packedSize) first->measure = settings.packedSize;
  first->size = first->measure(program);
  const Examiner examiner(*first, settings);

  // Studying a long show must not use up all of a short search's time.
  Settings remaining = settings;
  remaining.seconds = std::max(settings.seconds - elapsed(), settings.seconds / 2);
  const SearchResult found = search(first, examiner, remaining, listener);

  Outcome outcome{
      .before = program.size(), .candidates = found.candidates, .searchSeconds = elapsed()};
  std::shared_ptr<const Version> best = found.best;
  if (!best->edits.empty()) {
    if (listener.confirming) listener.confirming();
    best = confirm(first, best->edits, examiner, settings.terms, outcome.withdrawn);
  }
  outcome.source = best->draft.text();
  outcome.after = best->program().size();
  outcome.program = best->program();
  outcome.edits = best->edits;
  return outcome;
}

Outcome squeezePacked(const show::Performer& original, const Settings& settings,
                      const Listener& listener) {
  const pack::Outcome before = pack::pack(original.loaded, original.options);
  if (!before.best) {
    throw InputError("this program cannot be packed", original.loaded.path.string(),
                     "`sizelab pack` tells why");
  }
  const pack::Estimator estimator(*before.best->packed);
  Settings packed = settings;
  packed.packedSize = [&](const Program& program) { return estimator.sizeOf(program); };
  Outcome outcome = squeeze(original, packed, listener);
  outcome.before = outcome.after = before.after();
  if (outcome.edits.empty()) return outcome;

  // The search went by estimates; only the real packer's figure counts.
  const int after =
      pack::pack(launch::load(outcome.program, original.options), original.options).after();
  if (after < outcome.before) {
    outcome.after = after;
  } else {
    outcome.program = original.loaded.program;
    outcome.source = outcome.program.source.files.front().text;
    outcome.edits.clear();
  }
  return outcome;
}

}  // namespace sizelab::squeeze
