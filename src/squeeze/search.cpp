#include "squeeze/search.hpp"

#include <tbb/global_control.h>

#include <chrono>
#include <future>
#include <thread>

#include "squeeze/board.hpp"
#include "squeeze/origin.hpp"

namespace sizelab::squeeze {
namespace {

class Worker final : public Workshop {
 public:
  Worker(Board& board, uint32_t seed) : board_(board) { random.seed(seed); }

  Effort work() {
    while (!board_.isOver) {
      assignment_ = board_.assign();
      if (assignment_.idea == nullptr) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        continue;
      }
      spent_ = {};
      wasOvertaken_ = false;
      assignment_.idea->pursue(*this);
      board_.finish(assignment_, !wasOvertaken_);
    }
    return {sieve.testsRun() + offers_, triedOnSamples};
  }

  bool offer(const Rewrite& rewrite, const Offer& terms) override {
    ++offers_;
    const Study& study = assignment_.agenda->study();
    const VersionPtr best = board_.best();
    std::optional<Edit> edit = rewrite.edit(terms.reason);
    if (edit->changes.empty() && terms.originShift == 0) return false;
    if (terms.originShift != 0) edit = withShiftedOrigin(*edit, study.draft(), terms.originShift);
    if (board_.isOver || !edit) return false;
    wasOvertaken_ = !best->draft.with(*edit);
    if (wasOvertaken_) return false;
    const Frames before = spent_;
    if (board_.submit(*edit, spent_)) return true;
    // Bytes at the wrong address show soon after the code that uses them has run.
    const bool failedEarly = spent_ - before < study.lastDiscovery + Frames{50};
    return !terms.keepsOrigin && failedEarly && offerWithRaisedOrigin(*edit, best);
  }

  bool shouldStop() const override {
    constexpr Frames share{2500};
    return board_.isOver || wasOvertaken_ || spent_ > share ||
           !board_.isCurrent(*assignment_.agenda);
  }

 private:
  /// With ALIGN after it, an edit saves nothing until the origin moves, so each distance is tried.
  bool offerWithRaisedOrigin(const Edit& edit, const VersionPtr& best) {
    constexpr int mostDistance = 8;
    for (int distance = 1; distance <= mostDistance && !board_.isOver; ++distance) {
      std::optional<Edit> raised = withShiftedOrigin(edit, best->draft, distance);
      if (!raised) break;
      raised->reason += "; the origin rises so that the rest stays in place";
      const VersionPtr version = edited(best, *raised);
      if (version && std::ranges::equal(version->program().segments, best->program().segments, {},
                                        &Segment::end, &Segment::end))
        return board_.submit(*raised, spent_);
    }
    return false;
  }

  Board& board_;
  Board::Assignment assignment_;
  Frames spent_;
  /// Since the study, another edit has changed the lines that the idea is about.
  bool wasOvertaken_ = false;
  int64_t offers_ = 0;
};

}  // namespace

SearchResult search(Examiner& examiner, const Settings& settings, const Listener& listener) {
  Board board(examiner, settings, listener);
  std::vector<std::future<Effort>> workers(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  for (uint32_t index = 0; std::future<Effort> & worker : workers) {
    worker = std::async(std::launch::async, [&board, seed = settings.terms.seed * 1000 + index++] {
      return Worker(board, seed).work();
    });
  }
  const auto hasEnded = [](const std::future<Effort>& worker) {
    return worker.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready;
  };
  while (std::ranges::none_of(workers, hasEnded)) {
    if (board.elapsed() >= settings.seconds || (listener.wantsToStop && listener.wantsToStop()))
      break;
    board.report();
  }
  board.isOver = true;
  Effort total;
  for (std::future<Effort>& worker : workers) {
    const Effort effort = worker.get();
    total = {total.onMachine + effort.onMachine, total.onSamples + effort.onSamples};
  }
  return {board.best(), board.withdrawn(), total};
}

}  // namespace sizelab::squeeze
