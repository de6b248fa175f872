#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sizelab {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline constexpr int addressSpaceSize = 0x10000;

constexpr uint8_t lowByte(unsigned word) { return word & 0xFF; }
constexpr uint8_t highByte(unsigned word) { return (word >> 8) & 0xFF; }
constexpr uint16_t makeWord(uint8_t low, uint8_t high) { return low | high << 8; }

/// Both processors, and their file formats, store the low byte first.
constexpr uint16_t wordAt(ByteView bytes, size_t offset) {
  return makeWord(bytes[offset], bytes[offset + 1]);
}

inline void appendWord(Bytes& bytes, unsigned word) {
  bytes.push_back(lowByte(word));
  bytes.push_back(highByte(word));
}

inline void append(Bytes& bytes, ByteView more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

inline ByteView asBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view asText(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace sizelab
