#include "music/loop.hpp"

#include <gtest/gtest.h>

#include "music/tunes.hpp"

namespace sizelab::music {
namespace {

using Evidence = Loop::Evidence;

class Looping : public testing::TestWithParam<Chip> {
 protected:
  /// Repeats or cuts the notes of a seed to fill `frames`.
  void add(int length, unsigned seed, int frames) {
    const std::vector<Registers> notes = compose(GetParam(), length, seed);
    for (int frame = 0; frame < frames; ++frame) {
      dump.frames.push_back(notes[frame % length]);
    }
  }
  void addOnce(int length, unsigned seed) { add(length, seed, length); }
  void addSilence(int frames) {
    dump.frames.resize(dump.frames.size() + frames,
                       GetParam() == Chip::Ay ? dumps::silentAy() : Registers{});
  }

  dumps::Dump dump{.chip = GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Chips, Looping, testing::Values(Chip::Ay, Chip::Pokey));

TEST_P(Looping, OnePassIsTheLoop) {
  addOnce(700, 1);
  EXPECT_EQ(findLoop(dump), (Loop{0, 0, 700, Evidence::None}));
}

TEST_P(Looping, SilenceAloneIsALoopToo) {
  addSilence(100);
  EXPECT_EQ(findLoop(dump), (Loop{0, 0, 100, Evidence::None}));
}

TEST_P(Looping, FindsTheLoopInAnyNumberOfPasses) {
  for (const auto& [length, frames] :
       {std::pair{16, 37}, {96, 192}, {96, 221}, {96, 150}, {640, 1472}, {640, 900}}) {
    dump.frames.clear();
    add(length, 1, frames);
    EXPECT_EQ(findLoop(dump), (Loop{0, 0, length, Evidence::Repeats}));
  }
}

TEST_P(Looping, FindsSilenceAndALeadIn) {
  for (const auto& [leadIn, length] : {std::pair{48, 96}, {192, 96}, {600, 384}}) {
    dump.frames.clear();
    addSilence(70);
    addOnce(leadIn, 1);
    add(length, 2, length * 23 / 10);
    EXPECT_EQ(findLoop(dump), (Loop{70, 70 + leadIn, length, Evidence::Repeats}));
  }
}

TEST_P(Looping, DropsLongSilenceBeforeOnePassButKeepsARest) {
  addSilence(6);
  addOnce(90, 1);
  EXPECT_EQ(findLoop(dump), (Loop{0, 0, 96, Evidence::None}));
  dump.frames.insert(dump.frames.begin(), 100, dump.frames.front());
  EXPECT_EQ(findLoop(dump), (Loop{106, 106, 90, Evidence::None}));
}

TEST_P(Looping, StartsALoopThatEndsInARestAtItsFirstNote) {
  addSilence(50);
  for (int pass = 0; pass < 3; ++pass) {
    addOnce(80, 1);
    addSilence(16);
  }
  EXPECT_EQ(findLoop(dump), (Loop{50, 50, 96, Evidence::Repeats}));
}

TEST_P(Looping, AHeldLastNoteIsNoLoop) {
  for (const int vibrato : {1, 6}) {
    dump.frames.clear();
    addOnce(200, 1);
    add(vibrato, 2, 900);
    EXPECT_EQ(findLoop(dump), (Loop{0, 0, 1100, Evidence::None}));
  }
}

TEST_P(Looping, ARepeatedLastBarIsNoLoop) {
  addOnce(768, 1);
  add(96, 2, 3 * 96);
  EXPECT_EQ(findLoop(dump).frames, 768 + 3 * 96);
}

TEST_P(Looping, PrefersTheWholeLoopToItsRepeatedEnding) {
  for (int pass = 0; pass < 2; ++pass) {
    addOnce(200, 1);
    add(300, 2, 600);
  }
  EXPECT_EQ(findLoop(dump), (Loop{0, 0, 800, Evidence::Repeats}));
}

TEST_P(Looping, IgnoresRegistersThatCannotBeHeard) {
  add(96, 1, 250);
  for (size_t frame = 0; frame < dump.frames.size(); ++frame) {
    dump.frames[frame][pitchRegister(GetParam(), 2)] = frame;
  }
  EXPECT_EQ(findLoop(dump).frames, 96);
}

TEST_P(Looping, BelievesTheFile) {
  addOnce(100, 1);
  dump.loopStart = 30;
  EXPECT_EQ(findLoop(dump), (Loop{0, 30, 70, Evidence::Stated}));
}

}  // namespace
}  // namespace sizelab::music
