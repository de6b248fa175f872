#include "codec/numbers.hpp"

#include <cmath>

#include "codec/source_template.hpp"
#include "embedded/numbers6502.hpp"
#include "embedded/numbersZ80.hpp"

namespace sizelab::codec {
namespace {

/// Binary arithmetic coding with an 8-bit range, which the decoders can keep in one register.
class RangeEncoder {
 public:
  RangeEncoder() { odds_.fill(0x80); }

  void put(int context, bool bit) {
    for (; range_ < 0x80; range_ *= 2) {
      low_.push_back(false);
    }
    uint8_t& odds = odds_[context];
    const int split = range_ * odds >> 8;
    if (bit) addToLow(split);
    range_ = bit ? range_ - split : split;
    odds += (bit ? 0 : 15) - (odds >> 4);
  }

  Bytes finish() const { return packBits(low_); }

 private:
  void addToLow(int amount) {
    for (auto digit = low_.rbegin(); amount != 0; ++digit, amount >>= 1) {
      amount += *digit ? 1 : 0;
      *digit = (amount & 1) != 0;
    }
  }

  Bits low_;
  int range_ = 1;
  std::array<uint8_t, 0x100> odds_{};  ///< Of a 0, in 256ths.
};

/// For each place in a code, a figure for a 0 and for a 1.
using PlaceTable = std::array<std::array<float, 2>, firstContext(1)>;

NumberCosts sumOverPlaces(const PlaceTable& bits, bool leadingDigit, int count) {
  NumberCosts costs(count);
  for (int value = 0; value < count; ++value) {
    int place = 0;
    spellNumber(value, leadingDigit, [&](bool bit) { costs[value] += bits[place++][bit]; });
  }
  return costs;
}

}  // namespace

NumberCosts plainCosts(bool leadingDigit, int count) {
  PlaceTable bits{};
  bits.fill({1, 1});
  return sumOverPlaces(bits, leadingDigit, count);
}

NumberCosts costsWithin(std::span<const Number> numbers, int kind, NumberCode code, int count) {
  if (!code.adaptive) return plainCosts(code.leadingDigit, count);
  PlaceTable seen{};
  seen.fill({2, 2});
  for (const Number& number : numbers) {
    if (number.kind != kind) continue;
    int place = 0;
    spellNumber(number.value, code.leadingDigit, [&](bool bit) { ++seen[place++][bit]; });
  }
  // Whole 16ths of a bit add up exactly, so that every computer finds the same parse.
  const auto bits = [](double share) { return std::round(-16 * std::log2(share)) / 16; };
  for (auto& [zeros, ones] : seen) {
    const double share = zeros / (zeros + ones);
    zeros = static_cast<float>(bits(share));
    ones = static_cast<float>(bits(1 - share));
  }
  return sumOverPlaces(seen, code.leadingDigit, count);
}

Bytes encodeNumbers(std::span<const Number> numbers, NumberCode code) {
  Bits plain;
  RangeEncoder encoder;
  for (const Number& number : numbers) {
    int context = firstContext(number.kind);
    spellNumber(number.value, code.leadingDigit, [&](bool bit) {
      code.adaptive ? encoder.put(context++, bit) : plain.push_back(bit);
    });
  }
  return code.adaptive ? encoder.finish() : packBits(plain);
}

NumberDecoder numberDecoder(Platform platform, NumberCode code, const std::string& name) {
  const auto part = [&](bool isSetUp) {
    return expand(
        platform == Platform::Atari ? embedded::numbers6502() : embedded::numbersZ80(),
        {{{"name", name}},
         {{"set_up", isSetUp}, {"adaptive", code.adaptive}, {"leading_digit", code.leadingDigit}}});
  };
  return {part(true), part(false)};
}

}  // namespace sizelab::codec
