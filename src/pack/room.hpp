#pragma once

#include <optional>

#include "pack/demands.hpp"
#include "pack/payload.hpp"

namespace sizelab::pack {

/// The memory that a depacker may use: neither the program's, nor anything that it needs.
class Room {
 public:
  Room(const Payload& payload, const Demands& demands) : taken_(demands.needed) {
    take(payload.block.address, payload.block.end());
    for (const Segment& segment : payload.rest.segments) {
      if (!segment.bank) take(segment.address, segment.end());
    }
  }

  void take(int start, int end) {
    for (int address = std::max(start, 0); address < end; ++address) {
      taken_.set(address);
    }
  }

  bool isFree(int start, int end) const { return firstTaken(start, end) >= end; }

  /// The lowest place for so many bytes between two addresses. `step` must divide `start`.
  std::optional<int> lowest(int size, int start, int end, int step = 1) const {
    while (start + size <= end) {
      const int blocked = firstTaken(start, start + size);
      if (blocked == start + size) return start;
      start = (blocked / step + 1) * step;
    }
    return std::nullopt;
  }

  /// `step` must divide `size` and `end`.
  std::optional<int> highest(int size, int start, int end, int step = 1) const {
    while (end - size >= start) {
      const int blocked = firstTaken(end - size, end);
      if (blocked == end) return end - size;
      end = blocked / step * step;
    }
    return std::nullopt;
  }

 private:
  int firstTaken(int start, int end) const {
    while (start < end && !taken_[start])
      ++start;
    return start;
  }

  AddressSet taken_;
};

}  // namespace sizelab::pack
