#include <fmt/format.h>

#include "rig.hpp"

namespace sizelab::atari {
namespace {

/// Shows a display list from line 32, with `data` at $4000 and `font` at $5000, and runs `code`.
Rig showing(const std::string& list, const std::string& data, const std::string& code = "",
            const std::string& font = "0") {
  Rig rig(fmt::format(R"(
        mwa #list dlist
        mva #$50 chbase
        mva #$22 dmactl
{}
        jmp *
        org $3000
list    dta $70,$70,$70,{},$41,a(list)
        org $4000
        dta {}
        org $5000
        dta {})",
                      code, list, data, font));
  rig.run();
  return rig;
}

std::string modeLine(int mode) { return fmt::format("{},a($4000)", 0x40 + mode); }

TEST(AtariPicture, BitmapModesHaveTheirPixelSizes) {
  struct Case {
    int mode, clocks, lines;
    bool fourColours;
  };
  for (const Case each : {Case{8, 4, 8, true},
                          {9, 2, 4, false},
                          {10, 2, 4, true},
                          {11, 1, 2, false},
                          {12, 1, 1, false},
                          {13, 1, 2, true},
                          {14, 1, 1, true}}) {
    SCOPED_TRACE(each.mode);
    const Rig rig = showing(modeLine(each.mode), "%11100100");
    const Bytes row = each.fourColours ? Bytes{Pf2, Pf1, Pf0, Back} : Bytes{Pf0, Pf0, Pf0, Back};
    EXPECT_EQ(rig.coloursFrom(32, 48, 4, each.clocks), row);
    EXPECT_EQ(rig.coloursFrom(31 + each.lines, 47 + each.clocks, 4, each.clocks), row);
    EXPECT_EQ(rig.colourAt(32 + each.lines, 48), Back);
  }
}

TEST(AtariPicture, HiresPixelsTakeTheBrightnessOfPf1) {
  const Rig rig = showing(modeLine(15), "%01100000", " mva #$3c colpf0+1");
  EXPECT_EQ(rig.coloursFrom(32, 47, 4), (Bytes{Back, Pf2, 0x7C, Pf2}));
  EXPECT_EQ(rig.colourAt(32, 48, 1), 0x7C);
  EXPECT_EQ(rig.coloursFrom(32, 207, 2), (Bytes{Pf2, Back}));
}

TEST(AtariPicture, TextModesTakeColoursFromTheName) {
  EXPECT_EQ(showing(modeLine(4), "0,$80", "", "$c0").coloursFrom(32, 48, 2, 4), (Bytes{Pf2, Pf3}));
  const Rig tall = showing(modeLine(7), "0,$40,$80,$c0", "", "0,$80");
  EXPECT_EQ(tall.coloursFrom(33, 48, 4, 8), Bytes(4, Back));
  EXPECT_EQ(tall.coloursFrom(35, 48, 4, 8), (Bytes{Pf0, Pf1, Pf2, Pf3}));
}

TEST(AtariPicture, ChactlInvertsHidesAndFlips) {
  const auto corner = [](int control, int line) {
    const std::string code = fmt::format(" mva #$0e colpf0+1\n mva #{} chactl", control);
    return showing(modeLine(2), "$80", code, "$80").colourAt(line, 48) == 0x7E;
  };
  EXPECT_TRUE(corner(0, 32));
  EXPECT_FALSE(corner(1, 32));
  EXPECT_FALSE(corner(2, 32));
  EXPECT_TRUE(corner(2, 33));
  EXPECT_FALSE(corner(4, 32));
  EXPECT_TRUE(corner(4, 39));
}

TEST(AtariPicture, PriorsModesReadNibbles) {
  const auto pixels = [](int prior, int from) {
    const std::string code = fmt::format(" mva #{} prior\n mva #$24 colbk", prior);
    return showing(modeLine(15), "$15,$80", code).coloursFrom(32, from, 4, 2);
  };
  EXPECT_EQ(pixels(0x40, 48), (Bytes{0x25, 0x25, 0x2C, 0x24}));
  EXPECT_EQ(pixels(0xC0, 48), (Bytes{0x34, 0x74, 0xA4, 0x20}));
  EXPECT_EQ(pixels(0x80, 49), (Bytes{P1, Pf1, 0x24, P0}));
  EXPECT_EQ(pixels(0x80, 48), (Bytes{P0, P1, Pf1, 0x24})) << "mode 10 comes a clock late";
}

TEST(AtariPicture, HorizontalScrollingMovesDataBehindAFixedWindow) {
  const Rig rig = showing("$5e,a($4000)", "0,0,0,$ff,$80", " mva #3 hscrol");
  EXPECT_EQ(rig.coloursFrom(32, 47, 6), (Bytes{Back, Pf2, Pf2, Pf2, Pf1, Back}));
}

TEST(AtariPicture, VerticalScrollingCutsTheFirstAndLastModeLines) {
  const Rig rig = showing("$68,a($4000),$48,a($4001)", "$40,$80", " mva #3 vscrol");
  const Bytes column{rig.colourAt(36, 48), rig.colourAt(37, 48), rig.colourAt(40, 48),
                     rig.colourAt(41, 48)};
  EXPECT_EQ(column, (Bytes{Pf0, Pf1, Pf1, Back}));
}

TEST(AtariPicture, TheScanAddressWrapsWithin4K) {
  EXPECT_EQ(showing("$4e,a($4ffe)", "$40", "", "$c0").coloursFrom(32, 52, 2, 4),
            (Bytes{Back, Pf0}));
}

TEST(AtariPicture, APlayfieldOverRandomIsNoise) {
  Rig rig = showing("$4e,a($d20a)", "0", " mva #3 skctl");
  const Bytes before = rig.coloursFrom(32, 48, 160);
  rig.run(1);
  EXPECT_NE(rig.coloursFrom(32, 48, 160), before);
}

TEST(AtariPicture, AStillPictureFollowsEachLaterChange) {
  Rig rig =
      showing("$42,a($4000),$4e,a($4000),$0d", "$21,$e4", " mva #$e0 chbase\n mva #$0e colpf0+1");
  auto& machine = dynamic_cast<Emulator&>(rig.machine());
  const std::vector<std::pair<uint16_t, uint8_t>> changes{
      {0x4001, 0x9B}, {0xD016, 0x36}, {0xD01A, 0x04}, {0xD401, 4},
      {0xD409, 0xCC}, {0xD400, 0x21}, {0x3006, 0x5E}, {0xD404, 1},
      {0xD409, 0x50}, {0x5109, 0xF0}, {0xD01B, 0x40}};
  machine.poke(0x4002, 0x60);
  machine.poke(0x4010, 0x1B);
  for (const auto& [address, value] : changes) {
    const auto pixels = rig.run().pixels;
    const Bytes before(pixels.begin(), pixels.end());
    machine.poke(address, value);
    const auto fresh = machine.copy();
    const auto after = rig.run(1).pixels;
    EXPECT_FALSE(std::ranges::equal(after, before)) << address;
    EXPECT_TRUE(std::ranges::equal(after, fresh->runFrame({}).pixels)) << address;
  }
}

TEST(AtariPicture, AWriteInMidLineShowsOnlyWhereTheBeamHasYetToFetch) {
  const Rig rig = showing(modeLine(14), "0", R"(
loop    mva #0 $4000
        sta $4027
        beam 32
        :16 nop
        mva #$ff $4000
        sta $4027
        beam 100
        jmp loop)");
  EXPECT_EQ(rig.colourAt(32, 48), Back);
  EXPECT_EQ(rig.colourAt(32, 207), Pf2);
}

TEST(AtariPicture, AnAddressInTheListCanChangeUntilItIsFetched) {
  const auto firstPixel = [](int nops) {
    const std::string code = fmt::format(R"(
loop    mva #0 list+4
        ldx #1
        beam 32
        :{} nop
        stx list+4
        beam 100
        jmp loop)",
                                         nops);
    return showing(modeLine(14), "$40,$80", code).colourAt(32, 48);
  };
  EXPECT_EQ(firstPixel(5), Pf1);
  EXPECT_EQ(firstPixel(6), Pf0);
}

const std::string playerOverPlayfield = " mva #$ff grafp0\n mva #48 hposp0\n";

TEST(AtariObjects, PriorOrdersPlayersAndPlayfields) {
  const auto pixels = [](int prior) {
    const std::string code = playerOverPlayfield + fmt::format(" mva #{} prior", prior);
    return showing(modeLine(14), "%01110000", code).coloursFrom(32, 48, 3);
  };
  EXPECT_EQ(pixels(1), (Bytes{P0, P0, P0}));
  EXPECT_EQ(pixels(4), (Bytes{Pf0, Pf2, P0}));
  EXPECT_EQ(pixels(8), (Bytes{Pf0, P0, P0}));
  EXPECT_EQ(pixels(5), (Bytes{0, Pf2, P0})) << "a conflict is black";
}

TEST(AtariObjects, PlayersMixAndMissilesMakeAFifth) {
  const Rig rig = showing("0", "0", playerOverPlayfield + R"(
        mva #$c0 grafp0+1
        mva #3 sizep0+1
        mva #52 hposp0+1
        mva #%1000 grafm
        mva #70 hposm0+1
        mva #$31 prior)");
  EXPECT_EQ(rig.coloursFrom(100, 48, 4, 4), (Bytes{P0, P0 | P1, P1, Back}));
  EXPECT_EQ(rig.coloursFrom(100, 70, 2), (Bytes{Pf3, Back}));
}

TEST(AtariObjects, DmaFetchesAByteForEveryLineOrEveryTwo) {
  const auto linesShown = [](int control, int delay) {
    const Rig rig = showing("0", "0",
                            fmt::format(R"(
        mva #$80 $6232
        sta $6464
        mva #$60 pmbase
        mva #48 hposp0
        mva #3 gractl
        mva #{} dmactl
        mva #{} vdelay)",
                                        control, delay));
    std::vector<int> lines;
    for (int line = firstShownLine; line < verticalBlankLine; ++line) {
      if (rig.colourAt(line, 48) == P0) lines.push_back(line);
    }
    return lines;
  };
  EXPECT_EQ(linesShown(0x3E, 0), (std::vector{100}));
  EXPECT_EQ(linesShown(0x2E, 0), (std::vector{100, 101}));
  EXPECT_EQ(linesShown(0x2E, 0x10), (std::vector{101, 102}));
}

TEST(AtariObjects, APlayerMovedInMidLineShowsTwice) {
  const Rig rig = showing("0", "0", playerOverPlayfield + R"(
        beam 100
        :20 nop
        mva #150 hposp0
        beam 200
        mva #48 hposp0
        jmp $2000)");
  EXPECT_EQ(rig.coloursFrom(99, 48, 2, 102), (Bytes{P0, Back}));
  EXPECT_EQ(rig.coloursFrom(100, 48, 2, 102), (Bytes{P0, P0}));
  EXPECT_EQ(rig.coloursFrom(101, 48, 2, 102), (Bytes{Back, P0}));
}

TEST(AtariObjects, WithoutTheirDmaPlayersShowWhatPassesOnTheBus) {
  // Every cycle of a NOP among NOPs reads $EA.
  const Rig rig = showing("0", "0", R"(
        mva #48 hposp0
        mva #2 gractl
loop    beam 32
        :20 nop
        jmp loop)");
  EXPECT_EQ(rig.coloursFrom(32, 48, 8), (Bytes{P0, P0, P0, Back, P0, Back, P0, Back}));
}

TEST(AtariObjects, CollisionsFromBeforeTheFirstLookAreKept) {
  // The player touches PF1 only while Start is held, long before the program asks.
  Rig rig = showing(modeLine(14), "%00100000", R"(
        mva #$40 grafp0
        ldx #20
loop    beam 10
        ldy #0
        lda consol
        lsr @
        scs:ldy #48
        sty hposp0
        dex
        bne loop
        mva p0pf $80
        sta hitclr
        mva p0pf $81)");
  const auto untouched = rig.machine().clone();
  rig.machine().setKey(Key::Start, true);
  rig.run(2, nothingWanted);
  rig.machine().setKey(Key::Start, false);
  const auto altered = dynamic_cast<Emulator&>(rig.machine()).copy();
  altered->poke(0x82, 7);
  rig.run(20, nothingWanted);
  EXPECT_EQ(rig.results(2), (Bytes{0b10, 0}));
  for (int frame = 0; frame < 26; ++frame) {
    untouched->runFrame(nothingWanted);
    altered->runFrame(nothingWanted);
  }
  EXPECT_EQ((Bytes{altered->peek(0x80), altered->peek(0x82)}), (Bytes{0b10, 7}));
  EXPECT_EQ(untouched->peek(0x80), 0);
}

TEST(AtariPalette, HuesGoRoundAndBrightnessRises) {
  for (const Model model : {Model::AtariPal, Model::AtariNtsc}) {
    const auto palette = specsOf(model, false).palette;
    EXPECT_EQ(palette[0x00], (Colour{0, 0, 0}));
    EXPECT_EQ(palette[0x0F], (Colour{255, 255, 255}));
    EXPECT_GT(palette[0x34].red, 2 * palette[0x34].green);
    EXPECT_GT(palette[0x74].blue, 2 * palette[0x74].green);
    EXPECT_GT(palette[0xB4].green, 2 * palette[0xB4].blue);
    EXPECT_EQ(palette[0x18], palette[0xF8]);
  }
}

}  // namespace
}  // namespace sizelab::atari
