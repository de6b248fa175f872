#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "squeeze/study.hpp"

namespace sizelab::squeeze {

/// A few neighbouring items, and a bench on which to try others in their place against the states
/// that the trace saw there. A jump forwards to a label among them stays within the window; any
/// other leaves it.
class Window {
 public:
  /// Where a sequence has got to from one case.
  struct Outcome {
    cpu::State state;
    /// Stores, and reads of the hardware.
    cpu::Accesses effects;
    cpu::RegisterSet written = 0;
    int cycles = 0;
    /// Every jump reaches, and nothing is read that the examiner would object to.
    bool valid = true;
  };

  /// One passage through the window.
  struct Case {
    cpu::State before;
    int item = 0;  ///< Where it enters.
    std::vector<cpu::Access> knownMemory;
    Outcome goal;
    cpu::StateWords liveBits{};
    /// Addresses that the original stores to and reads back only within the window.
    std::vector<uint16_t> scratch;
    cpu::Accesses lastingEffects;
  };

  Window(const Study& study, int first, int count);

  const Study& study() const { return study_; }
  int first() const { return first_; }
  int count() const { return count_; }
  const Sequence& original() const { return original_; }
  int size() const { return sizeOf(original_); }
  cpu::RegisterSet liveAfter() const { return live_; }
  /// Any first few are a fair choice.
  std::span<const Case> cases() const { return cases_; }

  /// Pretends that each case began or ended in another state.
  void alterCases(const std::function<void(Case&)>& alter) { std::ranges::for_each(cases_, alter); }

  /// Runs an instruction as if it ended the window. False if it has jumped.
  bool step(Outcome& outcome, const Instruction& instruction, const Case& passage) const;
  Outcome run(std::span<const Instruction> sequence, const Case& passage) const;

  /// Roughly in wrong bits; 0 if the rest of the program cannot tell it from the goal.
  int errorOf(const Outcome& outcome, const Case& passage) const;
  /// Of all that the rest of the program can tell, over the first cases.
  uint64_t signatureOf(std::span<const Instruction> sequence) const;
  bool isValid(std::span<const Instruction> sequence) const {
    return run(sequence, cases_.front()).valid;
  }
  /// A case in which the sequence misses the goal, or null.
  const Case* counterexampleTo(std::span<const Instruction> sequence) const;

 private:
  bool isEntry(int item) const;
  Case caseOf(const Sample& sample, int item) const;
  Outcome follow(std::span<const Instruction> sequence, const Case& passage, auto afterStep) const;
  cpu::Accesses lastingEffectsOf(const Outcome& outcome, const Case& passage) const;
  bool isNoticed(const cpu::Access& access) const;

  const Study& study_;
  int first_;
  int count_;
  Sequence original_;
  uint16_t start_;
  uint16_t end_;
  cpu::RegisterSet live_;
  cpu::RegisterSet forbidden_;
  Pages hardware_;
  std::vector<Case> cases_;
};

/// The first item of each window of this many that may be edited and holds no label.
std::vector<int> windowStarts(const Study& study, int count);

}  // namespace sizelab::squeeze
