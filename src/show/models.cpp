#include "show/models.hpp"

#include <tbb/parallel_for_each.h>

#include <deque>

#include "show/record.hpp"
#include "support/interruption.hpp"

namespace sizelab::show {
namespace {

/// Matches two runs' changes in order, whichever run is ahead.
class StreamMatcher {
 public:
  void add(int side, const Change& change) {
    const bool leads = counts_[side]++ >= counts_[1 - side];
    if (hasParted_) return;
    if (leads) return unmatched_.push_back(change.what());
    hasParted_ = unmatched_.front() != change.what();
    unmatched_.pop_front();
  }

  bool hasParted() const { return hasParted_; }
  bool isOneSided() const { return (counts_[0] == 0) != (counts_[1] == 0); }
  double count(int side) const { return static_cast<double>(counts_[side]); }

 private:
  std::array<int64_t, 2> counts_{};
  std::deque<uint32_t> unmatched_;
  bool hasParted_ = false;
};

void worsen(Likeness& likeness, bool framesDiffer, bool writesDiffer, Frames frame) {
  if (!framesDiffer) return;
  const auto kind = writesDiffer ? Likeness::Kind::Different : Likeness::Kind::Retimed;
  if (kind > likeness.kind) likeness = {kind, frame};
}

ModelComparison compareRuns(std::array<Performance, 2> runs, Frames length) {
  const MachineSpecs& specs = runs[1].machine().specs();
  ModelComparison result{specs.model};
  std::array<StreamMatcher, allStreams.size()> streams;
  auto& [memory, registers, sound] = streams;
  while (runs[0].frame() < length) {
    std::array<FrameDigest, 2> digests;
    for (const int side : {0, 1}) {
      const Frame frame = runs[side].runFrame(pictureWanted);
      digests[side] = FrameDigest::of(frame);
      for (const Change& change : frame.changes) {
        if (const auto stream = streamOf(change)) streams[*stream].add(side, change);
      }
    }
    worsen(result.picture, digests[0].picture != digests[1].picture,
           memory.hasParted() || registers.hasParted(), runs[0].frame());
    worsen(result.sound, digests[0].sound != digests[1].sound, sound.hasParted(), runs[0].frame());
  }
  if (sound.isOneSided()) result.sound.kind = Likeness::Kind::Different;
  if (runs[1].hasCrashed() && !runs[0].hasCrashed()) result.failure = "it crashes";
  const auto perSecond = [&](int side) {
    return (1 + streams[MemoryStream].count(side) + streams[RegisterStream].count(side)) *
           runs[side].machine().specs().framesPerSecond();
  };
  result.pace = perSecond(1) / perSecond(0);
  // No model is twice as fast as another, so one of the runs has stopped drawing.
  if (result.picture.kind == Likeness::Kind::Retimed && (result.pace < 0.5 || result.pace > 2)) {
    result.picture.kind = Likeness::Kind::Different;
  }
  return result;
}

}  // namespace

std::vector<ModelComparison> compareModels(const Performer& performer, Frames length) {
  const Model own = performer.loaded.model;
  Performance survey(performer, {own});
  survey.runTo(length);
  const auto start = [&](Model model) {
    const Noise& noise = survey.machine().noise();
    StartUp startUp{.model = model, .seed = noise.wasSet() ? 0U : 1U};
    startUp.regularSteps = noise.regularSteps();
    Performance run(performer, startUp);
    run.machine().watch(survey.machine().shownPages());
    return run;
  };
  std::vector<ModelComparison> comparisons;
  for (size_t index = 0; index < modelNames.size(); ++index) {
    const auto model = static_cast<Model>(index);
    if (model != own && platformOf(model) == platformOf(own)) comparisons.push_back({model});
  }
  tbb::parallel_for_each(comparisons, [&](ModelComparison& comparison) {
    try {
      comparison = compareRuns({start(own), start(comparison.model)}, length);
    } catch (const InputError& error) {
      stopIfInterrupted();
      comparison.failure = error.diagnostics().front().message;
    }
  });
  return comparisons;
}

}  // namespace sizelab::show
