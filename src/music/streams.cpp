// Tunes written for it: each register reads a table by some bits of one clock. Nothing is unpacked.

#include <fmt/format.h>

#include <bit>

#include "embedded/streams6502.hpp"
#include "embedded/streamsZ80.hpp"
#include "music/player.hpp"
#include "music/stream_layout.hpp"
#include "support/text.hpp"

namespace sizelab::music {
namespace {

bool isPowerOfTwo(size_t number) { return std::has_single_bit(number); }

class StreamWriter {
 public:
  StreamWriter(const Tune& tune, const Settings& settings)
      : tune_(tune),
        settings_(settings),
        order_(settings.order),
        hasOrder_(!order_.pieces.empty()),
        span_(hasOrder_ ? (std::ranges::max(order_.pieces) + 1) * order_.pieceFrames : tune.size()),
        wraps_(!hasOrder_ && tune.loopStart == 0 && isPowerOfTwo(span_)),
        registers_(registersToWrite(tune, settings)) {
    checkLimits();
    for (const int reg : registers_) {
      Timetable timetable;
      for (int frame = 0; frame < tune.size(); ++frame) {
        timetable.require(timeOf(frame), tune.sounds[frame][reg]);
      }
      streams_.push_back(fitStream(timetable));
    }
    if (tune.chip == Chip::Pokey) takeOutAudctl();
  }

  Player write6502(bool aligned) const {
    const StreamLayout layout = layOut(streams_, aligned);
    // Variables in the code can start from any value, which a lead-in needs.
    const bool inZeroPage = settings_.zeroed && tune_.loopStart == 0;
    const int variables = 1 + (hasOrder_ ? 1 : 0) + (settings_.hasMask ? 1 : 0);
    const Area zeroPage = inZeroPage ? placeInZeroPage(settings_, variables) : Area{};
    const bool isLong = !wraps_ && !hasOrder_ && span_ > 0x80;

    codec::Fields fields = commonFields(layout);
    fields.flags.insert({{"zero_page", inZeroPage},
                         {"long", isLong},
                         {"reloads", !wraps_ && !isLong},
                         {"far", layout.values.size() > 0x100},
                         {"aligned", aligned},
                         {"all_slow", std::ranges::count(streams_, 0, &Stream::shift) == 0},
                         {"scattered", !areAdjacent(registers_)},
                         {"sets_audctl", audctl_.has_value()}});
    fields.texts.insert(
        {{"tick_address", codec::hexByte(zeroPage.start)},
         {"piece_address", codec::hexByte(zeroPage.start + 1)},
         {"mute_address", codec::hexByte(zeroPage.end() - 1)},
         {"tick_span", hasOrder_ ? "a piece" : "the tune"},
         {"audctl", codec::hexByte(audctl_.value_or(0))},
         {"first_register", codec::hexWord(pokeyAddress + pokeyOffset(registers_.front()))}});
    add6502Tables(fields, layout);
    return {
        Method::Streams, codec::expand(embedded::streams6502(), fields), {}, zeroPage, "A, X, Y"};
  }

  Player writeZ80() const {
    const StreamLayout layout = layOut(streams_, false);
    // With an order list, the clock is rotated left until a piece's frames fill its top bits.
    const int turn = hasOrder_ ? 8 - std::countr_zero<unsigned>(order_.pieceFrames) : 0;
    std::vector<std::string> rows;
    for (size_t index = 0; index < streams_.size(); ++index) {
      rows.push_back(fmt::format("        db {},{},{}\n        dw music_values+{}",
                                 registers_[index], (streams_[index].shift + turn + 7) % 8 + 1,
                                 codec::hexByte(streams_[index].mask), layout.offsets[index]));
      if (settings_.hasMask)
        rows.push_back("        db " + codec::hexByte(muteBit(registers_[index])));
    }
    Bytes list;
    for (const int piece : order_.pieces) {
      list.insert(list.begin(), timeOfPiece(piece) / order_.pieceFrames);
    }
    codec::Fields fields = commonFields(layout);
    fields.flags.insert({{"wraps", wraps_}, {"shape", tune_.writesShape()}});
    fields.texts.insert({{"stream_table", fmt::to_string(fmt::join(rows, "\n"))},
                         {"tick_step", std::to_string(-(1 << turn))},
                         {"order", codec::dataLines(Platform::Spectrum, list)}});
    return {
        Method::Streams, codec::expand(embedded::streamsZ80(), fields), {}, {}, "AF, BC, DE, HL"};
  }

 private:
  void checkLimits() const {
    if (span_ > (wraps_ || hasOrder_ ? 0x100 : 0xFF)) {
      throw Unsuited{fmt::format("holds a loop of at most 256 frames, and this is {}", span_)};
    }
    const bool piecesSuit = isPowerOfTwo(order_.pieces.size()) &&
                            isPowerOfTwo(order_.pieceFrames) && order_.pieceFrames > 1 &&
                            order_.pieceFrames <= 0x80;
    if (hasOrder_ && !piecesSuit) {
      throw Unsuited{
          fmt::format("follows an order of 1, 2, 4, 8... pieces of 2, 4, 8... 128 "
                      "frames, and this is {} of {}",
                      order_.pieces.size(), order_.pieceFrames)};
    }
    if (settings_.hasMask && tune_.channels().size() > 4)
      throw Unsuited{"masks at most 4 channels"};
  }

  /// The clock counts down, as that is shorter. This is its lowest value within a piece.
  int timeOfPiece(int piece) const { return span_ - (piece + 1) * order_.pieceFrames; }

  int timeOf(int frame) const {
    if (!hasOrder_) return span_ - 1 - frame;
    const int size = order_.pieceFrames;
    return timeOfPiece(order_.pieces[frame / size]) + size - 1 - frame % size;
  }

  static bool areAdjacent(std::span<const int> registers) {
    return pokeyOffset(registers.back()) - pokeyOffset(registers.front()) + 1 ==
           std::ssize(registers);
  }

  /// A constant AUDCTL is cheaper as code if the other registers then need no table of addresses.
  void takeOutAudctl() {
    if (registers_.back() != pokey::audctl || streams_.back().mask != 0 ||
        !areAdjacent(std::span(registers_).first(registers_.size() - 1))) {
      return;
    }
    audctl_ = layOut({&streams_.back(), 1}, false).values[0];
    registers_.pop_back();
    streams_.pop_back();
  }

  /// Written to a volume register, each of these bits is silence.
  int muteBit(int reg) const {
    int bit = 0x80;
    for (const int channel : tune_.channels()) {
      if (volumeRegister(tune_.chip, channel) == reg) return bit;
      bit /= 2;
    }
    return 0;
  }

  codec::Fields commonFields(const StreamLayout& layout) const {
    std::vector<std::string> summary;
    for (size_t index = 0; index < streams_.size(); ++index) {
      const Stream& stream = streams_[index];
      summary.push_back(fmt::format(
          ";   {:<7}{} of {}", registerName(tune_.chip, registers_[index]) + ":",
          counted(std::ssize(stream.entries), "step"), counted(1 << stream.shift, "frame")));
    }
    std::vector<std::string> muteBits;
    for (const int channel : tune_.channels()) {
      muteBits.push_back(fmt::format("{} for {}",
                                     codec::hexByte(muteBit(volumeRegister(tune_.chip, channel))),
                                     channelName(tune_.chip, channel)));
    }
    return {{{"summary", fmt::to_string(fmt::join(summary, "\n"))},
             {"mute_bits", fmt::to_string(fmt::join(muteBits, ", "))},
             {"streams", std::to_string(streams_.size())},
             {"first_tick", std::to_string(hasOrder_ ? 0 : lowByte(span_))},
             {"loop_frames", std::to_string(hasOrder_ ? order_.pieceFrames : tune_.loopFrames())},
             {"order_size", std::to_string(order_.pieces.size())},
             {"values", codec::dataLines(tune_.platform(), layout.values)}},
            {{"order", hasOrder_}, {"mask", settings_.hasMask}}};
  }

  void add6502Tables(codec::Fields& fields, const StreamLayout& layout) const {
    std::map<std::string, Bytes> tables;
    std::vector<std::string> addresses;
    for (size_t index = 0; index < streams_.size(); ++index) {
      tables["shifts"].push_back(streams_[index].shift);
      tables["masks"].push_back(streams_[index].mask);
      tables["offsets"].push_back(layout.offsets[index]);
      tables["mute_table"].push_back(muteBit(registers_[index]));
      tables["registers"].push_back(pokeyOffset(registers_[index]));
      addresses.push_back(fmt::format("music_values+{}", layout.offsets[index]));
    }
    const size_t count = order_.pieces.size();
    for (size_t entry = 0; entry < count; ++entry) {
      tables["order"].push_back(timeOfPiece(order_.pieces[(entry + count - 1) % count]));
    }
    for (const auto& [name, bytes] : tables) {
      fields.texts[name] = codec::dataLines(Platform::Atari, bytes);
    }
    fields.texts["addresses"] = fmt::to_string(fmt::join(addresses, ","));
  }

  const Tune& tune_;
  const Settings& settings_;
  const Order& order_;
  const bool hasOrder_;
  const int span_;    ///< How many values the clock takes.
  const bool wraps_;  ///< The masks alone make the loop.
  std::vector<int> registers_;
  std::vector<Stream> streams_;
  std::optional<uint8_t> audctl_;
};

}  // namespace

std::vector<Player> streamPlayers(const Tune& tune, const Settings& settings) {
  const StreamWriter writer(tune, settings);
  if (tune.chip == Chip::Ay) return {writer.writeZ80()};
  return {writer.write6502(true), writer.write6502(false)};
}

}  // namespace sizelab::music
