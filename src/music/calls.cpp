// Tunes of any length: the player follows the copies as nested calls, and stores no values.

#include <fmt/format.h>

#include "codec/copy_parser.hpp"
#include "embedded/calls6502.hpp"
#include "embedded/callsZ80.hpp"
#include "music/player.hpp"

namespace sizelab::music {
namespace {

constexpr int mostCallFrames = 65000;

/// A register, or on the AY two that make a period.
struct Lane {
  int reg = 0;
  bool isPair = false;
};

std::vector<Lane> lanesOf(const Tune& tune, const Settings& settings) {
  const auto startsPair = [&](int reg) {
    return tune.chip == Chip::Ay && (reg == 0 || reg == 2 || reg == 4 || reg == ay::envelopePeriod);
  };
  std::vector<Lane> lanes;
  for (const int reg : groupedByKind(tune.chip, registersToWrite(tune, settings))) {
    if (!startsPair(reg - 1)) lanes.push_back({reg, startsPair(reg)});
  }
  return lanes;
}

/// With a shape to play, the Z80 skips any single register whose value has bit 15 set.
codec::Sample laneSample(const Sound& sound, Lane lane, bool hasShape) {
  const codec::Sample& low = sound[lane.reg];
  if (lane.isPair) {
    const codec::Sample& high = sound[lane.reg + 1];
    return {makeWord(low.mask, high.mask), makeWord(low.lowest, high.lowest),
            makeWord(low.highest, high.highest)};
  }
  if (!hasShape || low.mask == 0) return low;
  if (lane.reg == dumps::envelopeShape && low.lowest >= 0x80) return {0xFFFF, 0xFFFF, 0xFFFF};
  return {makeWord(low.mask, 0x80), low.lowest, low.highest};
}

class CallWriter {
 public:
  CallWriter(const Tune& tune, const Settings& settings, float haste)
      : tune_(tune),
        settings_(settings),
        haste_(haste),
        isAtari_(tune.chip == Chip::Pokey),
        hasShape_(tune.writesShape()),
        lanes_(lanesOf(tune, settings)),
        stepSize_(isAtari_ ? 5 : 6),
        kinds_(isAtari_ ? Kinds{.link = 0, .delta = 1, .length = 2}
                        : Kinds{.link = 2, .delta = 0, .length = 1}) {
    // The loop is a section of its own, so that a step starts there.
    for (const Lane& lane : lanes_) {
      for (int frame = 0; frame < tune.size(); ++frame) {
        if (frame == 0 || frame == tune.loopStart) sections_.emplace_back();
        sections_.back().push_back(laneSample(tune.sounds[frame], lane, hasShape_));
      }
    }
  }

  /// Parses again, with the costs that the last parse would have in this code.
  Player write(codec::NumberCode code) {
    parse(code);
    const int stepsSize = std::ssize(numbers_) / 3 * stepSize_;
    const int stepsRoom = wholePages(stepsSize);
    const Area ram = placeRam(tune_.platform(), settings_, stepsRoom + stacksSize());
    // The steps end with a page, which makes the test for their end short.
    const int stacks = ram.start + stepsRoom;
    const int steps = stacks - stepsSize;

    codec::Fields fields = commonFields(code, steps, stacks);
    if (isAtari_) {
      const Area zeroPage = placeInZeroPage(settings_, 12);
      add6502Tables(fields, steps);
      return {Method::Calls, codec::expand(embedded::calls6502(), fields), ram, zeroPage,
              "A, X, Y"};
    }
    addZ80Table(fields, steps, stacks);
    return {
        Method::Calls,
        codec::expand(embedded::callsZ80(), fields),
        ram,
        {},
        code.adaptive ? "AF, BC, DE, HL, IX; music_init also BC', DE', HL'" : "AF, BC, DE, HL, IX"};
  }

 private:
  /// A step's three numbers, in the order that suits the player.
  struct Kinds {
    int link;
    int delta;
    int length;
  };

  int stacksSize() const { return 0x100 * std::ssize(lanes_); }
  bool hasLeadIn() const { return tune_.loopStart > 0; }

  void parse(codec::NumberCode code) {
    const int valueBits = isAtari_ ? 8 : 16;
    const int mostSteps = std::max(1, (settings_.mostRam - stacksSize()) / stepSize_);
    const auto copies = codec::parseCopies(
        sections_, {.reach = codec::Reach::CopyStarts,
                    .valueBits = valueBits,
                    .linkCosts = codec::costsWithin(numbers_, kinds_.link, code, mostSteps),
                    .lengthCosts = codec::costsWithin(numbers_, kinds_.length, code, tune_.size()),
                    .deltaCosts = codec::costsWithin(numbers_, kinds_.delta, code, 1 << valueBits),
                    .chainCost = haste_});
    if (!copies) {
      throw Unsuited{fmt::format("needs more than {} bytes of RAM", settings_.mostRam)};
    }
    numbers_.clear();
    firstSteps_.clear();
    for (const std::vector<codec::Copy>& section : *copies) {
      firstSteps_.push_back(std::ssize(numbers_) / 3);
      for (const codec::Copy& copy : section) {
        const auto step = numbers_.insert(numbers_.end(), {{0}, {1}, {2}});
        step[kinds_.link].value = copy.link;
        step[kinds_.delta].value = codec::zigzag(copy.delta, valueBits);
        step[kinds_.length].value = copy.length - 1;
      }
    }
  }

  codec::Fields commonFields(codec::NumberCode code, int steps, int stacks) const {
    const codec::NumberDecoder decoder = codec::numberDecoder(tune_.platform(), code, "music");
    const Bytes packed = codec::encodeNumbers(numbers_, code);
    codec::Fields fields{{{"steps", codec::hexWord(steps)},
                          {"stacks", codec::hexWord(stacks)},
                          {"stacks_page", codec::hexByte(highByte(stacks))},
                          {"set_up", decoder.setUp},
                          {"number_routine", decoder.routine},
                          {"loop_left", std::to_string(tune_.loopFrames() - 1)},
                          {"lead_in_left", std::to_string(tune_.loopStart - 1)},
                          {"packed", codec::dataLines(tune_.platform(), packed)}},
                         {{"adaptive", code.adaptive},
                          {"lead_in", hasLeadIn()},
                          {"shape", hasShape_},
                          {"long", tune_.size() > 0x8000}}};
    for (const int kind : {0, 1, 2}) {
      fields.texts[fmt::format("context{}", kind)] = std::to_string(codec::firstContext(kind));
    }
    return fields;
  }

  /// The address of a lane's loop, and then of any lead-in.
  std::vector<int> startsOf(size_t lane, int steps) const {
    const auto address = [&](size_t section) { return steps + firstSteps_[section] * stepSize_; };
    if (!hasLeadIn()) return {address(lane)};
    return {address(2 * lane + 1), address(2 * lane)};
  }

  void add6502Tables(codec::Fields& fields, int steps) const {
    std::map<std::string, Bytes> tables;
    for (const Lane& lane : lanes_) {
      tables["registers"].push_back(pokeyOffset(lane.reg));
      tables["tops"].push_back(hasLeadIn() ? 1 : 0);
    }
    for (size_t part = 0; part < sections_.size() / lanes_.size(); ++part) {
      for (size_t lane = 0; lane < lanes_.size(); ++lane) {
        tables["starts_low"].push_back(lowByte(startsOf(lane, steps)[part]));
        tables["starts_high"].push_back(highByte(startsOf(lane, steps)[part]));
      }
    }
    for (const auto& [name, bytes] : tables) {
      fields.texts[name] = codec::dataLines(Platform::Atari, bytes);
    }
    fields.texts["lanes"] = std::to_string(lanes_.size());
    fields.texts["zero_page"] = codec::hexByte(settings_.zeroPage);
  }

  void addZ80Table(codec::Fields& fields, int steps, int stacks) const {
    std::vector<std::string> rows;
    for (size_t lane = 0; lane < lanes_.size(); ++lane) {
      Bytes row;
      appendWord(row, stacks + 0x100 * lane + (hasLeadIn() ? 0xFE : 0xFF));
      row.push_back(2 * lanes_[lane].reg + (lanes_[lane].isPair ? 1 : 0));
      for (const int start : startsOf(lane, steps)) {
        appendWord(row, start);
      }
      rows.push_back(codec::dataLines(Platform::Spectrum, row));
      fields.texts["lane_size"] = std::to_string(row.size());
    }
    fields.texts["lanes"] = fmt::to_string(fmt::join(rows, "\n"));
    fields.texts["last_stack_page"] = codec::hexByte(highByte(stacks + stacksSize() - 1));
  }

  const Tune& tune_;
  const Settings& settings_;
  const float haste_;
  const bool isAtari_;
  const bool hasShape_;
  const std::vector<Lane> lanes_;
  const int stepSize_;
  const Kinds kinds_;
  std::vector<codec::Section> sections_;
  std::vector<codec::Number> numbers_;
  std::vector<int> firstSteps_;  ///< Of each section.
};

}  // namespace

std::vector<Player> callPlayers(const Tune& tune, const Settings& settings, float haste) {
  if (tune.size() > mostCallFrames) {
    throw Unsuited{fmt::format("holds at most {} frames", mostCallFrames)};
  }
  CallWriter writer(tune, settings, haste);
  Variants variants;
  // Adaptive codes come after a parse that they can take their costs from.
  for (const codec::NumberCode code : {codec::NumberCode{.leadingDigit = true},
                                       {.leadingDigit = true, .adaptive = true},
                                       {.leadingDigit = false, .adaptive = true}}) {
    variants.add([&] { return writer.write(code); });
  }
  return variants.take();
}

}  // namespace sizelab::music
