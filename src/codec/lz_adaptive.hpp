#pragma once

#include "codec/lz.hpp"
#include "program/target.hpp"

/// LZ in which every bit is coded by odds that the depacker learns as it goes. The coder is an
/// asymmetric numeral system with a state of two bytes, which takes in a byte at a time.
namespace sizelab::codec {

struct AdaptiveFormat {
  /// The processors' carries mean opposite things after a subtraction, and so do their bits.
  Platform platform = Platform::Spectrum;
  /// Each bit moves its odds by 1 / 2^patience of the way to certainty.
  int patience = 4;
  uint8_t firstOdds = 0x80;  ///< Of 256, for the bit that the state's lower values stand for.
  /// A token's flags have other odds after a literal than after a match.
  bool recallsKind = false;
  /// So have the lengths of matches that reuse the last offset.
  bool splitsLengths = false;
};

/// `reluctance` is added to the bits of each match. The parse sees only the odds so far, not what
/// a choice does to later ones, so it is worth trying a few values.
Tokens parseAdaptive(ByteView data, const AdaptiveFormat& format, TokenLimits limits, Effort effort,
                     float reluctance = 0);

Stream encodeAdaptive(ByteView data, const Tokens& tokens, const AdaptiveFormat& format);

}  // namespace sizelab::codec
