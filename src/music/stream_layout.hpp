#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "codec/sample.hpp"
#include "support/bytes.hpp"

namespace sizelab::music {

using ByteSet = std::bitset<0x100>;

/// What a register may hold at each value of a player's 8-bit clock.
class Timetable {
 public:
  Timetable() { allowed_.fill(ByteSet().set()); }

  void require(uint8_t time, const codec::Sample& sample);
  const ByteSet& at(int time) const { return allowed_[time]; }

 private:
  std::array<ByteSet, 0x100> allowed_;
};

/// A register's value is `entries[time >> shift & mask]`.
struct Stream {
  int shift = 0;
  int mask = 0;
  std::vector<ByteSet> entries;
};

/// The stream with the fewest entries that keeps to the timetable.
Stream fitStream(const Timetable& timetable);

/// Streams in one table, overlapping where their values allow.
struct StreamLayout {
  Bytes values;
  std::vector<int> offsets;
};

/// When `aligned`, no offset has a bit of its stream's mask, so that an OR can add it.
StreamLayout layOut(std::span<const Stream> streams, bool aligned);

}  // namespace sizelab::music
