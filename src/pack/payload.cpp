#include "pack/payload.hpp"

#include <algorithm>
#include <utility>

#include "formats/atari/xex.hpp"

namespace sizelab::pack {
namespace {

struct Span {
  int start = 0;
  int end = 0;
  int bytes = 0;
};

bool isVector(const Segment& segment, uint16_t vector) {
  return segment.address == vector && segment.bytes.size() == 2;
}

/// Takes out the vector that starts the program, and returns where it leads.
uint16_t takeEntry(Program& program) {
  std::vector<Segment>& segments = program.segments;
  if (program.platform != Platform::Atari || segments.empty()) return program.entry;
  if (isVector(segments.back(), xex::initVector) && std::ranges::none_of(segments, xex::setsRun)) {
    const uint16_t entry = wordAt(segments.back().bytes, 0);
    segments.pop_back();
    return entry;
  }
  std::erase_if(segments, [](const Segment& each) { return isVector(each, xex::runVector); });
  return program.entry;
}

std::vector<bool> findPackable(const Program& program) {
  constexpr int atariVariablesEnd = 0x0400;
  constexpr int atariDisplayList = 0xBC20;
  constexpr int atariRamEnd = 0xC000;
  std::vector<bool> packable;
  for (const Segment& segment : program.segments) {
    const bool isAtari = program.platform == Platform::Atari;
    const bool inPlainRam = segment.address >= atariVariablesEnd &&
                            segment.address < atariDisplayList && segment.end() <= atariRamEnd;
    packable.push_back(!segment.bytes.empty() && (isAtari ? inPlainRam : !segment.bank));
    if (isAtari && xex::setsInit(segment)) packable.assign(packable.size(), false);
  }
  return packable;
}

Span chooseSpan(std::vector<Span> spans, Payload::Extent extent) {
  const int widestGap = extent == Payload::Extent::Everything ? addressSpaceSize : 0x100;
  std::ranges::sort(spans, {}, &Span::start);
  Span best;
  for (Span group; const Span& span : spans) {
    if (group.bytes == 0 || span.start > group.end + widestGap) group = {span.start};
    group.end = std::max(group.end, span.end);
    group.bytes += span.bytes;
    if (group.bytes > best.bytes) best = group;
  }
  return best;
}

}  // namespace

Payload payloadOf(const Program& program, Payload::Extent extent) {
  Payload payload{.extent = extent,
                  .rest = {.platform = program.platform,
                           .segments = program.segments,
                           .entry = program.entry,
                           .model = program.model,
                           .limit = program.limit,
                           .stereo = program.stereo}};
  payload.entry = takeEntry(payload.rest);
  const std::vector<bool> packable = findPackable(payload.rest);
  const std::vector<Segment> segments = std::exchange(payload.rest.segments, {});
  std::vector<Span> spans;
  for (size_t index = 0; const Segment& segment : segments) {
    if (packable[index++]) {
      spans.push_back({segment.address, segment.end(), static_cast<int>(segment.bytes.size())});
    }
  }
  const Span chosen = chooseSpan(spans, extent);
  payload.block = {static_cast<uint16_t>(chosen.start), Bytes(chosen.end - chosen.start)};
  for (size_t index = 0; const Segment& segment : segments) {
    // Unpacking fills the gaps too, so it must put back whatever was loaded there.
    const int start = std::max<int>(segment.address, chosen.start);
    const int end = segment.bank ? start : std::min(segment.end(), chosen.end);
    for (int address = start; address < end; ++address) {
      payload.block.bytes[address - chosen.start] = segment.bytes[address - segment.address];
    }
    if (packable[index++] && start < end) continue;
    if (!segment.bytes.empty())
      payload.rest.segments.push_back({segment.address, segment.bytes, segment.bank});
  }
  return payload;
}

}  // namespace sizelab::pack
