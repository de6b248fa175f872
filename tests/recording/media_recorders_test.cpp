#include <algorithm>
#include <numeric>
#include <sstream>

#include "recording/fixture.hpp"
#include "testing/decoding.hpp"

namespace sizelab::recording {
namespace {

using test::decodeColours;
using test::FakeMachine;
using test::probe;

std::vector<int> gifDelays(const Path& file) {
  std::istringstream lines(probe(file, "packet=duration"));
  return {std::istream_iterator<int>(lines), {}};
}

TEST_F(Recording, PngIsTheLastFrameScaled) {
  machine.script = [](FakeMachine& fake, int) { fake.pixels[16 + 2] = 3; };
  const Path file = make({"a.png"}, {.end = {6}, .scale = 2});
  EXPECT_EQ(probe(file, "stream=width,height,pix_fmt"), "32,16,pal8\n");
  std::vector<Colour> expected(32 * 16, FakeMachine::colours[1]);
  for (const int index : {2 * 32 + 4, 2 * 32 + 5, 3 * 32 + 4, 3 * 32 + 5}) {
    expected[index] = FakeMachine::colours[3];
  }
  EXPECT_EQ(decodeColours(file), expected);
}

TEST_F(Recording, SheetSpreadsItsFramesOverTheRun) {
  const std::vector<Colour> sheet = decodeColours(make({"a.png"}, {.end = {9}, .sheet = 3}));
  ASSERT_EQ(sheet.size(), 36 * 20);
  EXPECT_EQ(sheet[0], FakeMachine::colours[2 % 4]);
  EXPECT_EQ(sheet[7 * 36 + 35], FakeMachine::colours[5 % 4]);
  EXPECT_EQ(sheet[19 * 36], FakeMachine::colours[8 % 4]);
}

TEST_F(Recording, GifHoldsEveryPictureWithAPaletteOfAnySize) {
  std::vector<Colour> palette(256);
  for (size_t index = 0; index < palette.size(); ++index) {
    palette[index] = {lowByte(index), lowByte(index * 3), 7};
  }
  for (const size_t size : {16, 128, 256}) {
    std::vector<Colour> expected;
    machine.fixed.palette = std::span(palette).first(size);
    machine.script = [&](FakeMachine& fake, int number) {
      std::ranges::fill(fake.pixels, size - 1);
      fake.pixels[number * 21] = number;
      for (const uint8_t index : fake.pixels) {
        expected.push_back(palette[index]);
      }
    };
    const Path file = make({"a.gif"}, {.end = {5}});
    EXPECT_EQ(decodeColours(file), expected) << size;
  }
}

TEST_F(Recording, GifKeepsItsTransparentIndexWithinItsColourTable) {
  const std::string gif = test::readText(make({"a.gif"}, {.end = {2}}));
  const int colours = 2 << (gif[10] & 7);
  const std::string control = gif.substr(gif.rfind("\x21\xF9\x04"), 7);
  EXPECT_EQ(control[3] & 1, 1);
  EXPECT_LT(control[6], colours);
}

TEST_F(Recording, GifLastsAsLongAsTheRunAtAnyRate) {
  for (const int hundredthsOfHertz : {4883, 5008, 5992}) {
    machine.fixed.clockHertz = hundredthsOfHertz;
    machine.fixed.cyclesPerFrame = {100};
    const std::vector<int> delays = gifDelays(make({"a.gif"}, {.end = {hundredthsOfHertz}}));
    EXPECT_NEAR(std::accumulate(delays.begin(), delays.end(), 0), 100 * 100, 2);
    EXPECT_EQ(std::ranges::min(delays), 2);
  }
}

TEST_F(Recording, GifStoresAStillPictureOnce) {
  machine.script = [](FakeMachine& fake, int number) { fake.pixels.assign(128, number / 50); };
  EXPECT_THAT(gifDelays(make({"a.gif"}, {.end = {150}})), testing::ElementsAre(100, 100, 100));
}

TEST_F(Recording, WavHoldsTheSamplesAsTheyAre) {
  machine.fixed.soundChannels = 2;
  machine.fixed.clockHertz = 50 * 70908;
  const Path file = make({"a.wav"}, {.from = {7}, .end = {9}});
  EXPECT_EQ(probe(file, "stream=sample_rate,channels"), "48000,2\n");
  std::vector<int16_t> expected(2 * 960, 7);
  expected.resize(4 * 960, 8);
  EXPECT_EQ(test::decodeSamples(file), expected);
}

TEST_F(Recording, Mp4HasSharpTrueColoursAndSoundInStep) {
  constexpr int event = 6;
  machine.script = [](FakeMachine& fake, int number) {
    for (size_t index = 0; index < fake.pixels.size(); ++index) {
      fake.pixels[index] = number < event ? 0 : index % 4;
    }
    std::ranges::fill(fake.samples, number < event ? 0 : 20000);
  };
  const Path file = make({"-odd: %d 'name'/é $x.mp4"}, {.end = {10}});
  EXPECT_EQ(probe(file, "stream=width,height,r_frame_rate"), "1920,1080,295575/5909\n0/0\n");

  const std::vector<Colour> rows =
      decodeColours(file, "scale=flags=neighbor+accurate_rnd,format=rgb24,crop=64:1:928:540");
  ASSERT_EQ(rows.size(), 10 * 64);
  for (int column = 0; column < 64; ++column) {
    const Colour shown = rows[event * 64 + column];
    const Colour meant = FakeMachine::colours[column / 4 % 4];
    EXPECT_NEAR(shown.red, meant.red, 8) << column;
    EXPECT_NEAR(shown.green, meant.green, 8) << column;
    EXPECT_NEAR(shown.blue, meant.blue, 8) << column;
    EXPECT_EQ(rows[(event - 1) * 64 + column], Colour{});
  }

  const std::vector<int16_t> samples = test::decodeSamples(file);
  const auto onset = std::ranges::find_if(samples, [](int16_t sample) { return sample > 10000; });
  EXPECT_NEAR(onset - samples.begin(), event * sampleRate / machine.fixed.framesPerSecond(), 48);
}

}  // namespace
}  // namespace sizelab::recording
