#include <fmt/format.h>

#include "machine/atari/polynomials.hpp"
#include "rig.hpp"
#include "testing/sound.hpp"

namespace sizelab::atari {
namespace {

using test::strengthAt;

constexpr double palClock = 1773447;

/// AUDF1 to AUDCTL.
std::string playing(const std::array<int, 9>& registers) {
  std::string source = " mva #3 skctl\n";
  for (size_t reg = 0; reg < registers.size(); ++reg) {
    source += fmt::format(" mva #{} audf1+{}\n", registers[reg], reg);
  }
  return source + " sta stimer\n";
}

void expectTone(const std::array<int, 9>& registers, int cyclesPerWave) {
  const auto samples = Rig(playing(registers)).listen(25);
  const double hertz = palClock / cyclesPerWave;
  EXPECT_GT(strengthAt(samples, hertz), 1000) << cyclesPerWave;
  EXPECT_LT(strengthAt(samples, hertz + 2), strengthAt(samples, hertz) / 5) << cyclesPerWave;
}

TEST(PokeySound, EachClockAndJoinHasItsPeriod) {
  expectTone({72, 0xAA}, 2 * 73 * 28);
  expectTone({0, 0, 20, 0xAA, 0, 0, 0, 0, 0x01}, 2 * 21 * 114);
  expectTone({0, 0, 0, 0, 200, 0xAA, 0, 0, 0x20}, 2 * 204);
  expectTone({0x34, 0, 0x02, 0xAA, 0, 0, 0, 0, 0x50}, 2 * (0x234 + 7));
  expectTone({0, 0, 0, 0, 0x10, 0, 0x01, 0xAA, 0x08}, 2 * 0x111 * 28);
}

TEST(PokeySound, ShortPolynomialsRepeatAsBassNotes) {
  expectTone({0x00, 0, 0x05, 0xCF, 0, 0, 0, 0, 0x50}, 15 / 3 * (0x500 + 7));
  expectTone({0x04, 0, 0x05, 0xCF, 0, 0, 0, 0, 0x50}, 15 * (0x504 + 7));
  expectTone({9, 0x2F}, 31 * 10 * 28);
}

TEST(PokeySound, APeriodThatDividesThePolynomialIsSilent) {
  for (const auto& registers :
       {std::array<int, 9>{14, 0xCF}, {0x48, 0x8F, 0, 0, 0, 0, 0, 0, 0x80}}) {
    EXPECT_LT(std::ranges::max(Rig(playing(registers)).listen()), 5);
  }
  EXPECT_GT(std::ranges::max(Rig(playing({0x48, 0x8F})).listen()), 3000);
}

TEST(PokeySound, TheHighPassFilterBeatsTwoTimersTogether) {
  const double beat = palClock / 63 - palClock / 64;
  EXPECT_GT(strengthAt(Rig(playing({59, 0xAF, 0, 0, 60, 0, 0, 0, 0x64})).listen(), beat), 2000);
  EXPECT_LT(strengthAt(Rig(playing({59, 0xAF, 0, 0, 60, 0, 0, 0, 0x60})).listen(), beat), 50);
}

TEST(PokeySound, ChannelsOneAndThreeCancelAndTwoLoudOnesSaturate) {
  const auto strength = [](const std::array<int, 9>& registers) {
    return strengthAt(Rig(playing(registers)).listen(), palClock / (2 * 73 * 28));
  };
  const double one = strength({72, 0xAF});
  EXPECT_NEAR(strength({72, 0xAF, 72, 0xAF}) / one, 1.5, 0.05);
  EXPECT_LT(strength({72, 0xAF, 0, 0, 72, 0xAF}) / one, 0.01);
}

TEST(PokeySound, VolumeOnlyAndTheConsoleSpeakerFollowTheProgram) {
  for (const std::string_view write : {"ora #$10\n sta audc1", "sta consol"}) {
    Rig rig(fmt::format("loop inx\n txa\n and #8\n sta wsync\n {}\n jmp loop", write));
    EXPECT_GT(strengthAt(rig.listen(), palClock / (16 * cyclesPerLine)), 3000) << write;
  }
}

TEST(PokeySound, ASecondChipPlaysOnTheRightOrElseIsAMirror) {
  const std::string source = " mva #3 skctl+$10\n mva #72 audf1+$10\n mva #$af audc1+$10";
  Rig stereo(source, {.stereo = true});
  const Frame first = stereo.run(1);
  EXPECT_EQ(first.writes.back().chip, 1);
  EXPECT_EQ(first.soundRegisters[9], 72);
  std::array<int, 2> peaks{};
  for (int index = 0; const int sample : stereo.listen()) {
    int& peak = peaks[index++ % 2];
    peak = std::max(peak, sample);
  }
  EXPECT_LT(peaks[0], 5);
  EXPECT_GT(peaks[1], 3000);
  EXPECT_EQ(Rig(source).run(1).soundRegisters[0], 72);
}

TEST(PokeyNoise, ShortPolynomialsHaveTheDocumentedPatterns) {
  std::string four;
  std::string five;
  for (int age = 0; age < 31; ++age) {
    four += polynomials::fourBits(age) ? '1' : '0';
    five += polynomials::fiveBits(age) ? '0' : '1';
  }
  EXPECT_EQ(four.substr(0, 15), "000011101100101");
  EXPECT_EQ(five, "0000011100100010101111011010011");
}

TEST(PokeyNoise, RandomStandsInResetAndThenShiftsEveryCycle) {
  EXPECT_EQ(Rig(R"(
        mva #$80 audctl
        mva #0 skctl
        beam 20
        mva random $80
        lda #3
        sta skctl
        mva random $81)")
                .results(2),
            (Bytes{0xFF, 0x1F}));
}

TEST(PokeyTimers, IrqstShowsATimerEightCyclesPlusItsDivisorAfterStimer) {
  for (const auto& [wait, expected] : {std::pair{"nop", 1}, std::pair{"bit 0", 0}}) {
    Rig rig(fmt::format(R"(
        sei
        mva #$40 audctl
        mva #3 audf1
        ldx #1
        beam 20
        sta stimer
        stx irqen
        {}
        lda irqen
        and #1
        sta $80)",
                        wait));
    EXPECT_EQ(rig.results(1)[0], expected) << wait;
  }
}

TEST(PokeyTimers, ATimerInterruptsAnIdleProgramAtItsRate) {
  Rig rig(R"(
        mva #3 skctl
        mva #1 audctl
        mva #11 audf1+6
        mwa #handler $216
        sta stimer
        mva #4 irqen
        cli
        jmp *
handler inc $80
        mva #0 irqen
        mva #4 irqen
        rti)");
  EXPECT_NEAR(rig.results(1)[0], 4 * 312 / 12.0, 1);
}

TEST(PokeyTimers, TheTransmitterTakesTwentyPulsesForAByte) {
  Rig rig(R"(
        sei
        mva #1 audctl
        mva #1 audf1+6
        mva #$23 skctl
        sta stimer
        sta serout
        lda #8
        bit:req irqen
        ldx vcount
        bit:rne irqen
        stx $80
        lda vcount
        sub $80
        sta $80)");
  EXPECT_EQ(rig.results(1)[0], 20);
}

}  // namespace
}  // namespace sizelab::atari
