#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::dumps {

/// Reads a file from front to back, and says in which part it ends too soon.
class Cursor {
 public:
  Cursor(ByteView bytes, std::string_view part) : rest_(bytes), part_(part) {}

  void enter(std::string_view part) { part_ = part; }
  ByteView rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }

  ByteView take(size_t count) {
    if (count > rest_.size()) {
      throw InputError(fmt::format("the file is cut short: it ends within {}", part_));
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
    std::string letters;
    while (const uint8_t letter = byte()) {
      letters += static_cast<char>(letter);
    }
    return letters;
  }

 private:
  ByteView rest_;
  std::string_view part_;
};

}  // namespace sizelab::dumps
