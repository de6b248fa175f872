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

std::vector<bool> packableOnAtari(const std::vector<Segment>& segments) {
  constexpr int ramEnd = 0xC000;
  std::vector<bool> packable;
  for (const Segment& segment : segments) {
    packable.push_back(segment.address >= osVariablesEnd && segment.address < displayList &&
                       segment.end() <= ramEnd);
    if (xex::setsInit(segment)) packable.assign(packable.size(), false);
  }
  return packable;
}

/// The gap between a screen and the code holds BASIC's variables, which must not become zeros.
std::vector<bool> packableOnSpectrum(const std::vector<Segment>& segments) {
  const auto isOnScreen = [](const Segment& segment) { return segment.end() <= 0x5B00; };
  const bool allOnScreen = std::ranges::all_of(segments, isOnScreen);
  std::vector<bool> packable;
  packable.reserve(segments.size());
  for (const Segment& segment : segments) {
    packable.push_back(!segment.bank && (allOnScreen || !isOnScreen(segment)));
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
  std::vector<Segment> segments = std::exchange(payload.rest.segments, {});
  std::erase_if(segments, [](const Segment& segment) { return segment.bytes.empty(); });
  const std::vector<bool> packable = program.platform == Platform::Atari
                                         ? packableOnAtari(segments)
                                         : packableOnSpectrum(segments);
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
    payload.rest.segments.push_back({segment.address, segment.bytes, segment.bank});
  }
  return payload;
}

}  // namespace sizelab::pack
