#pragma once

#include <algorithm>
#include <vector>

#include "support/bytes.hpp"

/// What the LZ formats have in common. Data is in the order in which it is unpacked.
namespace sizelab::codec {

inline constexpr int pageSize = 0x100;

/// A run of literal bytes, or a match: a copy of bytes that came `offset` earlier.
struct Token {
  int length = 0;
  int offset = 0;

  bool isMatch() const { return offset != 0; }
};

using Tokens = std::vector<Token>;

/// All that earlier tokens tell about the next one.
struct History {
  int offset = 0;    ///< Of the last match.
  int literals = 0;  ///< Since then.

  History after(Token token) const {
    return token.isMatch() ? History{token.offset, 0} : History{offset, literals + token.length};
  }
};

/// What the last token must be, for the depacker to stop.
struct Closing {
  int length = 0;  ///< At least.
  bool mayBeMatch = false;
};

/// What a depacker cannot do.
struct TokenLimits {
  int farthest = addressSpaceSize - 1;
  int longest = addressSpaceSize - 1;
  Closing closing;
  /// The depacker stops when a token leaves a whole number of pages to go, so only the last may.
  bool stopsOnPage = false;
  /// Its counter runs a page too far if a length is a whole number of pages.
  bool miscountsPages = false;

  bool canCount(int length) const {
    return length <= longest && (!miscountsPages || length % pageSize != 0);
  }
};

/// A parse takes time in proportion to the data's size and to these.
struct Effort {
  int ways = 1;        ///< How many ways to reach each byte are kept.
  int neighbours = 1;  ///< How many of the nearest matches are tried, besides ever longer ones.
};

struct Stream {
  Bytes bytes;  ///< In the order in which they are read.
  /// The coder's first state, which is a constant in the depacker.
  unsigned state = 0;
  /// How far the bytes written ever get ahead of the bytes read.
  int lead = 0;
  /// For each byte of the data, its share of its token's bits.
  std::vector<float> bits;

  /// Notes the next bytes of the data, for which so many of the stream must have been read.
  void account(int length, float cost, int bytesRead) {
    bits.insert(bits.end(), length, cost / static_cast<float>(length));
    lead = std::max(lead, static_cast<int>(bits.size()) - bytesRead);
  }
};

}  // namespace sizelab::codec
