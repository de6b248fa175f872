#include "machine/spectrum/display.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

#include "bare_spectrum.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::spectrum {
namespace {

int pixelAt(const Frame& frame, int x, int y) {
  return frame.pixels[(y + borderHeight) * pictureWidth + x + borderWidth];
}

uint8_t paperPixel(const Bank& screen, int x, int y) {
  const int attribute = screen[6144 + y / 8 * 32 + x / 8];
  const int bits = screen[y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32 + x / 8];
  const int colour = ((bits << x % 8 & 0x80) != 0 ? attribute : attribute >> 3) & 7;
  return colour != 0 && (attribute & 0x40) != 0 ? colour + 8 : colour;
}

void apply(const Change& write, Snapshot& state) {
  state.ram[write.address < bankSize ? 7 : 5][write.address % bankSize] = write.value;
}

/// The slow and obvious way: each pixel by itself, from the state when the beam reaches it.
Bytes drawPixelByPixel(Snapshot state, std::span<const Change> events) {
  const Timing& timing = timingOf(state.model);
  Bytes pixels;
  uint8_t screen = normalScreenBank;
  for (int y = -borderHeight; y < paperLines + borderHeight; ++y) {
    for (int x = -borderWidth; x < pictureWidth - borderWidth; ++x) {
      const bool inPaper = x >= 0 && x < 256 && y >= 0 && y < paperLines;
      const int step = inPaper ? cyclesPerColumn : timing.borderStep;
      const int latched = timing.firstPixel + y * timing.cyclesPerLine + (x >> 1 & -step) + step;
      for (; !events.empty() && events[0].cycle < latched; events = events.subspan(1)) {
        if (events[0].kind == Change::Kind::Memory) {
          apply(events[0], state);
        } else {
          (events[0].address == changed::portFE ? state.portFE : screen) = events[0].value;
        }
      }
      pixels.push_back(inPaper ? paperPixel(state.ram[screen], x, y) : state.portFE);
    }
  }
  return pixels;
}

std::vector<Change> randomEvents(std::mt19937& random, const Timing& timing) {
  std::vector<Change> events;
  const unsigned spacing = 1 << random() % 15;
  for (int32_t cycle = 0; cycle < timing.cyclesPerFrame(); cycle += 5 + random() % spacing) {
    const unsigned kind = random() % 20;
    const uint16_t screen = random() % 2 * bankSize;
    const auto write = [&](unsigned offset) {
      return Change{cycle, static_cast<uint16_t>(screen + offset), lowByte(random()),
                    Change::Kind::Memory};
    };
    const std::array<Change, 4> choices{
        {{cycle, changed::portFE, lowByte(random() % 8), Change::Kind::Picture},
         {cycle, changed::screenChoice, lowByte(5 + random() % 2 * 2), Change::Kind::Picture},
         write(bitmapSize + random() % 768),
         write(random() % bankSize)}};
    events.push_back(choices[kind < 2 ? kind : 2 + kind % 2]);
  }
  return events;
}

TEST(SpectrumDisplay, CatchingUpLazilyEqualsFollowingTheBeam) {
  EXPECT_TRUE(rc::check([](uint32_t seed) {
    std::mt19937 random(seed);
    Snapshot state{.model = static_cast<Model>(random() % 4)};
    for (const int bank : {normalScreenBank, shadowScreenBank}) {
      std::ranges::generate(state.ram[bank], std::ref(random));
    }
    const std::vector<Change> events = randomEvents(random, timingOf(state.model));
    const auto display = std::make_unique<Display>();
    display->beginFrame(state, false);
    RC_ASSERT(std::ranges::equal(display->draw(events), drawPixelByPixel(state, events)));
  }));
}

TEST(SpectrumDisplay, KeepsNothingOutdatedFromEarlierFrames) {
  EXPECT_TRUE(rc::check([](uint32_t seed) {
    std::mt19937 random(seed);
    Snapshot state{.model = Model::Zx128};
    for (const int bank : {normalScreenBank, shadowScreenBank}) {
      std::ranges::generate(state.ram[bank], std::ref(random));
    }
    const auto used = std::make_unique<Display>();
    for (int frame = 0; frame < 8; ++frame) {
      const auto seldom = [&] { return random() % 6 == 0; };
      if (seldom()) state.ram[normalScreenBank][random() % screenSize] ^= 0x55;
      state.port7FFD = seldom() ? paging::shadowScreen : 0;
      const bool flash = seldom();
      const std::vector<Change> events = randomEvents(random, timingOf(state.model));
      const auto fresh = std::make_unique<Display>();
      used->beginFrame(state, flash);
      fresh->beginFrame(state, flash);
      RC_ASSERT(std::ranges::equal(used->draw(events), fresh->draw(events)));
      for (const Change& event : events) {
        if (event.kind == Change::Kind::Memory) apply(event, state);
      }
    }
  }));
}

TEST(SpectrumDisplay, AnAttributeChangesInMidCell) {
  const auto machine = bareSpectrum(Model::Zx48, "ld a,2*8 : ld ($5800),a", 14336 + 2 * 224 + 150);
  const Frame frame = machine->runFrame({});
  EXPECT_EQ(pixelAt(frame, 0, 2), 0);
  EXPECT_EQ(pixelAt(frame, 0, 3), 2);
}

TEST(SpectrumDisplay, TheBorderChangesInMidLine) {
  // The port is written 15 cycles into this code.
  const auto machine = bareSpectrum(Model::Zx48, "ld a,4 : out ($fe),a", 14336 - 224 + 40 - 15);
  const Frame frame = machine->runFrame({});
  EXPECT_EQ(pixelAt(frame, 79, -1), 0);
  EXPECT_EQ(pixelAt(frame, 80, -1), 4);
}

TEST(SpectrumDisplay, ShowsTheShadowScreen) {
  const auto machine = bareSpectrum(Model::Zx128, out(0x7FFD, 0x0F) + "ld a,$68 : ld ($d800),a");
  EXPECT_EQ(pixelAt(machine->runFrame({}), 0, 0), 13);
  EXPECT_EQ(machine->screenMemory()[bitmapSize], 0x68);
}

TEST(SpectrumDisplay, FlashesEverySixteenFrames) {
  const auto machine = bareSpectrum(Model::Zx48, "ld a,$80+3*8+6 : ld ($5800),a");
  for (int frame = 0; frame < 34; ++frame) {
    EXPECT_EQ(pixelAt(machine->runFrame({}), 0, 0), frame / 16 == 1 ? 6 : 3);
  }
}

}  // namespace
}  // namespace sizelab::spectrum
