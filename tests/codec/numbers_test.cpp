#include "codec/numbers.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "codec/bare_machine.hpp"
#include "codec/source_template.hpp"

namespace sizelab::codec {
namespace {

/// `next` reads a number of the kind whose context is in A, and leaves it at $80 or $7080.
/// A bare machine keeps no registers between calls, so the Z80 saves its own.
constexpr std::string_view readerZ80 = R"(test_odds equ $7100
start:
{set_up}
keep
 ld (saved+1),bc
 ld (saved+5),ix
 exx
 ld (saved+9),bc
 ld (saved+12),de
 ld (saved+15),hl
 ret
next:
saved:
 ld bc,0
 ld ix,0
 exx
 ld bc,0
 ld de,0
 ld hl,0
 exx
 call test_number
 ld ($7080),de
 jr keep
)";

constexpr std::string_view reader6502 = R"(test_odds equ $7100
test_result equ $80
test_coder equ $82
start
{set_up}
keep
 rts
next
 tay
)";

std::vector<unsigned> decode(Platform platform, NumberCode code, std::span<const Number> numbers) {
  const bool isAtari = platform == Platform::Atari;
  const NumberDecoder decoder = numberDecoder(platform, code, "test");
  const Fields fields{{{"set_up", decoder.setUp}}};
  const Program program = assembleAt(
      0x80F0,
      fmt::format("{}{}test_packed\n{}", expand(isAtari ? reader6502 : readerZ80, fields),
                  decoder.routine, dataLines(platform, encodeNumbers(numbers, code))),
      platform);
  BareMachine machine(program);
  constexpr Cycles patience{100'000};
  EXPECT_TRUE(machine.call(addressOf(program, "start"), patience));
  std::vector<unsigned> values;
  for (const Number& number : numbers) {
    EXPECT_TRUE(machine.call(addressOf(program, "next"), patience, firstContext(number.kind)));
    values.push_back(wordAt(machine.memory, isAtari ? 0x80 : 0x7080));
  }
  return values;
}

TEST(Numbers, ComeBackFromEveryDecoder) {
  std::mt19937 random(1);
  std::vector<Number> numbers{{0, 0}, {1, 0xFFFF}, {2, 0xFFFE}, {3, 254}, {0, 255}, {1, 256}};
  for (int count = 0; count < 2000; ++count) {
    // Runs of zeros drive the odds to their limits.
    const bool isInRun = count % 500 < 200;
    numbers.push_back({count % mostNumberKinds,
                       isInRun ? 0 : static_cast<unsigned>((random() & 0xFFFF) >> count % 17)});
  }
  std::vector<unsigned> values(numbers.size());
  std::ranges::transform(numbers, values.begin(), &Number::value);
  for (const Platform platform : {Platform::Spectrum, Platform::Atari}) {
    for (const NumberCode code :
         {NumberCode{false, false}, {false, true}, {true, false}, {true, true}}) {
      EXPECT_EQ(decode(platform, code, numbers), values);
    }
  }
}

TEST(Numbers, CostWhatTheTablesSay) {
  const std::vector<Number> numbers(800, {0, 37});
  EXPECT_EQ(encodeNumbers(numbers, {}).size(), 100 * plainCosts(true, 38)[37]);
  const NumberCode adaptive{.adaptive = true};
  EXPECT_LT(encodeNumbers(numbers, adaptive).size(), 120);
  const NumberCosts costs = costsWithin(numbers, 0, adaptive, 38);
  EXPECT_LT(costs[37], costs[0]);
}

}  // namespace
}  // namespace sizelab::codec
