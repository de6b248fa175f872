#include <gtest/gtest.h>

#include "recording_bus.hpp"

// What the vectors leave out: interrupts, runs of prefixes and the ED page's gaps.
namespace sizelab::z80 {
namespace {

Core<RecordingBus> coreWith(const Bytes& code) {
  Core<RecordingBus> core({.sp = 0x8000}, {});
  std::ranges::copy(code, core.bus().memory.begin());
  return core;
}

TEST(Z80Core, TakesNoInterruptDirectlyAfterEi) {
  auto core = coreWith({0xFB, 0x00});
  EXPECT_EQ(core.interrupt(0), 0);
  EXPECT_EQ(core.interrupt(core.run(0, 1)), 4);
  EXPECT_EQ(core.interrupt(core.run(4, 5)), 8 + 13);
  EXPECT_EQ(core.registers().pc, 0x38);
  EXPECT_EQ(core.registers().r, 3);
  EXPECT_FALSE(core.registers().iff1);
}

TEST(Z80Core, LeavesAHaltThroughTheMode2Vector) {
  auto core = coreWith({0xED, 0x5E, 0xFB, 0x76});
  core.registers().i = 0x90;
  core.bus().memory[0x90FF] = 0x34;
  core.bus().memory[0x9100] = 0x12;
  EXPECT_EQ(core.run(0, 98), 100);
  EXPECT_EQ(core.bus().events.back(), (BusEvent{100, "MR", 4, 0}));
  EXPECT_EQ(core.interrupt(100), 119);
  EXPECT_EQ(core.registers().pc, 0x1234);
  EXPECT_EQ(wordAt(core.bus().memory, 0x7FFE), 4);
}

TEST(Z80Core, AnInterruptSpoilsTheFlagThatLdAIReads) {
  auto core = coreWith({0xFB, 0xED, 0x57});
  const int32_t time = core.run(0, 5);
  EXPECT_NE(core.registers().f & flag::parity, 0);
  core.interrupt(time);
  EXPECT_EQ(core.registers().f & flag::parity, 0);
}

TEST(Z80Core, TheLastPrefixCounts) {
  auto core = coreWith({0xDD, 0xFD, 0x21, 0x34, 0x12});
  EXPECT_EQ(core.run(0, 1), 18);
  EXPECT_EQ(core.registers().iy(), 0x1234);
  EXPECT_EQ(core.registers().ix(), 0);
}

TEST(Z80Core, MemoryFullOfPrefixesStopsOnTimeAndTakesNoInterrupt) {
  auto core = coreWith(Bytes(addressSpaceSize, 0xDD));
  core.registers().iff1 = true;
  const int32_t time = core.run(0, 10000);
  EXPECT_LT(time, 10100);
  EXPECT_EQ(core.registers().pc, time / 4);
  EXPECT_EQ(core.interrupt(time), time);
}

TEST(Z80Core, GapsInTheEdPageOnlyTakeTime) {
  auto core = coreWith({0xED, 0x00});
  EXPECT_EQ(core.run(0, 1), 8);
  EXPECT_EQ(core.registers(), (Registers{.r = 2, .sp = 0x8000, .pc = 2}));
}

}  // namespace
}  // namespace sizelab::z80
