#include "music/budget.hpp"

#include <gmock/gmock.h>

#include "music/tunes.hpp"

namespace sizelab::music {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Channel 2 is the quieter.
Tune duet() {
  std::vector<Registers> frames = compose(Chip::Pokey, 128, 1);
  for (Registers& registers : frames) {
    registers[3] = (registers[3] & 0xF0) | (registers[3] & 0x0F) / 2;
  }
  return makeTune(Chip::Pokey, 50, frames, 0);
}

std::vector<std::string> changesFor(int budget) {
  const Conversion conversion = reduceTo(budget, duet(), {}).conversion;
  EXPECT_LE(conversion.total(), budget);
  return describeChanges(duet(), conversion.playback.frames);
}

TEST(Budget, ChangesNothingThatFits) { EXPECT_THAT(changesFor(1000), ElementsAre()); }

TEST(Budget, GivesUpDetailThenAChannelThenLength) {
  const auto slight = changesFor(convert(duet(), {}).total() - 2);
  EXPECT_THAT(slight, Contains(HasSubstr("channel 2's")));
  EXPECT_THAT(slight, Not(Contains(HasSubstr("left out"))));

  Tune solo = duet();
  silence(Chip::Pokey, 1, solo.frames);
  const int soloTotal = convert(makeTune(Chip::Pokey, 50, solo.frames, 0), {}).total();
  EXPECT_THAT(changesFor(soloTotal), ElementsAre("channel 2 is left out"));

  EXPECT_THAT(changesFor(100), Contains(HasSubstr("only the first")));
}

TEST(Budget, SaysWhenNothingFits) { EXPECT_THROW(reduceTo(20, duet(), {}), InputError); }

}  // namespace
}  // namespace sizelab::music
