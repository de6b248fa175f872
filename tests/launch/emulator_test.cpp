#include <gtest/gtest.h>

#include "testing/programs.hpp"

// What both machines owe to the tools.
namespace sizelab {
namespace {

using enum Change::Kind;
using test::atariProgram;
using test::spectrumProgram;

std::unique_ptr<Emulator> started(const launch::Loaded& loaded) {
  return launch::start(loaded).machine;
}

std::vector<uint32_t> firstChanges(const launch::Loaded& loaded, size_t count) {
  const auto machine = started(loaded);
  machine->watch(Pages().set(0x58));
  std::vector<uint32_t> changes;
  for (const Change& change : machine->runFrame(nothingWanted).changes) {
    if (changes.size() < count) changes.push_back(change.what());
  }
  return changes;
}

uint32_t what(Change::Kind kind, uint16_t address, uint8_t value) {
  return Change{0, address, value, kind}.what();
}

TEST(Emulator, ReportsTheSpectrumsChanges) {
  const std::string code = R"( ld a,$12 : ld ($5801),a : ld ($5801),a : ld ($5900),a : out ($fe),a
    ld bc,$fffd : ld a,2 : out (c),a : ld b,$bf : out (c),a : out (c),a : jr $)";
  EXPECT_EQ(firstChanges(spectrumProgram(code), 9),
            (std::vector{what(Memory, 0x5801, 0x12), what(Picture, 0xFE, 2),
                         what(Level, 0xFE, 0x10), what(Sound, 2, 2), what(Sound, 2, 2)}));
}

TEST(Emulator, ReportsTheAtarisChanges) {
  const std::string code =
      " lda #$13\n sta $5801\n sta $5801\n sta $5900\n sta $d03a\n sta $d01a\n sta $d000\n sta "
      "$d40a\n"
      " sta $d200\n sta $d201\n jmp *";
  EXPECT_EQ(firstChanges(atariProgram(code), 6),
            (std::vector{what(Memory, 0x5801, 0x13), what(Picture, 0xD01A, 0x12),
                         what(Picture, 0xD000, 0x13), what(Wait, 0xD40A, 0),
                         what(Sound, 0xD200, 0x13), what(Level, 0xD201, 0x13)}));
}

TEST(Emulator, KnowsWhichPagesTheAtariShows) {
  const auto machine = started(atariProgram(" mva #$30 $d407\n mva #$2e $22f\n jmp *"));
  machine->skip(Frames{3});
  const Pages shown = machine->shownPages();
  EXPECT_TRUE(shown[0xBC] && shown[0xBF] && shown[0x31] && shown[0x33]);
  EXPECT_FALSE(shown[0x20] || shown[0x34]);
}

TEST(Emulator, ReplaysNoiseByReadOrder) {
  const auto noiseOf = [](const launch::Loaded& loaded, uint32_t seed) {
    const auto machine = started(loaded);
    machine->noise().replay(seed);
    machine->runFrame(nothingWanted);
    return makeWord(machine->peek(0x9000), machine->peek(0x9001));
  };
  const auto z80 = [](const std::string& pause) {
    return spectrumProgram(" ld a,r : ld ($9000),a\n" + pause + " ld a,r : ld ($9001),a : jr $");
  };
  const auto mos6502 = [](const std::string& pause) {
    return atariProgram(" mva $d20a $9000\n" + pause + " mva $d20a $9001\n jmp *");
  };
  EXPECT_EQ(noiseOf(z80(""), 1), noiseOf(z80(" nop\n"), 1));
  EXPECT_NE(noiseOf(z80(""), 1), noiseOf(z80(""), 2));
  EXPECT_EQ(noiseOf(mos6502(""), 1), noiseOf(mos6502(" nop\n"), 1));
  EXPECT_NE(noiseOf(mos6502(""), 1), noiseOf(mos6502(""), 2));
}

TEST(Emulator, AssignmentRewindsAnAlteredMachine) {
  for (const launch::Loaded& loaded :
       {spectrumProgram(" ld hl,$c000\nagain inc (hl) : inc l : jr again"),
        atariProgram("again inc $9000,x\n inx\n jmp again")}) {
    const auto machine = started(loaded);
    machine->runFor(Cycles{5000}, nullptr);
    const auto other = machine->copy();
    other->poke(0x9000, 77);
    other->delay(Cycles{999});
    other->runFrame({});
    other->assign(*machine);
    machine->runFrame({});
    other->runFrame({});
    EXPECT_EQ(other->processorState(), machine->processorState());
    for (const uint16_t address : {0x9000, 0xC000}) {
      EXPECT_EQ(other->peek(address), machine->peek(address));
    }
  }
}

TEST(Emulator, AFrameEndsOnTheSameInstructionOfAnIdleLoopHoweverItIsRun) {
  const auto stepped = started(atariProgram("idle nop\n sta $700a\n and $d0\n jmp idle"));
  const auto drawn = stepped->copy();
  const auto undrawn = stepped->copy();
  for (int frame = 0; frame < 12; ++frame) {
    ASSERT_TRUE(stepped->runFor(stepped->specs().cyclesPerFrame, nullptr).endedFrame);
    drawn->runFrame({});
    undrawn->runFrame(nothingWanted);
    EXPECT_EQ(drawn->processorState(), stepped->processorState()) << frame;
    EXPECT_EQ(undrawn->processorState(), stepped->processorState()) << frame;
  }
}

TEST(Emulator, AlterationsSurviveAProgramsFirstLookAtCollisions) {
  const auto machine =
      started(atariProgram("wait lda $14\n cmp #3\n bne wait\n lda $d000\n jmp *"));
  machine->poke(0x9000, 77);
  machine->runFrame(nothingWanted);
  machine->runFor(Cycles{500}, nullptr);
  machine->poke(0x9001, 78);
  machine->skip(Frames{5});
  EXPECT_EQ(machine->peek(0x9000), 77);
  EXPECT_EQ(machine->peek(0x9001), 78);
  EXPECT_EQ(machine->peek(0x14), 6);
}

}  // namespace
}  // namespace sizelab
