#include <fmt/format.h>
#include <rapidcheck.h>

#include "rig.hpp"

namespace sizelab::atari {
namespace {

TEST(AtariMemory, PortBSwitchesRomsOverRamThatKeepsItsContents) {
  EXPECT_EQ(Rig(R"(
        sei
        mva #$11 $5000
        mva #$fe portb
        mva #$22 $e008
        mva #$7f portb
        inc $5000
        inc $e008
        mva $e008 $80
        mva #$fe portb
        mva $5000 $81
        mva $e008 $82)")
                .results(3),
            (Bytes{Rig("").machine().peek(0xE008), 0x11, 0x22}));
}

TEST(AtariKeys, ReachTheOsTheConsoleAndTheJoystick) {
  Rig rig(" mva #$40 irqen\n sta $10\n cli");
  rig.run();
  for (const Key key : {Key::Shift, Key{'a'}, Key::Select, Key::Left}) {
    rig.machine().setKey(key, true);
  }
  rig.run();
  EXPECT_EQ(rig.machine().peek(0x02FC), 0x40 + 0x3F);
  EXPECT_EQ(rig.machine().peek(0xD01F) % 8, 0b101);
  EXPECT_EQ(rig.machine().peek(0xD300), 0b11111011);
  EXPECT_EQ(rig.machine().peek(0xD20F) & 4, 0);
  rig.machine().setKey(Key{'a'}, false);
  EXPECT_EQ(rig.machine().peek(0xD20F) & 4, 4);
}

TEST(AtariPia, ARiseOfPortBsControlLineInterruptsOnceItIsAnInput) {
  Pia pia;
  for (const uint8_t control : {0x34, 0x3C, 0x0C}) {
    EXPECT_FALSE(pia.interrupts());
    pia.write(3, control);
  }
  EXPECT_TRUE(pia.interrupts());
  pia.read(1);
  EXPECT_FALSE(pia.interrupts());
}

/// A loop that mixes what it reads from the chips into what it writes to them and to its screen.
std::string meddlingProgram() {
  const std::vector<int> chips{0xD000, 0xD010, 0xD200, 0xD400, 0x3000};
  std::string source = " sei\n mwa #$3000 dlist\n mva #$30 chbase\n mva #$3e dmactl\nloop\n";
  for (int count = *rc::gen::inRange(4, 40); count > 0; --count) {
    const int address = *rc::gen::elementOf(chips) + *rc::gen::resize(100, rc::gen::inRange(0, 16));
    const auto action = *rc::gen::element("adc", "sta", "sta", "inc");
    const int change = *rc::gen::resize(100, rc::gen::arbitrary<uint8_t>());
    if (address == 0xD40E) continue;
    source += fmt::format(" eor #{}\n {} {}\n", change, action, address);
  }
  return source + " adc random\n sta $3000,x\n inx\n jmp loop\n";
}

TEST(AtariComputer, RunsTheSameWhateverIsWantedAndAsItsClone) {
  EXPECT_TRUE(rc::check([] {
    Rig rig(meddlingProgram());
    const auto blind = rig.machine().clone();
    rig.run(3);
    const auto twin = rig.machine().clone();
    const Frame frame = rig.run(1);
    const Frame twinFrame = twin->runFrame({});
    RC_ASSERT(std::ranges::equal(frame.pixels, twinFrame.pixels));
    RC_ASSERT(std::ranges::equal(frame.samples, twinFrame.samples));

    Frame blindFrame;
    for (int count = 0; count < 4; ++count) {
      blindFrame = blind->runFrame(nothingWanted);
    }
    RC_ASSERT(blindFrame.pixels.empty() && blindFrame.samples.empty());
    RC_ASSERT(std::ranges::equal(frame.writes, blindFrame.writes));
    for (uint16_t address = 0x3000; address < 0x3100; ++address) {
      RC_ASSERT(rig.machine().peek(address) == blind->peek(address));
    }
  }));
}

}  // namespace
}  // namespace sizelab::atari
