#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "rom/os_program.hpp"

namespace sizelab::test {
namespace {

struct Mode {
  int number;
  int antic;
  int columns;
  int rows;
  int bits;
  int displayList;
  int screen;

  int rowBytes() const { return columns * bits / 8; }
};

constexpr std::array<Mode, 16> modes{{
    {0, 0x2, 40, 24, 8, 0xBC20, 0xBC40},
    {1, 0x6, 20, 24, 8, 0xBD60, 0xBD80},
    {2, 0x7, 20, 12, 8, 0xBE5C, 0xBE70},
    {3, 0x8, 40, 24, 2, 0xBE50, 0xBE70},
    {4, 0x9, 80, 48, 1, 0xBD48, 0xBD80},
    {5, 0xA, 80, 48, 2, 0xBB68, 0xBBA0},
    {6, 0xB, 160, 96, 1, 0xB778, 0xB7E0},
    {7, 0xD, 160, 96, 2, 0xAF98, 0xB060},
    {8, 0xF, 320, 192, 1, 0xA036, 0xA150},
    {9, 0xF, 80, 192, 4, 0xA036, 0xA150},
    {10, 0xF, 80, 192, 4, 0xA036, 0xA150},
    {11, 0xF, 80, 192, 4, 0xA036, 0xA150},
    {12, 0x4, 40, 24, 8, 0xBB80, 0xBBA0},
    {13, 0x5, 40, 12, 8, 0xBD6C, 0xBD80},
    {14, 0xC, 160, 192, 1, 0xAF38, 0xB060},
    {15, 0xE, 160, 192, 2, 0xA036, 0xA150},
}};

using Point = std::pair<int, int>;

/// Also removes mode 0's cursor.
std::string openMode(int mode) { return fmt::format(" lda #{}\n jsr $EF9C\n jsr $F420\n", mode); }

std::string moveTo(Point point) {
  return fmt::format(" mwa #{} $55\n mva #{} $54\n", point.first, point.second);
}

std::string lineFrom(Point from, Point to) {
  return fmt::format(" mwa #{} $5B\n mva #{} $5A\n", from.first, from.second) + moveTo(to) +
         setOverflow + " jsr $F9C2\n";
}

int pixelAt(const OsProgram& program, const Mode& mode, Point point) {
  const int bit = point.first * mode.bits;
  const int byte = program.byte(mode.screen + point.second * mode.rowBytes() + bit / 8);
  return byte >> (8 - mode.bits - bit % 8) & ((1 << mode.bits) - 1);
}

std::set<Point> setPixels(const OsProgram& program, const Mode& mode) {
  std::set<Point> found;
  for (int y = 0; y < mode.rows; ++y) {
    for (int x = 0; x < mode.columns; ++x) {
      if (pixelAt(program, mode, {x, y}) != 0) found.emplace(x, y);
    }
  }
  return found;
}

class OsMode : public testing::TestWithParam<int> {
 protected:
  const Mode& mode = modes.at(GetParam());
};

TEST_P(OsMode, OpensAtTheUsualAddresses) {
  OsProgram program(fmt::format(R"(
        lda #$55
        sta $BFFF
        sta $7B
        sta $7C
        sta $7F
        sta $54
        {}
        lda #{}
        jsr $EF9C)",
                                setOverflow, mode.number));
  EXPECT_EQ(program.finish().a(), 0);
  EXPECT_EQ(program.x(), mode.number);
  EXPECT_EQ(program.y(), 1);
  EXPECT_TRUE(program.carry());
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(program.word(0x230), mode.displayList);
  EXPECT_EQ(program.word(0x58), mode.screen);
  EXPECT_EQ(program.byte(0x54), 0);
  EXPECT_EQ(program.byte(0xBFFF), 0);
  EXPECT_THAT(program.bytes(0x7B, 5), testing::ElementsAre(0, 0x55, 0, 0, 0x55));
  EXPECT_EQ(program.byte(0x26F) >> 6, mode.bits == 4 ? mode.number - 8 : 0);

  Bytes expected(3, 0x70);
  for (int row = 0; row < mode.rows; ++row) {
    const int address = mode.screen + row * mode.rowBytes();
    const bool load = row == 0 || address % 0x1000 == 0;
    expected.push_back(mode.antic | (load ? 0x40 : 0));
    if (load) appendWord(expected, address);
  }
  expected.push_back(0x41);
  appendWord(expected, mode.displayList);
  EXPECT_EQ(program.bytes(mode.displayList, static_cast<int>(expected.size())), expected);
}

TEST_P(OsMode, PlotsAndReadsBack) {
  std::set<Point> points{{0, 0}, {mode.columns - 1, mode.rows - 1}};
  for (int x = 0; x < 8; ++x)
    points.emplace(mode.columns - 9 + x, x + 3);
  // A lower-case letter is its own screen code.
  const int colour = 'm' & ((1 << mode.bits) - 1);
  std::string code = openMode(mode.number) + " mva #'m' $02FB\n";
  for (const Point& point : points)
    code += moveTo(point) + " jsr $F1D8\n";
  OsProgram program(code + setOverflow + " jsr $F18F");
  EXPECT_EQ(program.finish().a(), colour);
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(program.word(0x55), mode.columns - 1);
  EXPECT_EQ(setPixels(program, mode), points);
  for (const Point& point : points)
    EXPECT_EQ(pixelAt(program, mode, point), colour);
}

TEST_P(OsMode, DrawsTheNearestPixelsToALineInEveryDirection) {
  const int right = mode.columns - 1;
  const int bottom = mode.rows - 1;
  const std::vector<std::pair<Point, Point>> lines{
      {{0, 0}, {right, bottom}}, {{right, 3}, {0, 8}},  {{2, bottom}, {7, 0}}, {{9, 9}, {1, 1}},
      {{right, 5}, {0, 5}},      {{4, 0}, {4, bottom}}, {{5, 5}, {5, 5}}};
  for (const auto& [from, to] : lines) {
    OsProgram program(openMode(mode.number) + " mva #'m' $02FB\n" + lineFrom(from, to));
    const std::set<Point> drawn = setPixels(program.finish(), mode);
    const int across = to.first - from.first;
    const int down = to.second - from.second;
    const int steps = std::max(std::abs(across), std::abs(down));
    ASSERT_EQ(drawn.size(), steps);
    EXPECT_EQ(drawn.contains(to), steps > 0);
    for (const auto& [x, y] : drawn) {
      EXPECT_LE(2 * std::abs((x - from.first) * down - (y - from.second) * across), steps);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, OsMode, testing::Range(0, 16));

TEST(OsScreen, OpensBelowRamtopFromTheLowBitsOfA) {
  OsProgram program(" mva #$90 $6A\n mva #1 $9000\n lda #$37\n jsr $EF90");
  EXPECT_EQ(program.finish().y(), 1);
  EXPECT_EQ(program.word(0x230), 0x7F98);
  EXPECT_EQ(program.word(0x58), 0x8060);
  EXPECT_EQ(program.byte(0x9000), 1);
}

TEST(OsScreen, AddsATextWindowOrKeepsThePictureOnRequest) {
  OsProgram program(" mva #9 $B060\n" + cioOpen(6, "S:", 0x3C, 7));
  EXPECT_EQ(program.finish().word(0x230), 0xAFA2);
  EXPECT_THAT(program.bytes(0xAFF6, 10),
              testing::ElementsAre(0x0D, 0x42, 0x60, 0xBF, 2, 2, 2, 0x41, 0xA2, 0xAF));
  EXPECT_EQ(program.byte(0xB060), 9);
}

TEST(OsScreen, SparesTheApplicationsMemory) {
  OsProgram program(" mwa #$B000 APPMHI\n" + cioOpen(6, "S:", 12, 8));
  EXPECT_EQ(program.finish().y(), 147);
  EXPECT_EQ(program.byte(0x57), 0);
}

TEST(OsScreen, PlotsWithoutARangeCheckAndKeepsNeighbours) {
  OsProgram program(openMode(7) + " mwa #$4000 $58\n mva #$FF $4000+200*40+50\n" +
                    moveTo({201, 200}) + setOverflow + " lda #$FD\n jsr $F1DB");
  EXPECT_EQ(program.finish().byte(0x4000 + 200 * 40 + 50), 0b11'01'11'11);
  EXPECT_FALSE(program.overflow());
}

TEST(OsScreen, PutsBytesUntilPastTheLastRow) {
  OsProgram program(openMode(3) + "next inw $80\n lda #2\n jsr $F1A4\n tya\n bpl next");
  EXPECT_EQ(program.finish().y(), 141);
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(program.word(0x80), 40 * 24 + 1);
  EXPECT_THAT(program.bytes(0xBE70, 240), testing::Each(0xAA));
}

TEST(OsScreen, ConvertsCharactersBothWays) {
  OsProgram program(cioOpen(6, "S:", 12, 1) + cioCall(6, 11, "text", 5) + moveTo({0, 0}) +
                        cioCall(6, 7, "$3000", 5),
                    "text dta $01, $21, $41, $61, $C1");
  EXPECT_THAT(program.finish().bytes(0xBD80, 5), testing::ElementsAre(0x41, 1, 0x21, 0x61, 0xA1));
  EXPECT_THAT(program.bytes(0x3000, 5), testing::ElementsAre(1, 0x21, 0x41, 0x61, 0xC1));
}

TEST(OsScreen, HasAddressHelpers) {
  EXPECT_EQ(OsProgram(openMode(8) + moveTo({300, 100}) + " jsr $F5AC").finish().word(0x64),
            0xA150 + 4037);
  OsProgram program(" jsr $F9A6\n tax\n ldy #7\n lda #$41\n jsr $F57A");
  EXPECT_EQ(program.finish().word(0x64), 0xBBFF);
  EXPECT_EQ(program.x(), 0xBC);
  EXPECT_EQ(program.y(), 7);
}

TEST(OsLine, GoesOnFromItsEnd) {
  OsProgram program(openMode(7) + " inc $02FB\n" + lineFrom({0, 0}, {10, 0}) +
                    " lda #5\n jsr $F9C4");
  EXPECT_EQ(program.finish().x(), 2);
  EXPECT_EQ(program.y(), 1);
  EXPECT_FALSE(program.overflow());
  EXPECT_EQ(setPixels(program, modes[7]).size(), 15);
  EXPECT_EQ(pixelAt(program, modes[7], {10, 3}), 1);
}

TEST(OsLine, StopsAtTheScreensEdge) {
  for (const Point& end : {Point{250, 90}, Point{150, 250}}) {
    OsProgram program(openMode(7) + " inc $02FB\n" + lineFrom({150, 90}, end));
    EXPECT_EQ(program.finish().y(), 141);
    EXPECT_EQ(setPixels(program, modes[7]).size(), end.first == 250 ? 9 : 5);
  }
}

TEST(OsLine, FillsToTheRightRoundTheEdge) {
  OsProgram program(cioOpen(6, "S:", 12, 7) + " mva #1 $02FB\n mva #2 $02FD\n" +
                    lineFrom({10, 0}, {10, 4}) + " mva #150 $5B\n mva #0 $5A\n" + moveTo({150, 4}) +
                    cioCall(6, 18));
  EXPECT_EQ(program.finish().y(), 1);
  for (int x = 0; x < 160; ++x) {
    const int expected = x == 10 || x == 150 ? 1 : x < 10 || x > 150 ? 2 : 0;
    EXPECT_EQ(pixelAt(program, modes[7], {x, 3}), expected) << x;
  }
}

TEST(OsLine, RunsFromACopyWhoseLoopIsRedirected) {
  OsProgram program(openMode(7) + R"(
        ldx #0
copy    mva $F9C2,x $49C2,x
        mva $FAC2,x $4AC2,x
        inx
        bne copy
        mwa #hook $4AFF
        mva #6 $55
        jsr $49C2)",
                    "hook mva $7E $02FB\n jmp $4A4D");
  program.finish();
  for (int x = 2; x <= 6; ++x)
    EXPECT_EQ(pixelAt(program, modes[7], {x, 0}), (7 - x) % 4);
}

}  // namespace
}  // namespace sizelab::test
