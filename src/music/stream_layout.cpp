#include "music/stream_layout.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

namespace sizelab::music {
namespace {

/// The stream that looks only at these bits of the time, if they are enough.
std::optional<Stream> streamOn(const Timetable& timetable, unsigned bits) {
  const int shift = bits == 0 ? 0 : std::countr_zero(bits);
  Stream stream{.shift = shift, .mask = static_cast<int>(bits >> shift)};
  stream.entries.resize(stream.mask + 1, ByteSet().set());
  for (int time = 0; time < 0x100; ++time) {
    ByteSet& entry = stream.entries[time >> shift & stream.mask];
    entry &= timetable.at(time);
    if (entry.none()) return std::nullopt;
  }
  while (stream.entries.size() > 1 && stream.entries.back().all()) {
    stream.entries.pop_back();
  }
  return stream;
}

bool fitsAt(const std::vector<ByteSet>& table, const Stream& stream, size_t offset) {
  for (size_t index = 0; index < stream.entries.size() && offset + index < table.size(); ++index) {
    if ((table[offset + index] & stream.entries[index]).none()) return false;
  }
  return true;
}

uint8_t lowestValue(const ByteSet& set) {
  uint8_t value = 0;
  while (!set[value]) {
    ++value;
  }
  return value;
}

}  // namespace

void Timetable::require(uint8_t time, const codec::Sample& sample) {
  for (int value = 0; value < 0x100; ++value) {
    if (!sample.accepts(value)) allowed_[time].reset(value);
  }
}

Stream fitStream(const Timetable& timetable) {
  std::optional<Stream> best;
  for (unsigned bits = 0; bits < 0x100; ++bits) {
    std::optional<Stream> stream = streamOn(timetable, bits);
    if (stream && (!best || stream->entries.size() < best->entries.size())) {
      best = std::move(stream);
    }
  }
  return best.value();
}

StreamLayout layOut(std::span<const Stream> streams, bool aligned) {
  std::vector<size_t> longestFirst(streams.size());
  std::iota(longestFirst.begin(), longestFirst.end(), 0);
  std::ranges::stable_sort(longestFirst, std::greater(),
                           [&](size_t index) { return streams[index].entries.size(); });

  StreamLayout layout{.offsets = std::vector<int>(streams.size())};
  std::vector<ByteSet> table;
  for (const size_t index : longestFirst) {
    const Stream& stream = streams[index];
    int& offset = layout.offsets[index];
    while ((aligned && (offset & stream.mask) != 0) || !fitsAt(table, stream, offset)) {
      ++offset;
    }
    table.resize(std::max(table.size(), offset + stream.entries.size()), ByteSet().set());
    for (size_t entry = 0; entry < stream.entries.size(); ++entry) {
      table[offset + entry] &= stream.entries[entry];
    }
  }
  std::ranges::transform(table, std::back_inserter(layout.values), lowestValue);
  return layout;
}

}  // namespace sizelab::music
