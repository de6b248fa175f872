#include "show/sequel.hpp"

#include <algorithm>

#include "support/interruption.hpp"

namespace sizelab::show {

Sequel::Sequel(const Performer& original, const Record& record, Frames length)
    : record_(record), length_(length), trails_(trailsOf(original, length)) {}

Sequel::Trails Sequel::trailsOf(const Performer& performer, Frames length) const {
  constexpr int64_t changesPerMilestone = 256;
  Performance performance(performer, record_.startUp);
  performance.machine().watch(record_.watched);
  Trails trails;
  std::array<uint64_t, allStreams.size()> hashes{};
  std::array<int64_t, allStreams.size()> counts{};
  while (performance.frame() < length) {
    stopIfInterrupted();
    for (const Change& change : performance.runFrame(nothingWanted).changes) {
      const std::optional<Stream> stream = streamOf(change);
      if (!stream) continue;
      hashes[*stream] = hashOn(hashes[*stream], change);
      if (++counts[*stream] % changesPerMilestone == 0)
        trails[*stream].push_back({hashes[*stream], performance.frame()});
    }
  }
  return trails;
}

std::optional<Frames> Sequel::partingOf(const Performer& other, Frames most) const {
  // The other program may be a little slower.
  const Trails theirs = trailsOf(other, {most.count + most.count / 32 + 100});
  std::optional<Frames> parting;
  for (const Stream stream : allStreams) {
    const auto ours = std::ranges::mismatch(trails_[stream], theirs[stream], {}, &Milestone::hash,
                                            &Milestone::hash)
                          .in1;
    if (ours != trails_[stream].end() && ours->frame > record_.length &&
        ours->frame < parting.value_or(most))
      parting = ours->frame;
  }
  return parting;
}

}  // namespace sizelab::show
