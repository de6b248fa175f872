#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "squeeze/agenda.hpp"
#include "squeeze/examiner.hpp"

namespace sizelab::squeeze {

/// What the threads of a search share: the work to do, and the best version so far.
class Board {
 public:
  Board(Examiner& examiner, const Settings& settings, const Listener& listener);

  struct Assignment {
    std::shared_ptr<const Agenda> agenda;
    const Idea* idea = nullptr;
  };

  /// Makes an audit first if one is due. The idea is null if there is none at present.
  Assignment assign();
  /// `isSettled` is false if the idea deserves another try on the next study.
  void finish(const Assignment& assignment, bool isSettled);

  /// Tries the edit on top of the best version. Adds the frames that it ran to `spent`.
  bool submit(const Edit& edit, Frames& spent);

  VersionPtr best() const;
  const std::vector<Edit>& withdrawn() const { return withdrawn_; }
  bool isCurrent(const Agenda& agenda) const { return &agenda == current_; }
  double elapsed() const;
  void report() const;

  std::atomic<bool> isOver = false;

 private:
  void audit();
  void withdraw(const Version& audited, const Objection& objection);

  Examiner& examiner_;
  const Settings& settings_;
  const Listener& listener_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable std::mutex mutex_;
  std::shared_ptr<Agenda> agenda_;
  std::atomic<const Agenda*> current_;
  Agenda::History history_;
  VersionPtr best_;
  std::vector<Edit> withdrawn_;
  int busy_ = 0;
  bool isAuditing_ = false;
  bool isOutOfIdeas_ = false;
  double nextAudit_ = 0;
  double auditSeconds_ = 0;
};

}  // namespace sizelab::squeeze
