#pragma once

#include <array>
#include <span>
#include <string>

#include "codec/bits.hpp"
#include "program/target.hpp"

/// Sequences of 16-bit numbers as gamma codes, and the routines that read them back.
namespace sizelab::codec {

inline constexpr int mostNumberKinds = 4;

struct Number {
  int kind = 0;  ///< Adaptive coding learns each kind's statistics apart.
  unsigned value = 0;
};

struct NumberCode {
  /// 0 and 1 take two bits each and larger numbers one less than otherwise, where 0 takes one.
  bool leadingDigit = true;
  /// Arithmetic coding of each bit by its place in the code. The decoder is about 60 bytes longer.
  bool adaptive = false;
};

/// Bits, for each value.
using NumberCosts = std::vector<float>;

/// What numbers cost as plain bits.
NumberCosts plainCosts(bool leadingDigit, int count);

/// What numbers of one kind cost in a sequence like this one.
NumberCosts costsWithin(std::span<const Number> numbers, int kind, NumberCode code, int count);

Bytes encodeNumbers(std::span<const Number> numbers, NumberCode code);

/// What a caller passes to the adaptive decoder: in A on the Z80, in Y on the 6502.
constexpr int firstContext(int kind) { return kind * 0x100 / mostNumberKinds; }

/// The routine `NAME_number`, and the code that must run before its first call. The caller's source
/// defines `NAME_packed`, the data; `NAME_odds`, a page of RAM, if the code is adaptive; and on the
/// 6502 two places in page zero: `NAME_result` (2 bytes) and `NAME_coder` (4).
struct NumberDecoder {
  std::string setUp;
  std::string routine;
};

NumberDecoder numberDecoder(Platform platform, NumberCode code, const std::string& name);

}  // namespace sizelab::codec
