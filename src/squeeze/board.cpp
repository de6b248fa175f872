#include "squeeze/board.hpp"

#include "squeeze/weeding.hpp"

namespace sizelab::squeeze {

Board::Board(Examiner& examiner, const Settings& settings, const Listener& listener)
    : examiner_(examiner),
      settings_(settings),
      listener_(listener),
      agenda_(std::make_shared<Agenda>(examiner.original(), settings)),
      current_(agenda_.get()),
      best_(examiner.original()->version),
      nextAudit_(settings.seconds / 4) {}

Board::Assignment Board::assign() {
  std::unique_lock lock(mutex_);
  const double now = elapsed();
  const bool isDue =
      isOutOfIdeas_ || now > nextAudit_ + (agenda_->isPastQuickIdeas() ? 0 : settings_.seconds / 6);
  // What is left at the very end is the confirmation's to check.
  const bool isWorthIt = now + 2 * auditSeconds_ < settings_.seconds;
  const bool isUnaudited = best_ != agenda_->study().version;
  if (isUnaudited && !isAuditing_ && isDue && (isWorthIt || isOutOfIdeas_)) {
    isAuditing_ = true;
    lock.unlock();
    audit();
    lock.lock();
    isAuditing_ = isOutOfIdeas_ = false;
    auditSeconds_ = elapsed() - now;
    nextAudit_ = elapsed() + 2 * auditSeconds_;
    return {};
  }
  const Idea* idea = agenda_->next(history_);
  isOutOfIdeas_ = idea == nullptr;
  if (idea != nullptr) ++busy_;
  if (busy_ == 0 && !isUnaudited && !isAuditing_) isOver = true;
  return {agenda_, idea};
}

void Board::finish(const Assignment& assignment, bool isSettled) {
  const std::lock_guard lock(mutex_);
  --busy_;
  if (!isSettled || assignment.agenda != agenda_) history_.erase(assignment.idea->key);
}

void Board::audit() {
  while (!isOver) {
    const VersionPtr version = best();
    if (version == agenda_->study().version) return;
    std::shared_ptr<const Study> studied;
    if (const std::optional<Objection> objection = examiner_.audit(version, studied)) {
      withdraw(*version, *objection);
      continue;
    }
    auto agenda = std::make_shared<Agenda>(studied, settings_);
    const std::lock_guard lock(mutex_);
    current_ = agenda.get();
    agenda_ = std::move(agenda);
    return;
  }
}

void Board::withdraw(const Version& audited, const Objection& objection) {
  auto [version, culprit] = weed(agenda_->study().version, audited, objection, examiner_);
  examiner_.remember(culprit, objection);
  // Other threads have gone on adding edits.
  for (size_t taken = audited.edits.size();;) {
    const VersionPtr latest = best();
    version = readmit(version, std::span(latest->edits).subspan(taken), examiner_);
    taken = latest->edits.size();
    const std::lock_guard lock(mutex_);
    if (best_ != latest) continue;
    best_ = version;
    withdrawn_.push_back(culprit);
    if (listener_.withdrawn) listener_.withdrawn(culprit, version->size);
    return;
  }
}

bool Board::submit(const Edit& edit, Frames& spent) {
  while (true) {
    const VersionPtr parent = best();
    const std::shared_ptr<Version> version = edited(parent, edit);
    if (!version || !examiner_.admits(*version, spent)) return false;
    version->edits.back().foundAt = elapsed();
    const std::lock_guard lock(mutex_);
    // Another thread may have got in first: then the edit must prove itself again on top.
    if (best_ != parent) continue;
    best_ = version;
    if (listener_.found) listener_.found(version->edits.back(), version->size);
    return true;
  }
}

VersionPtr Board::best() const {
  const std::lock_guard lock(mutex_);
  return best_;
}

double Board::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Board::report() const {
  const std::lock_guard lock(mutex_);
  if (listener_.progress) listener_.progress(elapsed());
}

}  // namespace sizelab::squeeze
