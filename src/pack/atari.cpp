#include <fmt/format.h>

#include <algorithm>

#include "embedded/adaptive6502.hpp"
#include "embedded/runs6502.hpp"
#include "formats/atari/xex.hpp"
#include "pack/builders.hpp"
#include "pack/room.hpp"

namespace sizelab::pack {
namespace {

using codec::pageSize;

constexpr int freePageZero = 0x80;
/// The stack never gets this low.
constexpr int freeStackEnd = 0x0180;
constexpr int dosEnd = 0x2000;

/// Puts back what the program uses, and starts it.
std::string finishFor(uint16_t entry, const Demands& demands) {
  const std::optional<uint8_t> status = demands.valueOf("P");
  const bool pullsStatus = demands.valueOf("zero") || demands.valueOf("negative") ||
                           (demands.valueOf("overflow") && (*status & 0x40) != 0);
  std::string source = pullsStatus ? fmt::format(" lda #{}\n pha\n", *status) : "";
  for (const char* name : {"A", "X", "Y"}) {
    if (const auto value = demands.valueOf(name))
      source += fmt::format(" ld{} #{}\n", name, *value);
  }
  if (pullsStatus) {
    source += " plp\n";
  } else {
    if (demands.valueOf("carry")) source += (*status & 1) != 0 ? " sec\n" : " clc\n";
    if (demands.valueOf("overflow")) source += " clv\n";
  }
  return source + fmt::format(" jmp {}", entry);
}

class AtariBuilder {
 public:
  AtariBuilder(const Recipe& recipe, const Demands& demands)
      : packed_{.recipe = recipe, .image = recipe.payload.block},
        payload_(recipe.payload),
        place_(recipe.layout.place),
        demands_(demands),
        room_(payload_, demands),
        adaptive_(recipe.scheme.adaptive() != nullptr) {}

  Packed build(Parsing parsing) {
    compressImage(packed_, parsing);
    Bytes stream = packed_.stream.bytes;
    if (!adaptive_) stream.insert(stream.begin(), packed_.stream.state);
    if (place_ == Layout::Place::Overlapped) std::ranges::reverse(stream);
    const int streamSize = static_cast<int>(stream.size());

    placeVariables();
    Segment depacker;
    if (place_ == Layout::Place::PageZero) {
      depacker.address = placeInPageZero();
      stream_ = claim(streamSize, 1, "for the stream");
    } else {
      const int size = assemble(dosEnd).size();
      depacker.address = place_ == Layout::Place::Apart
                             ? claim(size + streamSize, 1, "for the depacker and its stream")
                             : claimBelow(overlappedStart(packed_, size, streamSize));
      stream_ = depacker.address + size + (place_ == Layout::Place::Apart ? 0 : streamSize - 1);
    }
    if (adaptive_) odds_ = claim(2 * pageSize, pageSize, "for the depacker's odds");
    depacker.bytes = assemble(depacker.address).block().bytes;
    packed_.depackerSize = static_cast<int>(depacker.bytes.size());

    std::vector<Segment> own{depacker};
    if (place_ == Layout::Place::PageZero) own.push_back({static_cast<uint16_t>(stream_)});
    append(own.back().bytes, stream);
    writeFile(own);
    return std::move(packed_);
  }

 private:
  /// A file without a RUN vector starts at its first segment, which saves six bytes.
  void writeFile(const std::vector<Segment>& own) {
    Program& program = packed_.program = payload_.rest;
    program.entry = own.front().address;
    // An INIT routine might overwrite whatever is loaded before it.
    const bool hasVectors = std::ranges::any_of(program.segments, [](const Segment& segment) {
      return xex::setsRun(segment) || xex::setsInit(segment);
    });
    std::vector<Segment>& segments = program.segments;
    segments.insert(hasVectors ? segments.end() : segments.begin(), own.begin(), own.end());
    if (hasVectors || packed_.recipe.runVector) {
      segments.push_back({xex::runVector, {lowByte(program.entry), highByte(program.entry)}});
    }
  }

  void placeVariables() {
    // The adaptive depacker's `bit` takes its last variable's address for a page, and reads there.
    constexpr int hardwarePage = 0xD0;
    const int size = adaptive_ ? 7 : 2;
    // The other depacker's variables end as they began, so they can lie wherever there are zeros.
    const std::optional<int> place = adaptive_
                                         ? room_.lowest(size, freePageZero, hardwarePage)
                                         : Room(payload_, {}).highest(size, freePageZero, pageSize);
    if (!place) throwNoRoom(packed_, size, "in page zero for the depacker's variables");
    variables_ = *place;
    room_.take(variables_, variables_ + size);
  }

  /// The adaptive depacker runs on into the stack's page, where operands are a byte longer.
  int placeInPageZero() {
    const int size = assemble(freePageZero).size();
    const int mostGrowth = adaptive_ ? 16 : 0;
    const std::optional<int> place =
        adaptive_ ? room_.lowest(size + mostGrowth, freePageZero, freeStackEnd)
                  : room_.highest(size, freePageZero, pageSize);
    if (!place) throwNoRoom(packed_, size, "in page zero for the depacker");
    return *place;
  }

  /// Above DOS if possible.
  int claim(int size, int alignment, std::string_view purpose) {
    std::optional<int> place = room_.lowest(size, dosEnd, displayList, alignment);
    if (!place) place = room_.lowest(size, osVariablesEnd, displayList, alignment);
    if (!place) throwNoRoom(packed_, size, purpose);
    room_.take(*place, *place + size);
    return *place;
  }

  int claimBelow(int start) {
    const int end = payload_.block.address;
    if (start < osVariablesEnd || !room_.isFree(start, end)) {
      throwNoRoom(
          packed_, end - start,
          fmt::format("below it for a depacker: the OS needs all up to ${:04X}", osVariablesEnd));
    }
    room_.take(start, end);
    return start;
  }

  Program assemble(int origin) const {
    codec::Fields fields = commonFields(packed_);
    fields.flags["page_zero"] = place_ == Layout::Place::PageZero;
    fields.flags["overlaps"] = place_ == Layout::Place::Overlapped;
    fields.flags["starts_page"] = lowByte(packed_.image.address) == 0;
    fields.texts["last_page"] = codec::hexWord((packed_.image.end() - 1) & 0xFF00);
    fields.texts["variables"] = codec::hexByte(variables_);
    fields.texts["stream"] = codec::hexWord(stream_);
    fields.texts["odds"] = codec::hexWord(odds_);
    fields.texts["finish"] = finishFor(payload_.entry, demands_);
    const std::string_view pattern = adaptive_ ? embedded::adaptive6502() : embedded::runs6502();
    Program program = codec::assembleAt(origin, codec::expand(pattern, fields), Platform::Atari);
    program.hasHeaders = false;
    return program;
  }

  Packed packed_;
  const Payload& payload_;
  Layout::Place place_;
  const Demands& demands_;
  Room room_;
  bool adaptive_;
  int variables_ = 0;
  int stream_ = dosEnd;  ///< The first byte to be read.
  int odds_ = dosEnd;
};

}  // namespace

Packed buildForAtari(const Recipe& recipe, const Demands& demands, Parsing parsing) {
  return AtariBuilder(recipe, demands).build(parsing);
}

}  // namespace sizelab::pack
