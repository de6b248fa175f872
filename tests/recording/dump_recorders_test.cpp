#include "recording/fixture.hpp"

namespace sizelab::recording {
namespace {

TEST_F(Recording, PsgHoldsChangesAndEveryEnvelopeRestart) {
  machine.script = [](test::FakeMachine& fake, int number) {
    if (number == 1) fake.soundRegisters[2] = 0xFF;
    if (number == 1 || number == 3) {
      fake.soundRegisters[13] = 8;
      fake.writes.push_back({.reg = 13, .value = 8});
    }
  };
  Bytes expected{'P', 'S', 'G', 0x1A};
  expected.resize(16);
  expected.push_back(0xFF);
  for (uint8_t reg = 0; reg < 13; ++reg) {
    append(expected, Bytes{reg, 0});
  }
  append(expected, Bytes{0xFF, 2, 0xFF, 13, 8, 0xFF, 0xFF, 13, 8});
  EXPECT_EQ(readFile(make({"a.psg"}, {.end = {4}})), expected);
}

TEST_F(Recording, PsgThatStartsLateSetsTheEnvelopeShape) {
  machine.soundRegisters[13] = 10;
  EXPECT_THAT(test::readText(make({"a.psg"}, {.from = {5}, .end = {6}})),
              testing::EndsWith("\x0D\x0A"));
}

TEST_F(Recording, SaprHasTagsForTheMachineAndEveryFrame) {
  machine.fixed.model = Model::AtariPal;
  machine.fixed.soundChip = SoundChip::Pokey;
  machine.script = [](test::FakeMachine& fake, int number) {
    fake.soundRegisters.assign(9 * fake.fixed.soundChannels, 'a' + number);
  };
  EXPECT_THAT(test::readText(make({"a.sapr"}, {.end = {2}})),
              testing::AllOf(testing::StartsWith("SAP\r\n"),
                             testing::EndsWith("TYPE R\r\n\r\naaaaaaaaabbbbbbbbb")));
  machine.fixed.model = Model::AtariNtsc;
  machine.fixed.soundChannels = 2;
  EXPECT_THAT(test::readText(make({"a.sapr"}, {.end = {1}})),
              testing::EndsWith("STEREO\r\nNTSC\r\nFASTPLAY 262\r\n\r\n" + std::string(18, 'a')));
}

TEST_F(Recording, MemoryAndScreenAreTakenAtTheEnd) {
  machine.screen.assign(6912, 0xEE);
  machine.script = [](test::FakeMachine& fake, int number) { fake.screen.assign(6912, number); };
  const Bytes memory = readFile(make({"a.mem", "a.scr"}, {.end = {3}}));
  ASSERT_EQ(memory.size(), 65536);
  EXPECT_EQ(memory[0x1210], 0x13);
  EXPECT_EQ(readFile(folder / "a.scr"), Bytes(6912, 2));
  EXPECT_EQ(readFile(make({"a.mem"}, {.end = {0}}))[0x1210], 0x10);
}

TEST_F(Recording, HashesTellOnePixelOrOneSampleApart) {
  machine.script = [](test::FakeMachine& fake, int number) {
    fake.pixels.assign(100'000, 0);
    fake.samples.assign(960, 0);
    if (number == 2) fake.pixels.back() = 1;
    if (number == 3) fake.samples.back() = 0x100;
  };
  const std::vector<std::string> lines = test::readLines(make({"a.sum"}, {.end = {4}}));
  ASSERT_EQ(lines.size(), 4);
  EXPECT_THAT(lines, testing::Each(testing::MatchesRegex("[0-9a-f]{16} [0-9a-f]{16}")));
  EXPECT_EQ(lines[1], lines[0]);
  EXPECT_NE(lines[2].substr(0, 16), lines[0].substr(0, 16));
  EXPECT_EQ(lines[2].substr(17), lines[0].substr(17));
  EXPECT_EQ(lines[3].substr(0, 16), lines[0].substr(0, 16));
  EXPECT_NE(lines[3].substr(17), lines[0].substr(17));
}

}  // namespace
}  // namespace sizelab::recording
