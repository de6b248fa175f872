#pragma once

#include <optional>

#include "codec/lz.hpp"
#include "program/target.hpp"

/// LZ formats with fixed codes and tiny depackers. Literals come in runs, and offsets are a byte.
namespace sizelab::codec {

struct RunFormat {
  enum class Lengths {
    /// A byte each. There are no flags: runs and matches take turns.
    Bytes,
    /// Pairs of bits: a digit, then whether more follow. The last digit is the token's flag.
    DigitFirst,
    /// The same with each pair swapped, which keeps the flag out of the length's register.
    DigitLast,
  };

  /// The Z80 takes whole bytes from between the bytes of bits. The 6502 reads them as bits too.
  Platform platform = Platform::Spectrum;
  Lengths lengths = Lengths::DigitLast;
  /// No run can follow a run, so there its flag stands for a match at the last offset.
  bool reusesOffset = false;
  /// A byte that the depacker finds in its registers and does not trouble to clear. It stands for
  /// the state, and for the first length's leading digits.
  std::optional<uint8_t> inherited;
};

/// Whether the bits in this byte leave the first length open, in a `DigitFirst` format.
bool canInherit(uint8_t byte);

/// Nothing if the data cannot be written within the limits.
Tokens parseRuns(ByteView data, const RunFormat& format, TokenLimits limits, Effort effort);

/// The state is the first bits, followed by a 1 that marks their end.
Stream encodeRuns(ByteView data, const Tokens& tokens, const RunFormat& format);

}  // namespace sizelab::codec
