#include <gtest/gtest.h>

#include "recording_bus.hpp"

namespace sizelab::mos6502 {
namespace {

constexpr uint16_t codeStart = 0x2000;
constexpr uint16_t nmiHandler = 0x3000;
constexpr uint16_t irqHandler = 0x4000;

RecordingBus busWith(const Bytes& code) {
  RecordingBus bus{.regs = {.pc = codeStart, .masked = false}};
  std::ranges::copy(code, bus.memory.begin() + codeStart);
  bus.memory[nmiVector + 1] = highByte(nmiHandler);
  bus.memory[irqVector + 1] = highByte(irqHandler);
  return bus;
}

constexpr uint8_t packDigits(int number) { return number / 10 << 4 | number % 10; }

TEST(Mos6502Core, DecimalModeAddsAndSubtractsAllValidNumbers) {
  RecordingBus bus = busWith({});
  for (int index = 0; index < 100 * 100 * 4; ++index) {
    const int first = index % 100;
    const int second = index / 100 % 100;
    const bool carry = index / 10000 % 2 != 0;
    const bool adds = index < 20000;
    bus.memory[codeStart] = adds ? 0x69 : 0xE9;
    bus.memory[codeStart + 1] = packDigits(second);
    bus.regs = {.pc = codeStart, .a = packDigits(first), .carry = carry, .decimal = true};
    bus.step();
    const int sum = first + (adds ? second : 99 - second) + carry;
    ASSERT_EQ(bus.regs.a, packDigits(sum % 100)) << index;
    ASSERT_EQ(bus.regs.carry, sum >= 100) << index;
  }
}

TEST(Mos6502Core, AnInterruptTakesSevenCyclesAndPushesNoBreakFlag) {
  RecordingBus bus = busWith({0xEA});
  EXPECT_EQ(Core<RecordingBus>::interrupt(bus, 0), 7);
  EXPECT_EQ(bus.cycles, (std::vector<BusCycle>{{0x2000, 0xEA},
                                               {0x2000, 0xEA},
                                               {0x01FD, 0x20, true},
                                               {0x01FC, 0x00, true},
                                               {0x01FB, flag::unused, true},
                                               {0xFFFE, 0x00},
                                               {0xFFFF, 0x40}}));
  EXPECT_EQ(bus.regs.pc, irqHandler);
  EXPECT_TRUE(bus.regs.masked);
  EXPECT_FALSE(bus.regs.takesNmi(7, 0)) << "the handler's first instruction always runs";
}

TEST(Mos6502Core, AnNmiTakesOverBrk) {
  RecordingBus bus = busWith({0x00});
  bus.nmi = true;
  bus.step();
  EXPECT_EQ(bus.regs.pc, nmiHandler);
  EXPECT_EQ(bus.memory[0x01FB], flag::unused | flag::software);
}

TEST(Mos6502Core, CliAndSeiActOneInstructionLate) {
  RecordingBus bus = busWith({0x58, 0x78, 0xEA});
  bus.regs.masked = true;
  for (const bool takes : {false, true, false}) {
    EXPECT_EQ(bus.regs.takesIrq(bus.step(), 0), takes);
  }
}

TEST(Mos6502Core, RtiUnmasksAtOnce) {
  RecordingBus bus = busWith({0x40});
  bus.regs.masked = true;
  EXPECT_TRUE(bus.regs.takesIrq(bus.step(), 0));
}

TEST(Mos6502Core, OnlyABranchWithinItsPageDelaysInterrupts) {
  RecordingBus bus = busWith({0xD0, 0x00, 0xD0, 0x80});
  EXPECT_EQ(bus.step(), 3);
  EXPECT_FALSE(bus.regs.takesNmi(3, 3));
  EXPECT_TRUE(bus.regs.takesNmi(3, 2));
  EXPECT_EQ(bus.step(), 4);
  EXPECT_TRUE(bus.regs.takesNmi(4, 4));
}

TEST(Mos6502Core, AJamStaysOnItsOpcodeAndIgnoresInterrupts) {
  RecordingBus bus = busWith({0x02});
  EXPECT_FALSE(bus.regs.takesNmi(bus.step(), 0));
  EXPECT_EQ(bus.regs.pc, codeStart);
}

}  // namespace
}  // namespace sizelab::mos6502
