#pragma once

#include <vector>

#include "show/judge.hpp"

namespace sizelab::show {

struct Terms {
  double seconds = 600;
  /// For all start-ups but the first, if less will do.
  std::optional<double> secondsElsewhere;
  Allowances allowances;
  uint32_t seed = 1;
};

/// A program's show under every start-up that it survives: what another must match to be the same.
class Reference {
 public:
  /// Both of these use every core.
  Reference(const Performer& original, const Terms& terms);
  Verdict compare(const Performer& other) const;

  /// On one core, and for at most so many frames under the plain start-up and under each other.
  Verdict compareBriefly(const Performer& other, Frames most, Frames mostElsewhere) const;

  /// Whether another program also differs by then, under that start-up.
  bool shows(const Difference& difference, const Performer& other) const;

  /// The program's own model, with nothing unusual.
  const Record& plain() const { return *trials_.front().record; }
  /// The same, unless the program shows far more from a longer loader.
  const Record& liveliest() const { return *trials_[liveliest_].record; }
  int startUpCount() const { return static_cast<int>(trials_.size()); }

 private:
  struct Trial {
    StartUp startUp;
    std::shared_ptr<const Record> record;
  };

  void addKeyTrials(const Performer& original);
  Verdict judgeTrial(const Trial& trial, const Performer& other, Frames most) const;

  Terms terms_;
  std::vector<Trial> trials_;
  Frames lengthElsewhere_;
  size_t liveliest_ = 0;
};

}  // namespace sizelab::show
