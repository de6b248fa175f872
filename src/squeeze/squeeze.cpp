#include "squeeze/squeeze.hpp"

#include <chrono>

#include "pack/estimate.hpp"
#include "pack/pack.hpp"
#include "squeeze/confirmation.hpp"
#include "squeeze/search.hpp"

namespace sizelab::squeeze {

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
  Examiner examiner(first, settings);

  // Studying a long show must not use up all of a short search's time.
  Settings remaining = settings;
  remaining.seconds = std::max(settings.seconds - elapsed(), settings.seconds / 2);
  const SearchResult found = search(examiner, remaining, listener);

  Outcome outcome{.before = program.size(),
                  .withdrawn = found.withdrawn,
                  .effort = found.effort,
                  .searchSeconds = elapsed()};
  VersionPtr best = found.best;
  if (!best->edits.empty()) {
    if (listener.confirming) listener.confirming();
    best = confirm(best, examiner, settings.terms, outcome.withdrawn);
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
