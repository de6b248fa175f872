#include "squeeze/search.hpp"

#include <tbb/global_control.h>

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

using Rigour = Examiner::Rigour;
using Clock = std::chrono::steady_clock;

/// A version with its ideas, the likeliest first.
struct Agenda {
  std::shared_ptr<const Version> version;
  std::vector<Idea> ideas;
  size_t firstChain = 0;

  Agenda(std::shared_ptr<const Version> ofVersion, const Settings& settings)
      : version(std::move(ofVersion)) {
    addDeadCodeIdeas(*version, ideas);
    addWindowIdeas(*version, 1, ideas);
    addBlockIdeas(*version, ideas);
    addDataIdeas(*version, settings.mayDropRun, ideas);
    constexpr int longestWindow = 6;
    for (int count = 2; count <= longestWindow; ++count) {
      addWindowIdeas(*version, count, ideas);
    }
    addOriginIdeas(*version, ideas);
    if (settings.packedSize) addRespellingIdeas(*version, ideas);
    firstChain = ideas.size();
    addChainIdeas(*version, ideas);
  }
};

/// What the threads share.
class Board {
 public:
  Board(std::shared_ptr<const Version> original, const Examiner& examiner, const Settings& settings,
        const Listener& listener)
      : examiner_(examiner),
        settings_(settings),
        listener_(listener),
        agenda_(std::make_shared<Agenda>(std::move(original), settings)) {}

  struct Assignment {
    std::shared_ptr<const Agenda> agenda;
    const Idea* idea = nullptr;  ///< Null if there is none at present.
  };

  /// First the quick ideas that were never tried, then those that failed for an earlier version,
  /// which an edit since may have helped, and then the same for chains.
  Assignment assign() {
    const std::lock_guard lock(mutex_);
    const std::span<const Idea> ideas = agenda_->ideas;
    const size_t edits = agenda_->version->edits.size();
    for (; round_ < 4; ++round_, next_ = 0) {
      const auto group =
          round_ < 2 ? ideas.first(agenda_->firstChain) : ideas.subspan(agenda_->firstChain);
      while (next_ < group.size()) {
        const Idea& idea = group[next_++];
        const auto [entry, isNew] = triedAfter_.emplace(idea.key, edits);
        if (!isNew && (round_ % 2 == 0 || std::exchange(entry->second, edits) == edits)) continue;
        ++busy_;
        return {agenda_, &idea};
      }
    }
    if (busy_ == 0) isOver = true;
    return {};
  }

  void finish(const Assignment& assignment) {
    const std::lock_guard lock(mutex_);
    --busy_;
    // It was cut short by a better version.
    if (assignment.agenda != agenda_) triedAfter_.erase(assignment.idea->key);
  }

  bool submit(const Edit& edit, Rigour rigour) {
    for (;; rigour = Rigour::Quick) {
      const std::shared_ptr<const Version> parent = best();
      const std::shared_ptr<Version> version = edited(*parent, edit);
      if (!version || !examiner_.approves(*version, *parent, rigour)) return false;
      version->edits.back().foundAt = elapsed();
      auto agenda = std::make_shared<Agenda>(version, settings_);
      const std::lock_guard lock(mutex_);
      // Another thread may have got in first: then the edit must prove itself again on top.
      if (agenda_->version != parent) continue;
      agenda_ = std::move(agenda);
      round_ = next_ = 0;
      editCount = version->edits.size();
      if (listener_.found) listener_.found(version->edits.back(), version->size);
      return true;
    }
  }

  std::shared_ptr<const Version> best() {
    const std::lock_guard lock(mutex_);
    return agenda_->version;
  }

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void report() {
    const std::lock_guard lock(mutex_);
    if (listener_.progress) listener_.progress(elapsed());
  }

  std::atomic<bool> isOver = false;
  std::atomic<size_t> editCount = 0;

 private:
  const Examiner& examiner_;
  const Settings& settings_;
  const Listener& listener_;
  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::shared_ptr<const Agenda> agenda_;
  /// For each idea, how many edits had been made when it was last tried.
  std::unordered_map<std::string, size_t> triedAfter_;
  size_t round_ = 0;
  size_t next_ = 0;
  int busy_ = 0;
};

class Worker final : public Workshop {
 public:
  Worker(Board& board, uint32_t seed) : board_(board) { random.seed(seed); }

  /// Returns how many candidates it ran.
  int64_t work() {
    while (!board_.isOver) {
      const Board::Assignment assignment = board_.assign();
      if (assignment.idea == nullptr) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        continue;
      }
      version_ = assignment.agenda->version;
      assignment.idea->pursue(*this);
      board_.finish(assignment);
    }
    return sieve.testsRun() + offers_;
  }

  bool offer(const Rewrite& rewrite, const Offer& terms) override {
    const Edit edit = rewrite.edit(terms.reason);
    ++offers_;
    const Rigour rigour = terms.isRoutine ? Rigour::Routine : Rigour::Thorough;
    if (board_.isOver || edit.changes.empty()) return false;
    if (board_.submit(edit, rigour)) return true;
    // With ALIGN after it, an edit saves nothing until the origin moves, so each distance is tried.
    constexpr int mostDistance = 8;
    for (int distance = 1; distance <= mostDistance && !terms.keepsOrigin && !board_.isOver;
         ++distance) {
      Rewrite raised = rewrite;
      if (!raised.shiftOrigin(distance)) break;
      const Edit raisedEdit =
          raised.edit(terms.reason + "; the origin rises so that the rest stays in place");
      const std::shared_ptr<Version> version = edited(*version_, raisedEdit);
      if (version && endsAlike(*version)) return board_.submit(raisedEdit, rigour);
    }
    return false;
  }

  bool shouldStop() const override {
    return board_.isOver || board_.editCount != version_->edits.size();
  }

 private:
  bool endsAlike(const Version& version) const {
    return std::ranges::equal(version.program().segments, version_->program().segments, {},
                              &Segment::end, &Segment::end);
  }

  Board& board_;
  std::shared_ptr<const Version> version_;
  int64_t offers_ = 0;
};

}  // namespace

SearchResult search(std::shared_ptr<const Version> original, const Examiner& examiner,
                    const Settings& settings, const Listener& listener) {
  Board board(std::move(original), examiner, settings, listener);
  std::vector<std::future<int64_t>> workers(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  for (uint32_t index = 0; std::future<int64_t> & worker : workers) {
    worker = std::async(std::launch::async, [&board, seed = settings.terms.seed * 1000 + index++] {
      return Worker(board, seed).work();
    });
  }
  const auto hasEnded = [](const std::future<int64_t>& worker) {
    return worker.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready;
  };
  while (std::ranges::none_of(workers, hasEnded)) {
    if (board.elapsed() >= settings.seconds || (listener.wantsToStop && listener.wantsToStop()))
      break;
    board.report();
  }
  board.isOver = true;
  int64_t candidates = 0;
  for (std::future<int64_t>& worker : workers) {
    candidates += worker.get();
  }
  return {board.best(), candidates};
}

}  // namespace sizelab::squeeze
