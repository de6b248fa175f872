#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "atari/os.hpp"

namespace sizelab::test {
namespace {

ByteView romAt(int address, int count) {
  return atari_os::image().subspan(address - 0xC000, count);
}

ByteView glyph(int screenCode, int font = 0xE000) { return romAt(font + 8 * screenCode, 8); }

TEST(OsImage, Is16K) { EXPECT_EQ(atari_os::image().size(), 16384); }

TEST(OsImage, HasItsEntryPointsWhereProgramsExpectThem) {
  const auto entries = atari_os::entryPoints();
  EXPECT_TRUE(std::ranges::is_sorted(entries));
  EXPECT_THAT(entries, testing::IsSupersetOf({0xC0E2, 0xC28A, 0xC642, 0xEF8E, 0xEF90, 0xEF94,
                                              0xEF9C, 0xF180, 0xF18F, 0xF1A4, 0xF1D8, 0xF1DB,
                                              0xF24A, 0xF2B0, 0xF2FD, 0xF420, 0xF50C, 0xF57A,
                                              0xF5AC, 0xF9A6, 0xF9AF, 0xF9BF, 0xF9C2, 0xF9C4}));
  EXPECT_THAT(entries, testing::IsSupersetOf({0xD800, 0xD8E6, 0xD9AA, 0xD9D2, 0xDA44, 0xDA46,
                                              0xDA48, 0xDA51, 0xDA60, 0xDA66, 0xDADB, 0xDB28,
                                              0xDD40, 0xDD89, 0xDD8D, 0xDD98, 0xDD9C, 0xDDA7,
                                              0xDDAB, 0xDDB6, 0xDDC0, 0xDDCC, 0xDECD, 0xDED1}));
  for (int vector = 0xE450; vector <= 0xE486; vector += 3) {
    EXPECT_THAT(entries, testing::Contains(vector));
    EXPECT_EQ(romAt(vector, 1)[0], 0x4C) << "a JMP at " << vector;
  }
}

TEST(OsImage, ListsEveryHandlerRoutineAsAnEntryPoint) {
  for (int table = 0xE400; table < 0xE450; table += 16) {
    for (int offset = 0; offset < 12; offset += 2) {
      EXPECT_THAT(atari_os::entryPoints(), testing::Contains(wordAt(romAt(table, 12), offset) + 1));
    }
  }
}

TEST(OsImage, VouchesForFontsAndVectorsButNotForCode) {
  const auto stock = [](int address) {
    return std::ranges::any_of(atari_os::stockData(),
                               [&](const auto& range) { return range.contains(address); });
  };
  for (const int address : {0xCC00, 0xCFFF, 0xE000, 0xE3FF, 0xE410, 0xFB51, 0xFFFF}) {
    EXPECT_TRUE(stock(address)) << address;
  }
  for (const int address : {0xCBFF, 0xE4C0, 0xF711, 0xF9C2})
    EXPECT_FALSE(stock(address)) << address;
}

TEST(OsImage, HasNoPageOfFewValues) {
  for (int page = 0xC000; page < 0x10000; page += 256) {
    const ByteView bytes = romAt(page, 256);
    EXPECT_GE(std::set(bytes.begin(), bytes.end()).size(), 20) << page;
  }
}

TEST(OsFonts, HaveADifferentShapeForEachCharacter) {
  for (const int font : {0xE000, 0xCC00}) {
    std::set<Bytes> shapes;
    for (int code = 0; code < 128; ++code) {
      shapes.emplace(glyph(code, font).begin(), glyph(code, font).end());
    }
    EXPECT_EQ(shapes.size(), 128);
  }
}

TEST(OsFonts, HaveTheGraphicsCharactersInPlace) {
  using testing::ElementsAre;
  EXPECT_THAT(glyph(0x00), testing::Each(0));
  EXPECT_THAT(glyph(0x48), ElementsAre(0x01, 0x03, 0x07, 0x0F, 0x1F, 0x3F, 0x7F, 0xFF));
  EXPECT_THAT(glyph(0x53), ElementsAre(0x18, 0x18, 0x18, 0xFF, 0xFF, 0x18, 0x18, 0x18));
  EXPECT_THAT(glyph(0x59), testing::Each(0xF0));
  EXPECT_THAT(glyph(0x7C), testing::Each(0x18));
}

TEST(OsFonts, DifferInTheAccentedLettersOnly) {
  for (int code = 0; code < 128; ++code) {
    const bool accented = (code >= 0x40 && code <= 0x5A) || code == 0x60 || code == 0x7B;
    EXPECT_NE(std::ranges::equal(glyph(code), glyph(code, 0xCC00)), accented) << code;
  }
}

}  // namespace
}  // namespace sizelab::test
