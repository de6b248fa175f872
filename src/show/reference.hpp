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

  /// On one core, and for at most so many frames under each start-up.
  Verdict compareBriefly(const Performer& other, Frames most) const;

  /// Whether another program also differs by then, under that start-up.
  bool shows(const Difference& difference, const Performer& other) const;

  /// The program's own model, with nothing unusual.
  const Record& plain() const { return *trials_.front().record; }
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
};

}  // namespace sizelab::show
