#include "show/judge.hpp"

#include <algorithm>

#include "support/interruption.hpp"

namespace sizelab::show {
namespace {

using Kind = Difference::Kind;

/// That the other program runs `offset` frames behind the original, once both have started.
struct Hypothesis {
  Frames offset;
  Frames next;  ///< The original's first frame that is not yet accounted for.
  Frames exactSince;
  std::array<size_t, allStreams.size()> nextMark{};
};

enum class Finding { Equal, Allowed, TooSoonToTell, Differs };

class Judge {
 public:
  Judge(const Record& record, const Performer& other, const StartUp& startUp,
        const Allowances& allowances)
      : record_(record), allowances_(allowances), performance_(other, startUp) {
    Emulator& machine = performance_.machine();
    machine.watch(record.watched);
    startsAlike_ = hashOfPages(machine, record.watched) == record.watchedAtStart;
    const Cycles frameLength = machine.specs().cyclesPerFrame;
    for (const Stream stream : allStreams) {
      followers_.emplace_back(record.marks[stream], record.intervals, Tallier(), frameLength,
                              Cycles{allowances.mostDelay.count * frameLength.count});
    }
    alive_.emplace_back();
    for (int64_t size = 1; size <= allowances.mostDelay.count; ++size) {
      alive_.push_back({{size}});
      if (size <= record.startUpEnd.count) alive_.push_back({{-size}});
    }
    furthest_.startUp = startUp;
  }

  Verdict run(Frames length) {
    Verdict verdict;
    while (!alive_.empty() && !isProven(alive_.front(), length, verdict) &&
           !followers_[SoundStream].offPitchAt()) {
      runFrame();
      std::erase_if(alive_, [&](Hypothesis& each) { return !advance(each, length); });
    }
    const Emulator& machine = performance_.machine();
    verdict.romUse = machine.romUse();
    if (alive_.empty()) {
      verdict.difference = furthest_;
    } else if (const std::optional<Frames> frame = followers_[SoundStream].offPitchAt()) {
      verdict.difference = {Kind::Pitch, *frame, verdict.offset, furthest_.startUp};
    } else if (performance_.hasCrashed() && !record_.crashes) {
      verdict.difference = {Kind::Crash, length, verdict.offset, furthest_.startUp};
    } else if (record_.startUp.seed != 0 && length == record_.length &&
               performance_.machine().noise().regularSteps().any() && !record_.hasRegularNoise) {
      verdict.difference = {Kind::Noise, {}, verdict.offset, furthest_.startUp};
    }
    return verdict;
  }

 private:
  void runFrame() {
    constexpr int framesBetweenLooks = 256;
    if (performance_.frame().count % framesBetweenLooks == 0) stopIfInterrupted();
    lookForRepetition();
    const Cycles frameStart = performance_.frameStart();
    const Frame frame = performance_.runFrame(pictureWanted);
    digests_.push_back(FrameDigest::of(frame));
    for (const Change& change : frame.changes) {
      if (const auto stream = streamOf(change)) followers_[*stream].add(change, frameStart);
    }
    for (Follower& follower : followers_) {
      follower.advanceTo(performance_.frameStart());
    }
    startsAlike_ = startsAlike_ && (performance_.machine().shownPages() & ~record_.watched).none();
  }

  void lookForRepetition() {
    if (!record_.repetition) return;
    const Frames start = record_.repetition->start + allowances_.mostDelay;
    if (performance_.frame() == start) earlier_ = performance_.machine().copy();
    if (performance_.frame() != start + record_.repetition->period) return;
    if (performance_.machine().isInStateOf(*earlier_)) repeatsFrom_ = start;
  }

  bool isProven(const Hypothesis& hypothesis, Frames length, Verdict& verdict) const {
    verdict.offset = hypothesis.offset;
    verdict.exact = hypothesis.exactSince <= record_.startUpEnd + Frames{1};
    if (repeatsFrom_) {
      const Frames since = std::max(*repeatsFrom_ - hypothesis.offset, hypothesis.exactSince);
      verdict.forEver = hypothesis.next > since + record_.repetition->period;
    }
    return verdict.forEver || hypothesis.next >= length;
  }

  /// False once it is refuted.
  bool advance(Hypothesis& hypothesis, Frames length) {
    for (; hypothesis.next < length; ++hypothesis.next) {
      const Frames frame = hypothesis.next;
      const Frames needed =
          frame +
          (frame < record_.startUpEnd ? std::max(hypothesis.offset, Frames{}) : hypothesis.offset);
      if (needed >= performance_.frame()) return true;
      const bool endsStartUp = frame == std::min(record_.startUpEnd, length - Frames{1});
      const Finding picture = std::max(find(hypothesis, &FrameDigest::picture),
                                       endsStartUp ? explainOffset(hypothesis) : Finding::Equal);
      const Finding sound = find(hypothesis, &FrameDigest::sound);
      const Finding worst = std::max(picture, sound);
      if (worst == Finding::TooSoonToTell) return true;
      if (worst == Finding::Differs) return refute(hypothesis, picture == worst);
      if (worst == Finding::Allowed) hypothesis.exactSince = frame + Frames{1};
    }
    return true;
  }

  /// A later start must add nothing to the show, and an earlier one skip nothing: either a still is
  /// held for longer or shorter, or the same changes are made at another pace.
  Finding explainOffset(const Hypothesis& hypothesis) const {
    if (hypothesis.offset <= Frames{} && -hypothesis.offset.count <= record_.longestStill.count) {
      return Finding::Equal;
    }
    const auto startUp = std::span(record_.frames).first(hypothesis.next.count + 1);
    int64_t held = 0;
    for (int64_t frame = 1;
         hypothesis.offset > Frames{} && frame <= (hypothesis.next + hypothesis.offset).count;
         ++frame) {
      held = digests_[frame] == digests_[frame - 1] ? held + 1 : 0;
      if (held == hypothesis.offset.count &&
          std::ranges::count(startUp, digests_[frame], &Record::Entry::digest) > 0) {
        return Finding::Equal;
      }
    }
    if (!allowances_.freeWorkMayDrift || !startsAlike_) return Finding::Differs;
    return std::max({keptUp(MemoryStream, hypothesis.next), keptUp(RegisterStream, hypothesis.next),
                     keptUp(SoundStream, hypothesis.next)});
  }

  Finding keptUp(Stream stream, Frames frame) const {
    if (followers_[stream].keptUpUntil() > frame) return Finding::Allowed;
    return followers_[stream].hasFallenOut() ? Finding::Differs : Finding::TooSoonToTell;
  }

  Finding find(Hypothesis& hypothesis, uint64_t FrameDigest::*part) const {
    const Frames frame = hypothesis.next;
    const Record::Entry& entry = record_.frames[frame.count];
    // During the start-up the offset is still building up.
    const int64_t shifted = (frame + hypothesis.offset).count;
    const auto [first, last] =
        std::minmax({shifted, frame < record_.startUpEnd ? frame.count : shifted});
    for (int64_t other = last; other >= std::max<int64_t>(first, 0); --other) {
      if (digests_[other].*part == entry.digest.*part) return Finding::Equal;
    }
    if (!allowances_.freeWorkMayDrift) return Finding::Differs;
    if (part == &FrameDigest::sound) {
      return entry.soundIsFree ? findInStream(hypothesis, SoundStream) : Finding::Differs;
    }
    if (!entry.pictureIsFree || !startsAlike_) return Finding::Differs;
    return std::max(findInStream(hypothesis, MemoryStream),
                    findInStream(hypothesis, RegisterStream));
  }

  Finding findInStream(Hypothesis& hypothesis, Stream stream) const {
    const Follower& follower = followers_[stream];
    const Finding finding = keptUp(stream, hypothesis.next);
    if (finding != Finding::Allowed) return finding;
    // An interrupt handler's work stays tied to the beam while the main program's drifts.
    const std::vector<Mark>& marks = record_.marks[stream];
    size_t& index = hypothesis.nextMark[stream];
    while (index < marks.size() && marks[index].frame < hypothesis.next) {
      ++index;
    }
    const bool tiedHere =
        index < marks.size() && marks[index].frame == hypothesis.next && marks[index].tied;
    if (!tiedHere || hypothesis.next < record_.startUpEnd) return Finding::Allowed;
    // An interrupt waits for the instruction in hand.
    constexpr int longestInstruction = 23;
    const int64_t frameLength = performance_.machine().specs().cyclesPerFrame.count;
    const int64_t slip = follower.lags()[index].count - hypothesis.offset.count * frameLength;
    return std::abs(slip) <= longestInstruction ? Finding::Allowed : Finding::Differs;
  }

  bool refute(const Hypothesis& hypothesis, bool inPicture) {
    const auto rank = [](Frames frame, Frames offset) {
      return std::pair(frame, -std::abs(offset.count));
    };
    if (refuted_ &&
        rank(hypothesis.next, hypothesis.offset) <= rank(furthest_.frame, furthest_.offset))
      return false;
    refuted_ = true;
    const Record::Entry& entry = record_.frames[hypothesis.next.count];
    const bool isFree =
        allowances_.freeWorkMayDrift && (inPicture ? entry.pictureIsFree : entry.soundIsFree);
    const bool offPace =
        inPicture ? followers_[MemoryStream].isOffPace() || followers_[RegisterStream].isOffPace()
                  : followers_[SoundStream].isOffPace();
    furthest_.kind = isFree && offPace ? Kind::Pace : inPicture ? Kind::Picture : Kind::Sound;
    furthest_.frame = hypothesis.next;
    furthest_.offset = hypothesis.offset;
    return false;
  }

  const Record& record_;
  Allowances allowances_;
  Performance performance_;
  bool startsAlike_;
  std::vector<FrameDigest> digests_;
  std::vector<Follower> followers_;
  std::vector<Hypothesis> alive_;  ///< The smallest offset first.
  Difference furthest_;
  bool refuted_ = false;
  std::unique_ptr<Emulator> earlier_;
  std::optional<Frames> repeatsFrom_;
};

}  // namespace

Verdict judge(const Record& record, const Performer& other, const StartUp& startUp, Frames length,
              const Allowances& allowances) {
  return Judge(record, other, startUp, allowances).run(std::min(length, record.length));
}

}  // namespace sizelab::show
