#pragma once

#include <functional>
#include <vector>

#include "squeeze/version.hpp"

namespace sizelab::squeeze {

/// A few items that run one after the other, and a bench on which to try others in their place
/// against the states that the trace saw there.
class Window {
 public:
  /// Where a sequence has got to from one sample.
  struct Outcome {
    cpu::State state;
    cpu::Accesses accesses;
    cpu::RegisterSet written = 0;
    int cycles = 0;
    /// Every jump reaches, and nothing is read that the examiner would object to.
    bool valid = true;
  };

  Window(const Version& version, int first, int count);

  const Version& version() const { return version_; }
  int first() const { return first_; }
  int count() const { return count_; }
  const Sequence& original() const { return original_; }
  int size() const { return sizeOf(original_); }
  uint16_t end() const { return end_; }
  cpu::RegisterSet liveAfter() const { return live_; }
  std::span<const Sample> samples() const { return samples_; }
  /// The original's, sample by sample.
  std::span<const Outcome> goals() const { return goals_; }

  /// Pretends that each sample began in another state.
  void alterSamples(const std::function<void(cpu::State&)>& alter);

  /// Runs an instruction as if it ended the window.
  void step(Outcome& outcome, const Instruction& instruction, size_t sample) const;
  Outcome run(std::span<const Instruction> sequence, size_t sample) const;

  /// Of all that the rest of the program can tell from an outcome.
  uint64_t signatureOf(const Outcome& outcome) const;
  bool meetsGoal(const Outcome& outcome, size_t sample) const;
  /// Over all samples.
  uint64_t signatureOf(std::span<const Instruction> sequence) const;
  bool isValid(std::span<const Instruction> sequence) const { return run(sequence, 0).valid; }
  bool isEquivalent(std::span<const Instruction> sequence) const;

 private:
  const Version& version_;
  int first_;
  int count_;
  Sequence original_;
  uint16_t end_;
  cpu::RegisterSet live_;
  cpu::RegisterSet forbidden_;
  cpu::State liveMask_;
  std::vector<Sample> samples_;
  std::vector<Outcome> goals_;
  std::vector<uint64_t> goalSignatures_;
};

/// The first item of each window of this many that may be edited.
std::vector<int> windowStarts(const Version& version, int count);

}  // namespace sizelab::squeeze
