#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/diagnostic.hpp"

namespace sizelab {

/// Reads a file from front to back, and says in which part it ends too soon.
class Cursor {
 public:
  Cursor(ByteView bytes, std::string_view part, std::string file = {})
      : rest_(bytes), part_(part), file_(std::move(file)) {}

  void enter(std::string_view part) { part_ = part; }
  ByteView rest() const { return rest_; }
  /// `earlier` is what `rest()` once was.
  ByteView takenSince(ByteView earlier) const {
    return earlier.first(earlier.size() - rest_.size());
  }
  bool atEnd() const { return rest_.empty(); }

  ByteView take(size_t count) {
    if (count > rest_.size()) {
      throw InputError(fmt::format("the file is cut short: it ends within {}", part_), file_);
    }
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  uint8_t byte() { return take(1)[0]; }

  uint32_t bigEndian(int size) {
    uint32_t value = 0;
    for (const uint8_t part : take(size)) {
      value = value << 8 | part;
    }
    return value;
  }

  uint32_t littleEndian(int size) { return __builtin_bswap32(bigEndian(size)) >> 8 * (4 - size); }

  /// Up to a zero byte.
  std::string text() {
    const std::string_view letters = asText(take(asText(rest_).find('\0')));
    byte();
    return std::string(letters);
  }

 private:
  ByteView rest_;
  std::string_view part_;
  std::string file_;
};

}  // namespace sizelab
