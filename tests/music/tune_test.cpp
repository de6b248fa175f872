#include "music/tune.hpp"

#include <gmock/gmock.h>

#include "music/tunes.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::music {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> neededOnPokey(int channel, uint8_t shape, uint8_t audctl) {
  Registers registers{};
  registers[2 * channel + 1] = shape;
  registers[pokey::audctl] = audctl;
  return makeTune(Chip::Pokey, 50, {registers}, 0).registers();
}

TEST(Audible, AudctlMakesSilentChannelsMatter) {
  EXPECT_THAT(neededOnPokey(0, 0xA8, 0x00), ElementsAre(0, 1, 8));
  EXPECT_THAT(neededOnPokey(1, 0xA8, 0x10), ElementsAre(0, 2, 3, 8));
  EXPECT_THAT(neededOnPokey(3, 0xA8, 0x08), ElementsAre(4, 6, 7, 8));
  EXPECT_THAT(neededOnPokey(0, 0xA8, 0x04), ElementsAre(0, 1, 4, 8));
  EXPECT_THAT(neededOnPokey(1, 0xA8, 0x0A), ElementsAre(2, 3, 4, 6, 8));
  EXPECT_THAT(neededOnPokey(0, 0x18, 0x04), ElementsAre(1));
}

TEST(Audible, PokeysClockCountsDuringARest) {
  const Tune tune = makeTune(Chip::Pokey, 50, {Registers{60, 0xA8}, Registers{60, 0xA0}}, 0);
  EXPECT_TRUE(tune.sounds[1][0].accepts(99));
  EXPECT_FALSE(tune.sounds[1][pokey::audctl].accepts(0x01));
}

TEST(Audible, TheMixerDecidesWhichPeriodsCount) {
  Registers registers = dumps::silentAy();
  registers[ay::firstVolume + 1] = 9;
  registers[ay::mixer] = 0x10;
  EXPECT_THAT(makeTune(Chip::Ay, 50, {registers}, 0).registers(), ElementsAre(2, 3, 7, 9));
  registers[ay::mixer] = 0x02;
  EXPECT_THAT(makeTune(Chip::Ay, 50, {registers}, 0).registers(), ElementsAre(6, 7, 9));
}

TEST(Audible, AnEnvelopeCountsFromItsRestartUntilItIsLastHeard) {
  std::vector<Registers> frames(6, dumps::silentAy());
  frames[1][dumps::envelopeShape] = frames[4][dumps::envelopeShape] = 8;
  frames[2][ay::firstVolume] = ay::useEnvelope;
  const auto heard = [&](int loopStart) {
    std::string text;
    for (const Sound& sound : listen(Chip::Ay, frames, loopStart)) {
      text += sound[ay::envelopePeriod].mask != 0 ? 'x' : '.';
    }
    return text;
  };
  EXPECT_EQ(heard(0), ".xx...");
  EXPECT_EQ(heard(2), ".xx.xx");
}

TEST(Retuning, KeepsPitchesAndSaysWhatIsOutOfRange) {
  Registers registers{0xF4, 0x01, 0xFF, 0x0F, 0, 0, 10, 0x38, 15, 15, 0, 100, 0, 8};
  dumps::Dump dump{.ayHertz = 1'000'000, .frames = {registers}};
  EXPECT_THAT(retuneForSpectrum(dump), ElementsAre(HasSubstr("1 MHz"), HasSubstr("too low")));
  EXPECT_EQ(wordAt(dump.frames[0], 0), 887);
  EXPECT_EQ(wordAt(dump.frames[0], 2), 3631);
  EXPECT_EQ(dump.frames[0][ay::noisePeriod], 18);
  EXPECT_EQ(wordAt(dump.frames[0], ay::envelopePeriod), 177);
}

TEST(Cutting, StartsAnEnvelopeThatIsUnderWay) {
  dumps::Dump dump{.frames = std::vector(5, dumps::silentAy())};
  dump.frames[0][dumps::envelopeShape] = 10;
  dump.frames[1][dumps::envelopeShape] = 12;
  cutFrames(dump, 3, 2);
  ASSERT_EQ(dump.frames.size(), 2);
  EXPECT_EQ(dump.frames[0][dumps::envelopeShape], 12);
  EXPECT_THROW(cutFrames(dump, 1, 2), InputError);
}

TEST(Arranging, PutsPiecesInOrder) {
  const Tune tune = makeTune(Chip::Pokey, 50, compose(Chip::Pokey, 64, 1), 0);
  Order order{{3, 0, 3}};
  const Tune arranged = arrange(tune, order);
  ASSERT_EQ(arranged.size(), 48);
  EXPECT_EQ(arranged.frames[1], tune.frames[49]);
  EXPECT_EQ(arranged.frames[16], tune.frames[0]);
  for (Order wrong : {Order{{4}}, Order{{0}, 24}}) {
    EXPECT_THROW(arrange(tune, wrong), InputError);
  }
}

}  // namespace
}  // namespace sizelab::music
