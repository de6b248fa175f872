#include <fmt/format.h>

#include "rig.hpp"

namespace sizelab::atari {
namespace {

/// A mark for each cycle that ANTIC takes.
std::string takenCycles(const DmaPlan& plan, int from, int count) {
  std::string marks;
  for (int cycle = from; cycle < from + count; ++cycle) {
    marks += plan.isFree(cycle) ? '.' : '#';
  }
  return marks;
}

TEST(AtariDma, RefreshAloneTakesNineCycles) {
  const DmaPlan& plan = DmaPlan::usual({});
  EXPECT_EQ(plan.slots, 105);
  EXPECT_EQ(takenCycles(plan, 24, 10), ".#...#...#");
}

TEST(AtariDma, TheFirstRowOfTextLeavesRoomForOneRefresh) {
  const DmaPlan& plan =
      DmaPlan::usual({.pace = 1, .text = true, .firstRow = true, .width = 2, .listBytes = 1});
  EXPECT_EQ(plan.slots, 114 - 1 - 80 - 1);
  EXPECT_EQ(takenCycles(plan, 16, 8), "..#.####");
  EXPECT_EQ(takenCycles(plan, 96, 6), "####..");
}

TEST(AtariDma, ObjectsAndAddressesComeFirstAndNothingFrom106On) {
  const DmaPlan& plan = DmaPlan::usual(
      {.pace = 1, .firstRow = true, .width = 3, .delay = 1, .objectDma = 2, .listBytes = 3});
  EXPECT_EQ(takenCycles(plan, 0, 16), "########.....#.#");
  EXPECT_EQ(takenCycles(plan, 102, 12), ".#.#........");
}

TEST(AtariDma, AStopThatMissesItsTickLeavesTheClockRunning) {
  DmaSettings settings{.pace = 1, .firstRow = true, .width = 2};
  const DmaPlan& plan = DmaPlan::usual(settings);
  EXPECT_EQ(plan.leftover, 0);
  settings.delay = 1;
  EXPECT_NE(plan.changedAt(60, settings).leftover, 0);
  settings.delay = 2;
  EXPECT_EQ(plan.changedAt(60, settings).leftover, 0);
}

TEST(AtariTiming, VcountStepsSevenCyclesAfterWsync) {
  EXPECT_EQ(Rig(R"(
        beam 100
        bit 0
        mva vcount $80
        beam 110
        bit $100
        mva vcount $81)")
                .results(2),
            (Bytes{49, 55}));
}

TEST(AtariTiming, FramesHave312Or262Lines) {
  const std::string highestCount = R"(
loop    sta wsync
        lda vcount
        cmp $80
        scc:sta $80
        mva $d014 $81
        jmp loop)";
  EXPECT_EQ(Rig(highestCount).results(2), (Bytes{155, 0x01}));
  EXPECT_EQ(Rig(highestCount, {.model = Model::AtariNtsc}).results(2), (Bytes{130, 0x0F}));
}

TEST(AtariTiming, AColourChangesOneClockAfterItsWrite) {
  // 104 to 113 and 0 to 19 are 30 cycles, and the store writes on its fourth.
  for (const auto& [wait, clock] : {std::pair{"sta", 2 * 23 + 1}, std::pair{"inc", 2 * 24 + 1}}) {
    Rig rig(fmt::format(" beam 50\n {} wsync\n :14 nop\n lda #$0e\n sta colbk", wait));
    rig.run(1);
    EXPECT_EQ(rig.coloursFrom(51, clock - 1, 2), (Bytes{Back, 0x0E})) << wait;
  }
}

TEST(AtariTiming, AnInterruptWaitsForTheInstructionThatEndsOnCycleNine) {
  const std::string source = R"(
        mwa #list dlist
        mwa #handler $200
        mva #$20 dmactl
        mva #$80 nmien
        ldx #0
        beam 23
        {}
        :20 inx
        jmp *
handler stx $80
        mva #0 nmien
        rti
list    dta $70,$f0,$41,a(list))";
  EXPECT_EQ(Rig(fmt::format(fmt::runtime(source), "")).results(1), Bytes{10});
  EXPECT_EQ(Rig(fmt::format(fmt::runtime(source), "bit 0")).results(1), Bytes{9});
}

TEST(AtariTiming, NmistShowsInterruptsThatAreOff) {
  EXPECT_EQ(Rig(" beam 250\n mva nmist $80\n sta nmist\n mva nmist $81").results(2),
            (Bytes{0x5F, 0x1F}));
}

TEST(AtariTiming, SkippingAnIdleLoopKeepsItsPhase) {
  // The second loop takes the same cycles, but counts, so it cannot be skipped.
  const std::string source = R"(
        mwa #handler $222
        mva #$40 nmien
        mva #$22 dmactl
        ldy #0
loop    {}
        lda $f0
        jmp loop
handler ldx $f1
        mva random $80,x
        inc $f1
        jmp $e462)";
  EXPECT_EQ(Rig(fmt::format(fmt::runtime(source), "nop")).results(4),
            Rig(fmt::format(fmt::runtime(source), "iny")).results(4));
}

}  // namespace
}  // namespace sizelab::atari
