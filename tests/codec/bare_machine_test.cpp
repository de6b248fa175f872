#include "codec/bare_machine.hpp"

#include <gtest/gtest.h>

#include "codec/source_template.hpp"

namespace sizelab::codec {
namespace {

constexpr Cycles limit{1000};

TEST(BareMachine, CountsAZ80RoutineAndSeesItsWrites) {
  BareMachine machine(assembleAt(0x8000, " push af\n pop af\n ld ($9000),a\n out (254),a\n ret",
                                 Platform::Spectrum));
  EXPECT_EQ(machine.call(0x8000, limit, 7), Cycles{11 + 10 + 13 + 11 + 10});
  EXPECT_EQ(machine.memory[0x9000], 7);
  EXPECT_EQ(machine.written.count(), 1);
  ASSERT_EQ(machine.chipWrites.size(), 1);
  EXPECT_EQ(machine.chipWrites[0].address, 0x07FE);
}

TEST(BareMachine, CountsA6502RoutineAndSeesItsWrites) {
  BareMachine machine(
      assembleAt(0x2000, " pha\n pla\n sta $80\n sta $D201\n rts", Platform::Atari));
  EXPECT_EQ(machine.call(0x2000, limit, 7), Cycles{3 + 4 + 3 + 4 + 6});
  EXPECT_EQ(machine.memory[0x80], 7);
  EXPECT_EQ(machine.written.count(), 1);
  ASSERT_EQ(machine.chipWrites.size(), 1);
  EXPECT_EQ(machine.chipWrites[0].address, 0xD201);
}

TEST(BareMachine, GivesUpOnARoutineThatNeverReturns) {
  EXPECT_FALSE(BareMachine(assembleAt(0x8000, " halt", Platform::Spectrum)).call(0x8000, limit));
  EXPECT_FALSE(BareMachine(assembleAt(0x2000, " jmp *", Platform::Atari)).call(0x2000, limit));
}

}  // namespace
}  // namespace sizelab::codec
