#include "show/record.hpp"

#include <algorithm>

#include "support/hash.hpp"
#include "support/interruption.hpp"

namespace sizelab::show {
namespace {

using Talliers = std::array<Tallier, allStreams.size()>;

struct Checkpoint {
  Performance performance;
  Talliers talliers;
};

/// A delayed run soon falls back into step if the program waits for the frame, and otherwise stays
/// late. Given long enough it could drift into step by chance, so each is followed only for a
/// while.
constexpr Frames probeSpacing{500};
constexpr Frames probeSettling{50};

void findTies(Record& record, Checkpoint probe) {
  Emulator& machine = probe.performance.machine();
  const Cycles frameLength = machine.specs().cyclesPerFrame;
  const Frames start = probe.performance.frame();
  const Frames firstJudged = start == Frames{} ? start : start + probeSettling;
  std::vector<Follower> followers;
  followers.reserve(allStreams.size());
  for (const Stream stream : allStreams) {
    followers.emplace_back(record.marks[stream], std::span<const Interval>(),
                           probe.talliers[stream], frameLength, Cycles{});
  }
  const auto follow = [&](std::span<const Change> changes, Cycles frameStart) {
    for (const Change& change : changes) {
      if (const auto stream = streamOf(change)) followers[*stream].add(change, frameStart);
    }
  };

  // The Spectrum's interrupt, at the very start of the frame, must not be missed.
  if (start != Frames{})
    follow(machine.runFor({100}, nullptr).changes, probe.performance.frameStart());
  machine.delay({frameLength.count * 3 / 10});
  const Frames end = std::min(start + probeSpacing + probeSettling + Frames{10},
                              Frames{std::ssize(record.frames) + 10});
  while (probe.performance.frame() < end) {
    const Cycles frameStart = probe.performance.frameStart();
    follow(probe.performance.runFrame(nothingWanted).changes, frameStart);
  }

  for (const Stream stream : allStreams) {
    for (size_t index = followers[stream].firstMark();
         const Cycles lag : followers[stream].lags()) {
      Mark& mark = record.marks[stream][index++];
      const int64_t phase = std::abs(lag.count) % frameLength.count;
      const Cycles outOfStep{std::min(phase, frameLength.count - phase)};
      if (mark.frame >= firstJudged) mark.tied = outOfStep <= machine.specs().cyclesPerLine;
    }
  }
}

void findFreeFrames(Record& record, const std::vector<bool>& waitsForBeam) {
  std::array<size_t, allStreams.size()> next{};
  bool pictureIsFree = false;
  bool soundIsFree = false;
  for (Frames frame; Record::Entry & entry : record.frames) {
    std::array<std::optional<bool>, allStreams.size()> isFree;
    for (const Stream stream : allStreams) {
      std::vector<Mark>& marks = record.marks[stream];
      if (next[stream] == marks.size() || marks[next[stream]].frame != frame) continue;
      Mark& mark = marks[next[stream]++];
      mark.tied = mark.tied || waitsForBeam[frame.count];
      isFree[stream] = !mark.tied;
    }
    // A change that comes after the beam has passed shows only in the next frame.
    const bool wasFree = pictureIsFree;
    if (isFree[MemoryStream] || isFree[RegisterStream]) {
      pictureIsFree = isFree[MemoryStream] == true || isFree[RegisterStream] == true;
    }
    soundIsFree = isFree[SoundStream].value_or(soundIsFree);
    entry.pictureIsFree = pictureIsFree || wasFree;
    entry.soundIsFree = soundIsFree;
    ++frame;
  }
  // Free work may also make its first sound a little sooner.
  const std::vector<Mark>& sounds = record.marks[SoundStream];
  for (int64_t frame = 0; !sounds.empty() && !sounds[0].tied && frame < sounds[0].frame.count;
       ++frame) {
    record.frames[frame].soundIsFree = true;
  }
  for (size_t frame = 0; frame + 1 < record.frames.size(); ++frame) {
    record.frames[frame].pictureIsFree |= record.frames[frame + 1].pictureIsFree;
  }
}

/// Setting up changes the picture a few times. Once it has changed more often, the show is on.
void findStartUp(Record& record) {
  constexpr int changesInStartUp = 8;
  int changes = 0;
  for (int64_t frame = 1; frame < record.length.count && changes < changesInStartUp; ++frame) {
    if (record.frames[frame].digest == record.frames[frame - 1].digest) continue;
    ++changes;
    record.longestStill = std::max(record.longestStill, Frames{frame - 1} - record.startUpEnd);
    record.startUpEnd = {frame};
  }
}

/// Brent's method: the state is compared with one that is put by at ever longer intervals.
class RepetitionFinder {
 public:
  void look(const Performance& performance, std::optional<Record::Repetition>& found) {
    if (found) return;
    const Frames now = performance.frame();
    if (earlier_ && performance.machine().isInStateOf(*earlier_)) found = {since_, now - since_};
    if (now.count < 2 * since_.count) return;
    earlier_ = performance.machine().copy();
    since_ = now;
  }

 private:
  std::unique_ptr<Emulator> earlier_;
  Frames since_{32};
};

}  // namespace

FrameDigest FrameDigest::of(const Frame& frame) {
  FrameDigest digest{.picture = hashOf(frame.pixels)};
  for (const Change& change : frame.changes) {
    if (streamOf(change) == SoundStream) digest.sound = hashOn(digest.sound, change);
  }
  return digest;
}

uint64_t hashOfPages(const Emulator& machine, const Pages& pages) {
  Bytes contents;
  for (int address = 0; address < addressSpaceSize; ++address) {
    if (pages[highByte(address)] && machine.regionOf(address) == Region::Ram) {
      contents.push_back(machine.peek(address));
    }
  }
  return hashOf(contents);
}

Record record(const Performer& performer, const StartUp& startUp, Frames length, Pages shown) {
  Performance performance(performer, startUp);
  Emulator& machine = performance.machine();
  Record made{.startUp = startUp, .length = length, .watched = shown | machine.shownPages()};
  made.watchedAtStart = hashOfPages(machine, made.watched);
  machine.watch(made.watched);

  Talliers talliers;
  std::vector<Checkpoint> checkpoints;
  std::vector<bool> waitsForBeam;
  RepetitionFinder repetitions;
  for (Frames frame; frame.count < length.count + length.count / 40 + 4; ++frame) {
    if (frame.count % probeSpacing.count == 0) {
      stopIfInterrupted();
      checkpoints.push_back({performance, talliers});
    }
    repetitions.look(performance, made.repetition);
    const Cycles frameStart = performance.frameStart();
    const Frame output = performance.runFrame(pictureWanted);
    made.frames.push_back({FrameDigest::of(output)});
    std::array<bool, allStreams.size() + 1> seen{};
    for (const Change& change : output.changes) {
      const std::optional<Stream> stream = streamOf(change);
      const std::optional<Interval> interval =
          stream ? talliers[*stream].add(change, frameStart) : std::nullopt;
      if (interval) made.intervals.push_back(*interval);
      seen[stream ? size_t{*stream} : allStreams.size()] = true;
    }
    waitsForBeam.push_back(seen.back());
    for (const Stream stream : allStreams) {
      if (seen[stream]) made.marks[stream].push_back({frame, talliers[stream].tally()});
    }
  }
  if ((machine.shownPages() & ~made.watched).any()) {
    return record(performer, startUp, length, machine.shownPages());
  }
  made.romUse = machine.romUse();
  made.crashes = performance.hasCrashed();
  made.hasRegularNoise = machine.noise().regularSteps().any();

  for (Checkpoint& checkpoint : checkpoints) {
    stopIfInterrupted();
    const auto waits = waitsForBeam.begin() + checkpoint.performance.frame().count;
    const auto end =
        waits + std::min(waitsForBeam.end() - waits, (probeSpacing + probeSettling).count);
    if (std::find(waits, end, false) != end) findTies(made, std::move(checkpoint));
  }
  findFreeFrames(made, waitsForBeam);
  findStartUp(made);
  return made;
}

}  // namespace sizelab::show
