#include "show/reference.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <random>
#include <set>

#include "support/interruption.hpp"

namespace sizelab::show {
namespace {

constexpr Frames unlimited{INT32_MAX};

std::vector<StartUp> usualStartUps(const launch::Loaded& loaded, uint32_t seed) {
  // A snapshot's place in the frame is part of it.
  const bool phaseVaries = loaded.medium != launch::Medium::Snapshot;
  constexpr std::array phases{0.0, 0.23, 0.47, 0.11, 0.37};
  std::vector<Model> models{loaded.model, loaded.model};
  for (size_t index = 0; index < modelNames.size(); ++index) {
    const auto model = static_cast<Model>(index);
    if (model != loaded.model && platformOf(model) == loaded.program.platform)
      models.push_back(model);
  }
  std::vector<StartUp> startUps;
  for (const Model model : models) {
    const auto index = static_cast<uint32_t>(startUps.size());
    startUps.push_back({model, phaseVaries ? phases[index] : 0, seed == 0 ? 0 : seed + index % 3});
  }
  startUps[1].longLoader =
      loaded.program.platform == Platform::Spectrum && loaded.medium != launch::Medium::Snapshot;
  return startUps;
}

std::vector<Key> allKeys() {
  std::vector<Key> keys{Key::Enter, Key::Escape, Key::Shift, Key::Control, Key::Up,    Key::Down,
                        Key::Left,  Key::Right,  Key::Start, Key::Select,  Key::Option};
  for (const char character : std::string_view(" 0123456789abcdefghijklmnopqrstuvwxyz")) {
    keys.push_back(static_cast<Key>(character));
  }
  return keys;
}

constexpr Frames keyHold{8};

std::vector<KeyPress> typing(const std::vector<Key>& keys, Frames from) {
  std::vector<KeyPress> presses;
  for (const Key key : keys) {
    presses.push_back({key, from, from + keyHold});
    from += keyHold + Frames{2};
  }
  return presses;
}

int64_t screenChangesBefore(Frames end, const Record& record) {
  const std::vector<Mark>& marks = record.marks[MemoryStream];
  const auto after = std::ranges::lower_bound(marks, end, {}, &Mark::frame);
  return after == marks.begin() ? 0 : after[-1].tally.count;
}

Verdict combine(const std::vector<Verdict>& verdicts) {
  Verdict all = verdicts.front();
  for (const Verdict& verdict : verdicts) {
    if (verdict.difference) return verdict;
    all.exact = all.exact && verdict.exact;
    all.forEver = all.forEver && verdict.forEver;
  }
  return all;
}

}  // namespace

Reference::Reference(const Performer& original, const Terms& terms) : terms_(terms) {
  Performance survey(original, {original.loaded.model});
  const auto framesIn = [&](double seconds) {
    return Frames{
        std::max<int64_t>(1, std::llround(seconds * survey.machine().specs().framesPerSecond()))};
  };
  const Frames length = framesIn(terms.seconds);
  lengthElsewhere_ = std::min(length, framesIn(terms.secondsElsewhere.value_or(terms.seconds)));
  survey.runTo(std::min(length, Frames{2000}));
  const Noise& noise = survey.machine().noise();
  for (StartUp startUp :
       usualStartUps(original.loaded, noise.wasSet() ? 0 : std::max(1U, terms.seed))) {
    startUp.regularSteps = noise.regularSteps();
    startUp.holdsOffAttractMode = survey.headsForAttractMode();
    trials_.push_back({startUp});
  }
  tbb::parallel_for(size_t{0}, trials_.size(), [&](size_t index) {
    try {
      trials_[index].record = std::make_shared<Record>(
          record(original, trials_[index].startUp, index == 0 ? length : lengthElsewhere_,
                 survey.machine().shownPages()));
    } catch (const InputError&) {
      stopIfInterrupted();
      // It need not be able to start on another model.
      if (trials_[index].startUp.model == original.loaded.model) throw;
    }
  });
  trials_.erase(
      std::remove_if(trials_.begin() + 1, trials_.end(),
                     [](const Trial& trial) { return !trial.record || trial.record->crashes; }),
      trials_.end());

  if (trials_.size() > 1 && trials_[1].startUp.longLoader &&
      screenChangesBefore(lengthElsewhere_, *trials_[1].record) >
          2 * screenChangesBefore(lengthElsewhere_, plain())) {
    liveliest_ = 1;
  }

  Trial dirty = trials_.front();
  dirty.startUp.dirtyRam = true;
  if (!original.loaded.program.segments.empty() &&
      !judgeTrial(dirty, original, unlimited).difference) {
    trials_.push_back(dirty);
  }
  addKeyTrials(original);
}

/// A key that the program answers gets a short trial of its own, and then all are typed at random.
void Reference::addKeyTrials(const Performer& original) {
  constexpr Frames afterwards{50};
  const Frames from = std::min(plain().startUpEnd, Frames{3000}) + Frames{10};
  const std::vector<Key> keys = allKeys();
  const Frames longest = typing(keys, from).back().until + afterwards;
  const Record untouched = record(original, plain().startUp, longest, plain().watched);
  const auto answers = [&](const std::vector<Key>& typed) -> std::optional<Trial> {
    Trial trial = trials_.front();
    trial.startUp.keys = typing(typed, from);
    const Frames length = trial.startUp.keys.back().until + afterwards;
    if (!judge(untouched, original, trial.startUp, length, {.mostDelay = {}}).difference)
      return std::nullopt;
    trial.record =
        std::make_shared<Record>(record(original, trial.startUp, length, plain().watched));
    return trial;
  };
  const std::optional<Trial> inTurn = answers(keys);
  if (!inTurn) return;
  trials_.push_back(*inTurn);

  std::set<uint64_t> outcomes;
  std::vector<Key> answered;
  for (const Key key : keys) {
    const std::optional<Trial> trial = answers({key});
    if (!trial) continue;
    answered.push_back(key);
    uint64_t outcome = 0;
    for (const Record::Entry& entry : trial->record->frames) {
      outcome = outcome * 3 + entry.digest.picture + entry.digest.sound;
    }
    if (outcomes.insert(outcome).second) trials_.push_back(*trial);
  }
  if (answered.size() < 2) return;
  std::minstd_rand random(terms_.seed);
  std::vector<Key> mashed(200);
  std::ranges::generate(mashed, [&] { return answered[random() % answered.size()]; });
  if (const std::optional<Trial> trial = answers(mashed)) trials_.push_back(*trial);
}

Verdict Reference::judgeTrial(const Trial& trial, const Performer& other, Frames most) const {
  if (trial.startUp.dirtyRam) most = std::min(most, lengthElsewhere_);
  try {
    return judge(*trial.record, other, trial.startUp, most, terms_.allowances);
  } catch (const InputError&) {
    stopIfInterrupted();
    if (&trial == &trials_.front()) throw;
    return {.difference = Difference{.kind = Difference::Kind::Crash, .startUp = trial.startUp}};
  }
}

Verdict Reference::compare(const Performer& other) const {
  std::vector<Verdict> verdicts(trials_.size());
  // Only the first start-up that differs is reported, so later ones need not begin.
  std::atomic<size_t> firstDiffering = trials_.size();
  tbb::parallel_for(size_t{0}, trials_.size(), [&](size_t index) {
    if (index > firstDiffering) return;
    verdicts[index] = judgeTrial(trials_[index], other, unlimited);
    if (verdicts[index].difference) firstDiffering = std::min(firstDiffering.load(), index);
  });
  return combine(verdicts);
}

bool Reference::shows(const Difference& difference, const Performer& other) const {
  const Trial& trial = *std::ranges::find(trials_, difference.startUp, &Trial::startUp);
  const bool isTimed =
      difference.kind == Difference::Kind::Picture || difference.kind == Difference::Kind::Sound;
  return judgeTrial(trial, other, isTimed ? difference.frame + Frames{100} : unlimited)
      .difference.has_value();
}

Verdict Reference::compareBriefly(const Performer& other, Frames most, Frames mostElsewhere) const {
  // The plain start-up's run is the longest, so it comes last.
  std::vector<Verdict> verdicts(trials_.size());
  for (size_t turn = 1; turn <= trials_.size(); ++turn) {
    const size_t index = turn % trials_.size();
    verdicts[index] = judgeTrial(trials_[index], other, index == 0 ? most : mostElsewhere);
    if (verdicts[index].difference) break;
  }
  return combine(verdicts);
}

}  // namespace sizelab::show
