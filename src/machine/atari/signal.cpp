#include "machine/atari/signal.hpp"

#include <cstring>

namespace sizelab::atari {
namespace {

/// The codes of every byte, for pixels of some bits and some colour clocks each.
template <int Bits, int Clocks>
constexpr auto expansion(std::array<uint8_t, 1 << Bits> codes) {
  std::array<std::array<uint8_t, 8 / Bits * Clocks>, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    for (size_t clock = 0; clock < table[byte].size(); ++clock) {
      table[byte][clock] = codes[(byte >> (8 - Bits - clock / Clocks * Bits)) % codes.size()];
    }
  }
  return table;
}

constexpr auto hiresPairs = expansion<2, 1>({4, 5, 6, 7});
template <int Clocks>
constexpr auto fourColours = expansion<2, Clocks>({0, 4, 5, 6});
template <int Clocks>
constexpr auto twoColours = expansion<1, Clocks>({0, 4});
/// By a character's top bit, or top two.
constexpr std::array fiveColourText{fourColours<1>, expansion<2, 1>({0, 4, 5, 7})};
constexpr std::array wideText{twoColours<1>, expansion<1, 1>({0, 5}), expansion<1, 1>({0, 6}),
                              expansion<1, 1>({0, 7})};

void expand(ByteView bytes, uint8_t* codes, auto codesOf) {
#pragma GCC unroll 4
  for (const uint8_t byte : bytes) {
    const auto& some = codesOf(byte);
    std::memcpy(codes, some.data(), some.size());
    codes += some.size();
  }
}

void expandBitmap(ByteView bytes, uint8_t* codes, const auto& table) {
  expand(bytes, codes, [&](uint8_t byte) -> auto& { return table[byte]; });
}

/// Where the first character has this row.
const uint8_t* fontRow(const RowStyle& style, uint8_t pageMask) {
  const bool doubled = style.mode == 5 || style.mode == 7;
  const bool upsideDown = (style.characterControl & 4) != 0;
  const int row = (doubled ? style.row / 2 : style.row) % 8;
  return style.memory + (style.characterBase & pageMask) * 256 + (upsideDown ? 7 - row : row);
}

/// A name's top bit can hide or invert it. The last quarter of the font has descenders, whose first
/// two rows show as rows 8 and 9.
void expandHiresText(const RowStyle& style, ByteView names, uint8_t* codes) {
  const bool below = style.row == 8 || style.row == 9;
  const bool above = style.mode == 3 && style.row < 2;
  const bool hides = (style.characterControl & 1) != 0;
  const uint8_t inversion = (style.characterControl & 2) != 0 ? 0xFF : 0;
  const uint8_t* font = fontRow(style, 0xFC);
  const auto expandUnless = [&](auto isBlank) {
    expand(names, codes, [&](uint8_t name) -> auto& {
      const uint8_t shape = isBlank(name) ? 0 : font[name % 128 * 8];
      return hiresPairs[shape ^ (static_cast<int8_t>(name) >> 7 & inversion)];
    });
  };
  if (!below && !above && !hides) return expandUnless([](uint8_t) { return false; });
  expandUnless(
      [&](uint8_t name) { return (name % 128 >= 96 ? above : below) || (name >= 128 && hides); });
}

}  // namespace

void encodeRow(const RowStyle& style, ByteView bytes, uint8_t* codes) {
  switch (style.mode) {
    case 0x2:
    case 0x3: return expandHiresText(style, bytes, codes);
    case 0x4:
    case 0x5:
      return expand(bytes, codes, [font = fontRow(style, 0xFC)](uint8_t name) -> auto& {
        return fiveColourText[name / 128][font[name % 128 * 8]];
      });
    case 0x6:
    case 0x7:
      return expand(bytes, codes, [font = fontRow(style, 0xFE)](uint8_t name) -> auto& {
        return wideText[name / 64][font[name % 64 * 8]];
      });
    case 0x8: return expandBitmap(bytes, codes, fourColours<4>);
    case 0x9: return expandBitmap(bytes, codes, twoColours<2>);
    case 0xA: return expandBitmap(bytes, codes, fourColours<2>);
    case 0xB:
    case 0xC: return expandBitmap(bytes, codes, twoColours<1>);
    case 0xD:
    case 0xE: return expandBitmap(bytes, codes, fourColours<1>);
    default: return expandBitmap(bytes, codes, hiresPairs);
  }
}

}  // namespace sizelab::atari
