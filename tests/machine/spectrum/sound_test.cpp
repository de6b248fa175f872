#include "testing/sound.hpp"

#include <gtest/gtest.h>

#include "bare_spectrum.hpp"

namespace sizelab::spectrum {
namespace {

using test::strengthAt;

constexpr double ayClock = 3546900 / 2.0;

std::string ay(int reg, int value) { return out(0xFFFD, reg) + out(0xBFFD, value); }

std::vector<int16_t> listen(Machine& machine, int frames) {
  std::vector<int16_t> samples;
  for (int frame = 0; frame < frames; ++frame) {
    const std::span<const int16_t> more = machine.runFrame({}).samples;
    samples.insert(samples.end(), more.begin(), more.end());
  }
  return samples;
}

std::vector<int16_t> listen(const std::string& code) {
  return listen(*bareSpectrum(Model::Zx128, code), 25);
}

TEST(SpectrumSound, AToneHasItsPitchAndVolume) {
  const std::string tone = ay(2, 0x20) + ay(3, 1) + ay(7, 0x3D);
  const double pitch = ayClock / 16 / 0x120;
  const std::vector<int16_t> loud = listen(tone + ay(9, 15));
  EXPECT_NEAR(strengthAt(loud, pitch), 4456, 100);
  EXPECT_LT(strengthAt(loud, pitch * 1.03), 400);
  EXPECT_NEAR(strengthAt(listen(tone + ay(9, 12)), pitch), 4456 * 0.57, 100);
  EXPECT_EQ(strengthAt(listen(tone + ay(8, 0)), pitch), 0);
}

TEST(SpectrumSound, EnvelopesRepeatOrHold) {
  const std::string setUp = ay(7, 0x3F) + ay(8, 16) + ay(11, 40);
  const double rampPitch = ayClock / 256 / 40;
  for (int shape = 0; shape < 16; ++shape) {
    const std::vector<int16_t> samples = listen(setUp + ay(13, shape));
    EXPECT_EQ(strengthAt(samples, rampPitch / 2) > 1000, shape == 10 || shape == 14) << shape;
    EXPECT_EQ(strengthAt(samples, rampPitch) > 1000, shape >= 8 && shape % 2 == 0) << shape;
  }
}

TEST(SpectrumSound, RewritingTheEnvelopesPeriodDoesNotStallIt) {
  const std::string code = ay(7, 0x3F) + ay(8, 16) + ay(13, 8) + ay(11, 40) +
                           "\nagain ld a,41 : out (c),a : dec a : out (c),a : jr again";
  EXPECT_GT(std::ranges::max(std::span<const int16_t>(listen(code)).last(2000)), 3000);
}

TEST(SpectrumSound, AnyWriteToTheShapeRestartsTheEnvelope) {
  const std::string once = ay(7, 0x3F) + ay(8, 16) + ay(11, 10) + ay(13, 0);
  const std::string again =
      "\nagain out (c),a : ld d,0 : dec d : jr nz,$-1 : dec d : jr nz,$-1 : jr again";
  EXPECT_EQ(listen(once).back(), 0);
  EXPECT_GT(std::ranges::max(std::span<const int16_t>(listen(once + again)).last(2000)), 3000);
}

TEST(SpectrumSound, NoiseIsBroad) {
  const std::vector<int16_t> samples = listen(ay(6, 8) + ay(7, 0x37) + ay(8, 15));
  double total = 0;
  for (int hertz = 200; hertz <= 5000; hertz += 200) {
    EXPECT_LT(strengthAt(samples, hertz), 400);
    total += strengthAt(samples, hertz);
  }
  EXPECT_GT(total, 1000);
}

TEST(SpectrumSound, TheBeeperFollowsBit4) {
  const auto machine =
      bareSpectrum(Model::Pentagon, "\nagain xor 16 : out ($fe),a : ld b,100 : djnz $ : jr again");
  EXPECT_GT(strengthAt(listen(*machine, 25), 3500000 / 2.0 / (7 + 11 + 7 + 1295 + 12)), 5000);
}

TEST(SpectrumSound, ReportsWritesWhetherOrNotItIsHeard) {
  const auto machine = bareSpectrum(Model::Zx128, ay(1, 0xFF) + ay(0x11, 5));
  const Frame frame = machine->runFrame(nothingWanted);
  ASSERT_EQ(frame.writes.size(), 1);
  EXPECT_EQ(frame.writes[0].reg, 1);
  EXPECT_EQ(frame.soundRegisters[1], 0x0F);
}

TEST(SpectrumSound, ACloneGoesOnAsTheOriginalDoes) {
  const auto machine = bareSpectrum(Model::Zx128, ay(0, 77) + ay(7, 0x30) + ay(8, 15));
  listen(*machine, 3);
  const auto copy = machine->clone();
  EXPECT_EQ(listen(*copy, 3), listen(*machine, 3));
}

}  // namespace
}  // namespace sizelab::spectrum
