#include <gtest/gtest.h>

#include <set>

#include "launch/launch.hpp"
#include "machine/spectrum/spectrum.hpp"
#include "testing/folders.hpp"

namespace sizelab {
namespace {

constexpr int cells = 32 * 24;
constexpr int firstCount = 0x807E;
/// Four operations, each with four choices of layers, each for 128 updates.
constexpr int updatesInProgression = 4 * 4 * 128;

/// The effect as plain C++: the colour's number for one cell, when the counter is at `count`.
int colourNumber(int cell, int count) {
  const int x = 32 - cell % 32;
  const int y = 24 - cell / 32;
  const int part = count >> 8;
  const std::array shown{(part & 2) != 0, (part & 1) != 0, true};
  int colour = 0;
  for (int layer = 0; layer < 3; ++layer) {
    const int offset = (count & 0xFF) >> layer;
    const int size = 16 >> layer;
    const bool first = ((x + offset + y) & size) != 0;
    const bool second = ((x + offset - y) & size) != 0;
    const std::array covered{first && second, first != second, first || second, second};
    if (shown[layer] && covered[part / 4 % 4]) colour |= 4 >> layer;
  }
  return colour;
}

class Blueprint : public testing::Test {
 protected:
  const launch::Loaded loaded = launch::load(test::projectFile("intros/blueprint/blueprint.asm"));
  const launch::Started started = launch::start(loaded);
  spectrum::Spectrum& machine = dynamic_cast<spectrum::Spectrum&>(*started.machine);

  Bytes modelAt(int update) const {
    Bytes attributes;
    for (int cell = 0; cell < cells; ++cell) {
      attributes.push_back(machine.peek(0x8000 + colourNumber(cell, firstCount + 2 * update)));
    }
    return attributes;
  }
};

TEST_F(Blueprint, FitsAndStartsJustBeforeItsColourTable) {
  EXPECT_LE(loaded.program.size(), 128);
  EXPECT_EQ(loaded.program.entry, 0x7FFE);
  EXPECT_EQ(loaded.program.source.symbolNamed("colours")->value, 0x8000);
}

TEST_F(Blueprint, TilesTheWholeScreen) {
  machine.skip(Frames{10});
  const int64_t tile = loaded.program.source.symbolNamed("tile")->value;
  for (int offset = 0; offset < spectrum::bitmapSize; ++offset) {
    ASSERT_EQ(machine.screenMemory()[offset], machine.peek(tile + offset / 256 % 8));
  }
}

// An update takes over three frames, so each frame shows the top of one over the rest of the last.
TEST_F(Blueprint, MatchesItsModelOnEveryUpdate) {
  const z80::Registers& regs = machine.state().registers;
  std::set<int> checked;
  for (int update = 0; update <= updatesInProgression + 1;) {
    machine.runFrame(nothingWanted);
    update = (regs.ix() - firstCount + 1) / 2;
    if (update == 0) continue;
    const ByteView shown = machine.screenMemory().last(cells);
    const Bytes current = modelAt(update);
    const auto split = std::ranges::mismatch(shown, current).in1 - shown.begin();
    ASSERT_TRUE(
        std::ranges::equal(shown.subspan(split), ByteView(modelAt(update - 1)).subspan(split)))
        << "update " << update;
    checked.insert(update);
  }
  EXPECT_EQ(checked.size(), updatesInProgression + 2);
}

TEST_F(Blueprint, PlaysChangingNotes) {
  std::set<Bytes> chords;
  int loudest = 0;
  for (int frame = 0; frame < 500; ++frame) {
    const Frame played = machine.runFrame({});
    chords.emplace(played.soundRegisters.begin(), played.soundRegisters.begin() + 6);
    loudest = std::max<int>(loudest, std::ranges::max(played.samples));
  }
  EXPECT_GT(chords.size(), 8);
  EXPECT_GT(loudest, 5000);
  EXPECT_FALSE(machine.romUse().reads.empty());
}

}  // namespace
}  // namespace sizelab
