#include "formats/atari/xex.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace sizelab::xex {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Bytes twoSegments{0xFF, 0xFF, 0x80, 0x00, 0x81, 0x00, 0xEA, 0x60,
                        0xFF, 0xFF, 0xE0, 0x02, 0xE1, 0x02, 0x81, 0x00};

TEST(Xex, ReadsSegmentsAndWritesThemBackWithTheirMarkers) {
  const Program program = read(twoSegments, "a.xex");
  EXPECT_EQ(program.segments[0], (Segment{.address = 0x80, .bytes = {0xEA, 0x60}}));
  EXPECT_EQ(program.entry, 0x81);
  EXPECT_EQ(program.size(), twoSegments.size());
  EXPECT_EQ(write(program), twoSegments);
}

TEST(Xex, WithoutARunVectorTheFirstRealSegmentIsTheEntry) {
  const std::vector<Segment> segments{{initVector, {0x00, 0x30}}, {0x2000, {0x60}}};
  EXPECT_EQ(entryOf(segments), 0x2000);
}

TEST(Xex, SaysHowAFileIsDamaged) {
  const auto expectFault = [](const Bytes& file, const std::string& words) {
    EXPECT_THAT([&] { read(file, "a.xex"); }, ThrowsMessage<InputError>(HasSubstr(words)));
  };
  expectFault({}, "empty");
  expectFault({0x4C, 0x00, 0x20}, "does not start with $FF $FF");
  expectFault({0xFF, 0xFF, 0x00, 0x20, 0xFF, 0x1F}, "ends at $1FFF, before its start at $2000");
  expectFault({twoSegments.begin(), twoSegments.begin() + 7}, "needs 2 bytes, but the file has 1");
  expectFault({twoSegments.begin(), twoSegments.begin() + 11}, "segment 2, at byte 8, is cut off");
}

TEST(Xex, AChangedFileIsRefusedOrSurvivesARoundTrip) {
  EXPECT_TRUE(rc::check([](uint8_t place, uint8_t value) {
    Bytes file = twoSegments;
    file[place % file.size()] = value;
    try {
      RC_ASSERT(write(read(file, "a.xex")) == file);
    } catch (const InputError& error) {
      RC_ASSERT(error.diagnostics().front().location.file == "a.xex");
    }
  }));
}

TEST(Xex, RefusesEndlessSegments) {
  const Program program{.platform = Platform::Atari,
                        .segments = std::vector(100'001, Segment{0x2000, {0x60}})};
  EXPECT_THAT([&] { read(write(program), "a.xex"); },
              ThrowsMessage<InputError>(HasSubstr("at most 100000 segments")));
}

}  // namespace
}  // namespace sizelab::xex
