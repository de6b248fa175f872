#include "codec/lz_runs.hpp"

#include <bit>

#include "codec/lz_parser.hpp"

namespace sizelab::codec {
namespace {

using Lengths = RunFormat::Lengths;

bool reuses(const RunFormat& format, History history, int offset) {
  return format.reusesOffset && history.literals > 0 && offset == history.offset;
}

/// The number that stands for a token's length. With flags, a match of one byte would never pay
/// for a new offset, so those count from two.
int countOf(const RunFormat& format, History history, Token token) {
  const bool fromTwo = token.isMatch() && format.lengths != Lengths::Bytes;
  return token.length - (fromTwo && !reuses(format, history, token.offset) ? 1 : 0);
}

float bitsForCount(const RunFormat& format, int count) {
  if (count == 0) return 0;
  if (format.lengths == Lengths::Bytes) return 8;
  return 2 * static_cast<float>(std::bit_width(static_cast<unsigned>(count)));
}

/// How many digits must be shifted into the length's register before it holds these.
int digitsAfterInherited(const RunFormat& format, unsigned digits) {
  const uint8_t inherited = *format.inherited;
  // Both depackers add one to it, and one of them has taken one off before.
  unsigned held = inherited + (format.reusesOffset ? 0 : 1);
  for (uint8_t pairs = inherited; pairs != 0x80; pairs <<= 2) {
    held = held << 1 | pairs >> 7;
  }
  int count = 1;
  while (lowByte(held << count) != digits >> count << count)
    ++count;
  return count;
}

struct RunPrices {
  struct Memory {};

  RunFormat format;
  TokenLimits limits;

  static Memory learn(Memory, History, Token, uint8_t) { return {}; }

  float literal(Memory, History history, uint8_t) const {
    if (history.literals == limits.longest) return impossible;
    return 8 + bitsForRun(history, history.literals + 1) - bitsForRun(history, history.literals);
  }

  float bitsForRun(History history, int length) const {
    if (!format.inherited || history.offset != 0 || length == 0)
      return bitsForCount(format, length);
    return 2 * static_cast<float>(digitsAfterInherited(format, length << 1 | 1));
  }

  float offset(Memory, History history, int offset) const {
    const bool mayFollow =
        history.literals > 0 ? limits.canCount(history.literals) : format.lengths != Lengths::Bytes;
    if (!mayFollow) return impossible;
    return reuses(format, history, offset) ? 0 : 8;
  }

  float length(Memory, History history, Token token) const {
    const int count = countOf(format, history, token);
    return count > 0 ? bitsForCount(format, count) : impossible;
  }
};

class RunWriter {
 public:
  explicit RunWriter(const RunFormat& format)
      : format_(format),
        isZ80_(format.platform == Platform::Spectrum),
        // The Z80 looks for the end of its bits only before a pair.
        room_(isZ80_ ? 6 : 7),
        place_(0x80) {
    stream_.state = 0x80 >> room_;
    if (format.inherited) room_ = 0;
  }

  void token(History history, Token token, ByteView bytes) {
    const int before = bitCount_;
    const bool newOffset = token.isMatch() && !reuses(format_, history, token.offset);
    count(countOf(format_, history, token), !newOffset);
    // See the `xor` in runs_z80.asm.
    if (newOffset) byte(token.offset ^ (isZ80_ && format_.reusesOffset ? 0x08 : 0));
    for (const uint8_t literal : token.isMatch() ? ByteView() : bytes) {
      byte(literal);
    }
    stream_.account(token.length, static_cast<float>(bitCount_ - before),
                    static_cast<int>(stream_.bytes.size()));
  }

  Stream finish() { return std::move(stream_); }

 private:
  void count(unsigned value, bool flag) {
    if (format_.lengths == Lengths::Bytes) return byte(value);
    const unsigned digits = value << 1 | (flag ? 1 : 0);
    const int needed = format_.inherited && bitCount_ == 0
                           ? digitsAfterInherited(format_, digits)
                           : static_cast<int>(std::bit_width(digits)) - 1;
    for (int index = needed - 1; index >= 0; --index) {
      const bool digit = (digits >> index & 1) != 0;
      const bool more = index > 0;
      bit(format_.lengths == Lengths::DigitFirst ? digit : more);
      bit(format_.lengths == Lengths::DigitFirst ? more : digit);
    }
  }

  void byte(uint8_t value) {
    if (isZ80_) {
      stream_.bytes.push_back(value);
      bitCount_ += 8;
      return;
    }
    for (int index = 7; index >= 0; --index) {
      bit((value >> index & 1) != 0);
    }
  }

  void bit(bool value) {
    if (room_ == 0) {
      holder_ = stream_.bytes.size();
      stream_.bytes.push_back(0);
      room_ = 8;
      place_ = 0x80;
    }
    if (value && holder_) stream_.bytes[*holder_] |= place_;
    if (value && !holder_) stream_.state |= place_;
    place_ >>= 1;
    --room_;
    ++bitCount_;
  }

  RunFormat format_;
  bool isZ80_;
  Stream stream_;
  std::optional<size_t> holder_;  ///< The byte that takes bits, once the state is full.
  int room_;
  uint8_t place_;
  int bitCount_ = 0;
};

}  // namespace

bool canInherit(uint8_t byte) {
  constexpr uint8_t more = 0x40;
  while ((byte & more) != 0)
    byte <<= 2;
  return byte == 0x80;
}

Tokens parseRuns(ByteView data, const RunFormat& format, TokenLimits limits, Effort effort) {
  limits.farthest = 0xFF;
  const RunPrices prices{format, limits};
  Tokens tokens = LzParser(data, prices, limits, effort).parse();
  if (!tokens.empty() && !limits.canCount(tokens.back().length)) tokens.clear();
  return tokens;
}

Stream encodeRuns(ByteView data, const Tokens& tokens, const RunFormat& format) {
  RunWriter writer(format);
  History history;
  for (const Token& token : tokens) {
    writer.token(history, token, data.first(token.length));
    history = history.after(token);
    data = data.subspan(token.length);
  }
  return writer.finish();
}

}  // namespace sizelab::codec
