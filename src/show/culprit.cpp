#include "show/culprit.hpp"

#include <deque>

#include "analysis/walk.hpp"

namespace sizelab::show {
namespace {

struct Event {
  uint32_t what;
  Frames frame;
  Cycles cycle;
};

/// One stream of a program's changes, as far as some frame.
class EventReader {
 public:
  EventReader(Performance performance, const Pages& pages, Stream stream, Frames end)
      : performance_(std::move(performance)), stream_(stream), end_(end) {
    performance_.machine().watch(pages);
  }

  std::optional<Event> next() {
    while (queue_.empty() && performance_.frame() < end_) {
      const Frames frame = performance_.frame();
      for (const Change& change : performance_.runFrame(nothingWanted).changes) {
        if (streamOf(change) == stream_) queue_.push_back({change.what(), frame, {change.cycle}});
      }
    }
    if (queue_.empty()) return std::nullopt;
    const Event event = queue_.front();
    queue_.pop_front();
    return event;
  }

 private:
  Performance performance_;
  Stream stream_;
  Frames end_;
  std::deque<Event> queue_;
};

using EventPair = std::array<std::optional<Event>, 2>;

/// The first pair that differs, or else the first in the frame where the shows part that comes at
/// another time.
EventPair firstUnlike(std::array<EventReader, 2> readers, const Difference& difference) {
  EventPair mistimed;
  for (;;) {
    const EventPair pair{readers[0].next(), readers[1].next()};
    if (!pair[0] || pair[0]->frame > difference.frame) {
      const bool extra = pair[1] && pair[1]->frame <= difference.frame + difference.offset;
      return mistimed[0] || !extra ? mistimed : EventPair{std::nullopt, pair[1]};
    }
    if (!pair[1] || pair[0]->what != pair[1]->what) return pair;
    const bool isNear = pair[0]->frame + Frames{1} >= difference.frame;
    if (!mistimed[0] && isNear && pair[0]->cycle != pair[1]->cycle) mistimed = pair;
  }
}

std::optional<uint16_t> instructionBehind(const Event& event, Performance performance) {
  // A ROM routine may have been called a while before.
  constexpr int64_t lookBack = 25;
  const Frames start{std::max<int64_t>(0, event.frame.count - lookBack)};
  performance.runTo(start);
  const Frames last = event.frame - start;
  std::optional<uint16_t> found;
  analysis::Walker(performance.machine()).walkTo(last + Frames{1}, [&](const analysis::Step& step) {
    if (step.frame == last && step.cycle >= event.cycle) return false;
    if (!step.inRom) found = step.address();
    return true;
  });
  return found;
}

}  // namespace

std::array<Evidence, 2> investigate(const Difference& difference, const Performer& original,
                                    const Performer& other) {
  const std::array starts{Performance(original, difference.startUp),
                          Performance(other, difference.startUp)};
  const std::array frames{difference.frame,
                          std::max(Frames{}, difference.frame + difference.offset)};
  std::array<Evidence, 2> evidence;
  Pages shown;
  for (const int side : {0, 1}) {
    Performance performance = starts[side];
    performance.runTo(frames[side]);
    append(evidence[side].pixels, performance.runFrame(pictureWanted).pixels);
    shown |= performance.machine().shownPages();
  }

  using enum Difference::Kind;
  EventPair culprits;
  for (const Stream stream : allStreams) {
    const bool heard = difference.kind == Sound || difference.kind == Pitch;
    if (difference.kind != Pace && heard != (stream == SoundStream)) continue;
    const Frames end = std::max(frames[0], frames[1]) + Frames{frames[0].count / 40 + 4};
    const EventPair found = firstUnlike(
        {EventReader(starts[0], shown, stream, end), EventReader(starts[1], shown, stream, end)},
        difference);
    const auto frameOf = [](const EventPair& pair) {
      return pair[0] ? pair[0]->frame : pair[1] ? pair[1]->frame : Frames{INT32_MAX};
    };
    if (frameOf(found) < frameOf(culprits)) culprits = found;
  }
  for (const int side : {0, 1}) {
    if (culprits[side])
      evidence[side].instruction = instructionBehind(*culprits[side], starts[side]);
  }
  return evidence;
}

}  // namespace sizelab::show
