#include "recording/fixture.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::recording {
namespace {

/// A letter a frame: Picture, Sound, Both or a dash.
std::string requestsOf(const test::FakeMachine& machine) {
  std::string letters;
  for (const Wanted wanted : machine.requests) {
    letters += "-PSB"[(wanted.picture ? 1 : 0) + (wanted.sound ? 2 : 0)];
  }
  return letters;
}

TEST_F(Recording, AsksOnlyForWhatSomeOutputNeeds) {
  const auto requests = [&](const std::vector<std::string>& names, int sheet = 1) {
    make(names, {.from = {2}, .end = {8}, .sheet = sheet});
    return requestsOf(machine);
  };
  EXPECT_EQ(requests({"a.mem", "a.psg"}), "--------");
  EXPECT_EQ(requests({"a.png"}), "-------P");
  EXPECT_EQ(requests({"a.png"}, 3), "---P-P-P");
  EXPECT_EQ(requests({"a.png"}, 6), "--PPPPPP");
  EXPECT_EQ(requests({"a.gif"}), "--PPPPPP");
  EXPECT_EQ(requests({"a.wav", "a.PNG"}), "SSSSSSSB");
  EXPECT_EQ(requests({"a.sum"}), "SSBBBBBB");
}

TEST_F(Recording, RefusesBeforeTheRunWhatCannotBeDone) {
  const auto expectRefusal = [&](const std::string& name, const Plan& plan, const char* why) {
    EXPECT_THAT(([&] {
                  make({"fine.wav", name}, plan);
                }),
                testing::ThrowsMessage<InputError>(testing::HasSubstr(why)));
    EXPECT_TRUE(machine.requests.empty());
    EXPECT_TRUE(folder.names().empty());
  };
  expectRefusal("a.sapr", {.end = {5}}, "POKEY's registers");
  expectRefusal("a.scr", {.end = {5}}, "Spectrum screen");
  expectRefusal("a.jpg", {.end = {5}}, "extension");
  expectRefusal("a.png", {.end = {0}}, "no frames");
  expectRefusal("a.png", {.end = {5}, .sheet = 6}, "sheet of 6");
  expectRefusal("a.png", {.end = {9000}, .scale = 16, .sheet = 9000}, "megapixels");
  machine.fixed.soundChip = SoundChip::None;
  expectRefusal("a.psg", {.end = {5}}, "beeper");
}

TEST_F(Recording, LeavesNothingBehindWhenTheRunFails) {
  const Path old = folder.write("a.gif", "old");
  machine.script = [](test::FakeMachine&, int number) {
    if (number == 3) throw InputError("failed");
  };
  EXPECT_THROW(make({"a.gif", "a.mp4", "a.wav", "a.sum"}, {.end = {5}}), InputError);
  EXPECT_EQ(test::readText(old), "old");
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.gif"));
}

}  // namespace
}  // namespace sizelab::recording
