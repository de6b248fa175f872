#include "formats/atari/xex.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/size_limit.hpp"

namespace sizelab::xex {
namespace {

constexpr uint16_t marker = 0xFFFF;
constexpr size_t addressesSize = 4;
constexpr size_t mostSegments = 100'000;

bool covers(const Segment& segment, int address) {
  return address >= segment.address && address < segment.end();
}

bool holdsOnlyVectors(const Segment& segment) {
  return segment.address >= runVector && segment.end() <= initVector + 2;
}

bool startsWithMarker(ByteView bytes) { return bytes.size() >= 2 && wordAt(bytes, 0) == marker; }

/// Removes the next segment from `rest`.
Segment takeSegment(ByteView& rest, size_t offset, size_t number, const std::string& name) {
  const auto damaged = [&](const std::string& fault) {
    return InputError(fmt::format("segment {}, at byte {}, {}", number, offset, fault), name);
  };
  const bool marked = startsWithMarker(rest);
  if (marked) rest = rest.subspan(2);
  if (rest.size() < addressesSize) throw damaged("is cut off within its header");
  const int first = wordAt(rest, 0);
  const int last = wordAt(rest, 2);
  rest = rest.subspan(addressesSize);
  if (last < first) {
    throw damaged(fmt::format("ends at ${:04X}, before its start at ${:04X}", last, first));
  }
  const size_t size = last - first + 1;
  if (size > rest.size()) {
    throw damaged(
        fmt::format("is cut off: ${:04X}-${:04X} needs {} bytes, but the file has {} left", first,
                    last, size, rest.size()));
  }
  const ByteView bytes = rest.first(size);
  rest = rest.subspan(size);
  return {.address = static_cast<uint16_t>(first),
          .bytes = {bytes.begin(), bytes.end()},
          .marked = marked && number > 1};
}

}  // namespace

bool setsRun(const Segment& segment) {
  return covers(segment, runVector) || covers(segment, runVector + 1);
}

bool setsInit(const Segment& segment) {
  return covers(segment, initVector) || covers(segment, initVector + 1);
}

uint16_t entryOf(std::span<const Segment> segments) {
  std::array<uint8_t, 2> vector{};
  for (const Segment& segment : segments) {
    for (const int half : {0, 1}) {
      const int address = runVector + half;
      if (covers(segment, address)) vector[half] = segment.bytes[address - segment.address];
    }
  }
  if (wordAt(vector, 0) != 0) return wordAt(vector, 0);
  const auto first = std::ranges::find_if_not(segments, holdsOnlyVectors);
  return first == segments.end() ? 0 : first->address;
}

Program read(ByteView file, const std::string& name) {
  if (file.empty()) throw InputError("the file is empty", name);
  if (!startsWithMarker(file)) {
    throw InputError("this is not an XEX file: it does not start with $FF $FF", name,
                     "name code without headers .bin, and give --machine and --org");
  }
  limitSize("an XEX", file.size(), megabytes(16), name);
  Program program{.platform = Platform::Atari};
  for (ByteView rest = file; !rest.empty();) {
    const size_t number = program.segments.size() + 1;
    if (number > mostSegments) {
      throw InputError(fmt::format("an XEX may have at most {} segments", mostSegments), name);
    }
    program.segments.push_back(takeSegment(rest, file.size() - rest.size(), number, name));
  }
  program.entry = entryOf(program.segments);
  return program;
}

Bytes write(const Program& program) {
  Bytes file;
  for (const Segment& segment : program.segments) {
    if (program.hasHeaders) {
      if (segment.marked || file.empty()) appendWord(file, marker);
      appendWord(file, segment.address);
      appendWord(file, segment.end() - 1);
    }
    append(file, segment.bytes);
  }
  return file;
}

}  // namespace sizelab::xex
