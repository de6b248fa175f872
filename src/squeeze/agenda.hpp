#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "squeeze/squeeze.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {

/// A study's ideas in groups, the most rewarding first.
class Agenda {
 public:
  Agenda(std::shared_ptr<const Study> study, const Settings& settings);

  /// For each idea, the size of the program when it was last tried.
  using History = std::unordered_map<std::string, double>;

  const Study& study() const { return *study_; }

  /// Null when there is none left. An idea that failed for an earlier study, which an edit since
  /// may have helped, comes again only after the new ones of its kind and the next.
  const Idea* next(History& history);
  /// Whether all that is left is slow enough for a new study to be worth making first.
  bool isPastQuickIdeas() const { return round_ > 0; }

 private:
  std::shared_ptr<const Study> study_;
  std::vector<std::vector<Idea>> groups_;
  size_t round_ = 0;
  size_t next_ = 0;
};

}  // namespace sizelab::squeeze
