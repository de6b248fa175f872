#include "codec/lz_adaptive.hpp"

#include <bit>
#include <cmath>
#include <memory>

#include "codec/lz_parser.hpp"

namespace sizelab::codec {
namespace {

/// The depackers lay their contexts out in other ways. All that matters is which are distinct.
namespace context {
constexpr int perNumber = 32;
constexpr int afterMatch = pageSize;  // Below are the nodes of the literals' tree.
constexpr int afterLiteral = afterMatch + 2;
constexpr int offset = afterLiteral + 2;
constexpr int length = offset + perNumber;
constexpr int reusedLength = length + perNumber;
constexpr int count = reusedLength + perNumber;
}  // namespace context

/// For each context, how many of the 256 values of the state's low byte mean its low bit.
using Odds = std::array<uint8_t, context::count>;

constexpr int widthOf(uint8_t odds, bool low) { return low ? odds : 0x100 - odds; }

/// Tells a sink each decision of a token, as `sink(context, low)`.
class Model {
 public:
  explicit Model(const AdaptiveFormat& format)
      : format_(format), oneIsLow_(format.platform == Platform::Spectrum) {
    const int lowest = oneIsLow_ ? 0 : 1;
    for (int odds = 1; odds < 0x100; ++odds) {
      learnt_[0][odds] = averaged(odds, lowest);
      learnt_[1][odds] = averaged(odds, 0x100 - lowest);
      bitsFor_[odds] = 8 - std::log2(static_cast<float>(odds));
    }
  }

  void literal(History history, uint8_t byte, auto sink) const {
    sink(flagsAfter(history), oneIsLow_);
    for (int node = 1, index = 7; index >= 0; --index) {
      const bool bit = (byte >> index & 1) != 0;
      sink(node, bit == oneIsLow_);
      node += node + (bit ? 1 : 0);
    }
  }

  void offset(History history, int offset, auto sink) const {
    const bool reused = offset == history.offset;
    sink(flagsAfter(history), !oneIsLow_);
    sink(flagsAfter(history) + 1, reused == oneIsLow_);
    if (!reused) number(context::offset, offset, sink);
  }

  void length(History history, Token match, auto sink) const {
    const bool apart = format_.splitsLengths && match.offset == history.offset;
    number(apart ? context::reusedLength : context::length, match.length, sink);
  }

  /// A match, or one literal.
  void step(History history, Token token, uint8_t firstByte, auto sink) const {
    if (!token.isMatch()) return literal(history, firstByte, sink);
    offset(history, token.offset, sink);
    length(history, token, sink);
  }

  Odds firstOdds() const {
    Odds odds;
    odds.fill(format_.firstOdds);
    return odds;
  }
  void learn(uint8_t& odds, bool low) const { odds = learnt_[low ? 1 : 0][odds]; }
  float bitsFor(uint8_t odds, bool low) const { return bitsFor_[widthOf(odds, low)]; }

 private:
  /// As the depackers do it: add with carry and halve, again and again.
  uint8_t averaged(int odds, int target) const {
    int sum = target + odds;
    for (int round = 1; round < format_.patience; ++round) {
      sum = (sum + 1) / 2 + odds;
    }
    return sum / 2;
  }

  int flagsAfter(History history) const {
    return format_.recallsKind && history.literals > 0 ? context::afterLiteral
                                                       : context::afterMatch;
  }

  void number(int first, unsigned value, auto sink) const {
    for (int index = static_cast<int>(std::bit_width(value)) - 2; index >= 0; --index) {
      sink(first++, oneIsLow_);
      sink(first++, ((value >> index & 1) != 0) == oneIsLow_);
    }
    sink(first, !oneIsLow_);
  }

  AdaptiveFormat format_;
  bool oneIsLow_;
  std::array<std::array<uint8_t, 0x100>, 2> learnt_{};
  std::array<float, 0x100> bitsFor_{};
};

struct AdaptivePrices {
  using Memory = std::shared_ptr<const Odds>;

  Model model;
  float reluctance = 0;
  Odds first = model.firstOdds();

  const Odds& oddsIn(const Memory& memory) const { return memory ? *memory : first; }

  auto adding(float& bits, const Memory& memory) const {
    return [&, &odds = oddsIn(memory)](int at, bool low) { bits += model.bitsFor(odds[at], low); };
  }

  Memory learn(const Memory& memory, History history, Token token, uint8_t byte) const {
    auto odds = std::make_shared<Odds>(oddsIn(memory));
    model.step(history, token, byte, [&](int at, bool low) { model.learn((*odds)[at], low); });
    return odds;
  }

  float literal(const Memory& memory, History history, uint8_t byte) const {
    float bits = 0;
    model.literal(history, byte, adding(bits, memory));
    return bits;
  }

  float offset(const Memory& memory, History history, int offset) const {
    float bits = reluctance;
    model.offset(history, offset, adding(bits, memory));
    return bits;
  }

  float length(const Memory& memory, History history, Token token) const {
    float bits = 0;
    model.length(history, token, adding(bits, memory));
    return bits;
  }
};

struct Decision {
  uint8_t odds = 0;
  bool low = false;
  bool readsByte = false;
  int completes = 0;  ///< The length of the match or literal of which it is the last.
};

std::vector<Decision> decisionsOf(ByteView data, const Tokens& tokens, const Model& model) {
  std::vector<Decision> decisions;
  Odds odds = model.firstOdds();
  History history;
  int place = 0;
  for (const Token& token : tokens) {
    const Token step = token.isMatch() ? token : Token{1, 0};
    for (const int end = place + token.length; place < end; place += step.length) {
      model.step(history, step, data[place], [&](int at, bool low) {
        decisions.push_back({odds[at], low});
        model.learn(odds[at], low);
      });
      decisions.back().completes = step.length;
      history = history.after(step);
    }
  }
  return decisions;
}

/// Runs the depacker's arithmetic backwards, from the least state in which it could end.
Stream unwind(std::vector<Decision>& decisions) {
  Stream stream;
  unsigned& state = stream.state;
  for (size_t index = decisions.size(); index-- > 0;) {
    const Decision& decision = decisions[index];
    const unsigned width = widthOf(decision.odds, decision.low);
    state = std::max(state, width);
    if (state >= width << 8) {
      stream.bytes.push_back(lowByte(state));
      decisions[index + 1].readsByte = true;
      state >>= 8;
    }
    state = (state / width << 8) + state % width + (decision.low ? 0 : decision.odds);
  }
  std::ranges::reverse(stream.bytes);
  return stream;
}

}  // namespace

Tokens parseAdaptive(ByteView data, const AdaptiveFormat& format, TokenLimits limits, Effort effort,
                     float reluctance) {
  const AdaptivePrices prices{Model(format), reluctance};
  return LzParser(data, prices, limits, effort).parse();
}

Stream encodeAdaptive(ByteView data, const Tokens& tokens, const AdaptiveFormat& format) {
  const Model model(format);
  std::vector<Decision> decisions = decisionsOf(data, tokens, model);
  Stream stream = unwind(decisions);
  int bytesRead = 0;
  float bits = 0;
  for (const Decision& decision : decisions) {
    bits += model.bitsFor(decision.odds, decision.low);
    bytesRead += decision.readsByte ? 1 : 0;
    if (decision.completes == 0) continue;
    // Once the stream is used up, nothing can be overtaken.
    stream.account(decision.completes, std::exchange(bits, 0),
                   bytesRead == std::ssize(stream.bytes) ? addressSpaceSize : bytesRead);
  }
  return stream;
}

}  // namespace sizelab::codec
