#include <fmt/format.h>

#include "embedded/adaptiveZ80.hpp"
#include "embedded/bytesZ80.hpp"
#include "embedded/runsZ80.hpp"
#include "pack/builders.hpp"
#include "pack/room.hpp"

namespace sizelab::pack {
namespace {

/// Below lie the BASIC loader, its workspace and its stack.
constexpr int lowestLoad = 0x5DC0;
/// Above lie the user-defined graphics.
constexpr int highestEnd = 0xFE00;
/// BASIC's stack goes this far below the code that it loads.
constexpr int loaderStack = 0x80;
constexpr int oddsSize = 0x200;

/// Loads those of the registers that the program uses. `set` is "'" for the other ones.
std::string loadRegisters(const Demands& demands, const std::string& set) {
  const auto valueOf = [&](const char* name) { return demands.valueOf(name + set); };
  std::string source;
  if (const auto flags = valueOf("F")) {
    source +=
        fmt::format(" ld hl,{}\n push hl\n pop af\n", makeWord(*flags, valueOf("A").value_or(0)));
  } else if (const auto accumulator = valueOf("A")) {
    source += fmt::format(" ld a,{}\n", *accumulator);
  }
  if (!set.empty() && !source.empty()) source += " ex af,af'\n";
  const size_t withoutPairs = source.size();
  for (const auto& [high, low] : {std::pair("B", "C"), {"D", "E"}, {"H", "L"}}) {
    if (valueOf(high) && valueOf(low)) {
      source += fmt::format(" ld {}{},{}\n", high, low, makeWord(*valueOf(low), *valueOf(high)));
    } else if (const char* half = valueOf(high) ? high : low; valueOf(half)) {
      source += fmt::format(" ld {},{}\n", half, *valueOf(half));
    }
  }
  if (!set.empty() && source.size() > withoutPairs) source += " exx\n";
  return source;
}

/// Puts back what the program uses and the depacker spoils.
std::string restoreState(const Recipe& recipe, const Demands& demands) {
  const codec::RunFormat* runs = recipe.scheme.runs();
  std::string source;
  if (runs == nullptr || runs->reusesOffset) {
    Demands spoilt{.entry = demands.entry, .registers = demands.registers};
    std::erase_if(spoilt.registers, [&](const cpu::Register& each) {
      return (each.whole == "A'" || each.whole == "F'") == (runs == nullptr);
    });
    source = loadRegisters(spoilt, "'");
  }
  source += loadRegisters(demands, "");
  if (demands.valueOf("IXH") || demands.valueOf("IXL")) {
    source += fmt::format(" ld ix,{}\n", makeWord(demands.valueOf("IXL").value_or(0),
                                                  demands.valueOf("IXH").value_or(0)));
  }
  if (recipe.layout.restoresStack) source += fmt::format(" ld sp,{}\n", demands.stackTop);
  if (demands.racesInterrupts) source += " halt\n";
  return source;
}

class SpectrumBuilder {
 public:
  SpectrumBuilder(const Recipe& recipe, const Demands& demands)
      : packed_{.recipe = recipe, .image = recipe.payload.block},
        payload_(recipe.payload),
        layout_(packed_.recipe.layout),
        demands_(demands),
        room_(payload_, demands),
        joined_(layout_.place == Layout::Place::Joined),
        adaptive_(recipe.scheme.adaptive() != nullptr) {}

  Packed build(Parsing parsing) {
    const int entry = joined_ ? joinWithoutOvertaking(parsing) : setApart(parsing);

    // Only a joined depacker with fixed codes has its stream below it.
    const Bytes stream(packed_.stream.bytes.rbegin(), packed_.stream.bytes.rend());
    const bool streamFirst = joined_ && !adaptive_;
    const int start = entry - (streamFirst ? static_cast<int>(stream.size()) : 0);
    if (start < lowestLoad ||
        !room_.isFree(start, std::min<int>(payload_.block.address, entry + packed_.depackerSize))) {
      throwNoRoom(
          packed_, payload_.block.address - start,
          fmt::format("below it for a depacker: BASIC needs all up to ${:04X}", lowestLoad));
    }
    room_.take(start - loaderStack, start + packed_.depackerSize + static_cast<int>(stream.size()));
    if (adaptive_) placeOdds();

    Segment loaded{static_cast<uint16_t>(start), assemble(entry).block().bytes};
    loaded.bytes.insert(streamFirst ? loaded.bytes.begin() : loaded.bytes.end(), stream.begin(),
                        stream.end());
    packed_.program = payload_.rest;
    packed_.program.segments.push_back(std::move(loaded));
    packed_.program.entry = entry;
    return std::move(packed_);
  }

 private:
  using Lengths = codec::RunFormat::Lengths;

  Scheme& scheme() { return packed_.recipe.scheme; }
  bool hasByteLengths() { return !adaptive_ && scheme().runs()->lengths == Lengths::Bytes; }

  /// What runs between a joined depacker and the program's entry. It is packed with the program.
  Bytes leadIn() const {
    const int nops = layout_.nops;
    constexpr int farthestJump = 127;
    std::string source = restoreState(packed_.recipe, demands_);
    const int distance = payload_.entry - payload_.block.address;
    // The adaptive depacker's last jump stays, and gets another distance.
    Bytes bytes(adaptive_ ? 1 + nops : 0);
    if (adaptive_ && source.empty() && nops == 0 && distance >= 0 && distance <= farthestJump) {
      bytes.front() = distance;
      return bytes;
    }
    if (distance != 0) {
      source += distance > 0 && distance <= farthestJump ? fmt::format(" jr $+{}\n", 2 + distance)
                                                         : fmt::format(" jp {}\n", payload_.entry);
    }
    append(bytes, codec::assembleAt(lowestLoad, source, Platform::Spectrum).block().bytes);
    return bytes;
  }

  /// Returns the depacker's address, as the next two do.
  int measureJoined() {
    const Program draft = assemble(0);
    const int kept = codec::addressOf(draft, "overwritten");
    packed_.depackerSize = draft.size();
    // A match leaves the stream's pointer on the stack.
    const bool oneCopier = !adaptive_ && !hasByteLengths();
    packed_.closing = {draft.size() - kept,
                       layout_.nops > 0 || (oneCopier && !demands_.readsStack)};
    return packed_.image.address - kept;
  }

  int join(Parsing parsing) {
    Segment& image = packed_.image;
    image.bytes = leadIn();
    image.address = payload_.block.address - image.bytes.size();
    append(image.bytes, payload_.block.bytes);

    // USR leaves the low byte of the address in A and C. Some values will do as they are.
    auto* runs = std::get_if<codec::RunFormat>(&scheme().format);
    if (runs != nullptr && runs->lengths == Lengths::DigitFirst) {
      runs->inherited = 0;
      runs->inherited = lowByte(measureJoined());
      if (!codec::canInherit(*runs->inherited)) runs->inherited.reset();
    }
    const int entry = measureJoined();
    if (std::ssize(image.bytes) < packed_.closing.length) {
      throw Obstacle("the program is too short to overwrite the depacker's end");
    }
    compressImage(packed_, parsing);
    return entry;
  }

  /// An adaptive stream lies where the program will. NOPs, which pack well, put it further down.
  int joinWithoutOvertaking(Parsing parsing) {
    constexpr int costOfNops = 6;
    constexpr int mostTries = 3;
    for (int tries = 0; tries < mostTries; ++tries) {
      const int entry = join(parsing);
      const int streamEnd = entry + packed_.depackerSize + streamSize();
      const int overtaken = streamEnd - (packed_.image.end() - packed_.stream.lead);
      if (!adaptive_ || overtaken <= 0) return entry;
      layout_.nops += overtaken + costOfNops;
    }
    throw Obstacle("the program would overtake the stream");
  }

  int setApart(Parsing parsing) {
    packed_.depackerSize = assemble(0).size();
    // It looks for the end only after literals.
    if (hasByteLengths()) packed_.closing = {1};
    compressImage(packed_, parsing);
    if (layout_.place == Layout::Place::Overlapped) {
      return overlappedStart(packed_, packed_.depackerSize, streamSize());
    }
    const int size = loaderStack + packed_.depackerSize + streamSize();
    const std::optional<int> place = room_.highest(size, lowestLoad, highestEnd);
    if (!place) throwNoRoom(packed_, size, "for the packed block and BASIC's stack");
    return *place + loaderStack;
  }

  void placeOdds() {
    const std::optional<int> place = room_.highest(oddsSize, lowestLoad, highestEnd, oddsSize);
    if (!place) throwNoRoom(packed_, oddsSize, "for the depacker's odds");
    odds_ = *place;
  }

  int streamSize() const { return static_cast<int>(packed_.stream.bytes.size()); }

  Program assemble(int origin) {
    codec::Fields fields = commonFields(packed_);
    fields.flags["joined"] = joined_;
    std::string_view pattern = embedded::adaptiveZ80();
    if (const codec::RunFormat* runs = scheme().runs()) {
      pattern = hasByteLengths() ? embedded::bytesZ80() : embedded::runsZ80();
      fields.flags["reuses"] = runs->reusesOffset;
      fields.flags["digit_first"] = runs->lengths == Lengths::DigitFirst;
      fields.flags["inherits"] = runs->inherited.has_value();
    } else {
      fields.flags["ends_in_match"] = layout_.nops > 0;
      fields.flags["last_loaded"] = payload_.rest.segments.empty();
      fields.texts["odds"] = codec::hexWord(odds_);
      fields.texts["same_pages"] = (odds_ & oddsSize) != 0 ? "nz" : "z";
      fields.texts["after_literal"] = scheme().adaptive()->recallsKind ? "token" : "after_match";
    }
    std::string source = codec::expand(pattern, fields);
    if (!joined_) {
      // The ROM's interrupt routine would write into a program that covers its variables.
      const bool quiet = coversBasic(packed_.image);
      source =
          fmt::format("{}{}finish:\n{}{} jp {}\n", quiet ? " di\n" : "", source,
                      restoreState(packed_.recipe, demands_), quiet ? " ei\n" : "", payload_.entry);
    }
    source += fmt::format("stream_end equ $+{}\n", streamSize());
    return codec::assembleAt(origin, source, Platform::Spectrum);
  }

  Packed packed_;
  const Payload& payload_;
  Layout& layout_;
  const Demands& demands_;
  Room room_;
  bool joined_;
  bool adaptive_;
  int odds_ = 0;
};

}  // namespace

bool coversBasic(const Segment& block) {
  constexpr int systemVariables = 0x5B00;
  return block.address < lowestLoad && block.end() > systemVariables;
}

Packed buildForSpectrum(const Recipe& recipe, const Demands& demands, Parsing parsing) {
  return SpectrumBuilder(recipe, demands).build(parsing);
}

}  // namespace sizelab::pack
