#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "pack/trial.hpp"
#include "samples.hpp"

namespace sizelab::pack {
namespace {

using Place = Layout::Place;

constexpr Parsing parsing{.effort = {4, 4}};
constexpr std::array platforms{Platform::Spectrum, Platform::Atari};

Packed packedWith(const Program& program, const Scheme& scheme, Layout layout) {
  return build({payloadOf(program, Payload::Extent::Everything), scheme, layout}, {}, parsing);
}

/// On the whole machine, loaded from tape or XEX.
bool unpacksTo(const Packed& packed, const Program& program) {
  return arrive(packed.program, {}, program.entry, program.segments.front(), 60).has_value();
}

/// In the first layout that each family can be built in. Returns the families that could.
std::vector<std::string> roundTripInEachFamily(const Program& program) {
  std::vector<std::string> names;
  for (const Family& family : familiesFor(program.platform)) {
    for (const Layout& layout : layoutsFor(program.platform)) {
      try {
        EXPECT_TRUE(unpacksTo(packedWith(program, family.back(), layout), program))
            << family.back().name();
        names.push_back(family.back().name());
        break;
      } catch (const Obstacle&) {
        continue;
      }
    }
  }
  return names;
}

TEST(Depacker, EverySchemeWorksInEveryLayout) {
  for (const Platform platform : platforms) {
    uint32_t seed = 0;
    for (const Family& family : familiesFor(platform)) {
      for (const Scheme& scheme : family) {
        for (const Layout& layout : layoutsFor(platform)) {
          if (layout.restoresStack) continue;
          ++seed;
          const Program program = programOf(platform, 0x8000 + seed % 2 * 77, codeLike(300, seed));
          EXPECT_TRUE(unpacksTo(packedWith(program, scheme, layout), program))
              << scheme.name() << ", " << scheme.tuning() << ", seed " << seed;
        }
      }
    }
  }
}

RC_GTEST_PROP(Depacker, AnyDataAtAnyAddressComesBack, (bool onAtari, uint32_t seed)) {
  const auto upTo = [](int least, int end) {
    return *rc::gen::resize(100, rc::gen::inRange(least, end));
  };
  const Platform platform = onAtari ? Platform::Atari : Platform::Spectrum;
  const int size = *rc::gen::inRange(1, 1500);
  Program program = programOf(platform, upTo(0x7000, 0xA000),
                              upTo(0, 4) == 0 ? noise(size, seed) : codeLike(size, seed));
  program.entry += upTo(0, 2) * upTo(0, size);
  const std::vector<Family> families = familiesFor(platform);
  const Family& family = families[upTo(0, static_cast<int>(families.size()))];
  const Scheme& scheme = family[upTo(0, static_cast<int>(family.size()))];
  const Layout layout{*rc::gen::element(onAtari ? Place::PageZero : Place::Joined, Place::Apart,
                                        Place::Overlapped)};
  try {
    RC_ASSERT(unpacksTo(packedWith(program, scheme, layout), program));
  } catch (const Obstacle& obstacle) {
    RC_DISCARD(obstacle.what());
  }
}

TEST(Depacker, ByteLengthsStopAtAProgramThatStartsWithARepeat) {
  const Program program = programOf(Platform::Spectrum, 0x8000, Bytes(60, 7));
  const Scheme bytes = familiesFor(Platform::Spectrum).front().front();
  EXPECT_TRUE(unpacksTo(packedWith(program, bytes, {Place::Apart}), program));
}

TEST(Depacker, NothingAtAllStillLeadsToTheEntry) {
  const Program program = programOf(Platform::Spectrum, 0x8000, {});
  const Recipe recipe{{.block = program.segments.front(), .entry = program.entry},
                      familiesFor(Platform::Spectrum).back().front(),
                      {Place::Joined}};
  EXPECT_TRUE(unpacksTo(build(recipe, {}, parsing), program));
}

TEST(Depacker, OneByteAndAllZerosComeBackFromEveryFamily) {
  for (const Platform platform : platforms) {
    for (const Bytes& bytes : {Bytes{0xC9}, Bytes(256), Bytes(257), Bytes(12001)}) {
      EXPECT_EQ(roundTripInEachFamily(programOf(platform, 0x8000, bytes)).size(),
                familiesFor(platform).size());
    }
  }
}

TEST(Depacker, NoiseComesBackFromEveryFamilyThatCanCountIt) {
  EXPECT_EQ(roundTripInEachFamily(programOf(Platform::Spectrum, 0x8000, noise(700))).size(), 4);
  EXPECT_EQ(roundTripInEachFamily(programOf(Platform::Atari, 0x8000, noise(700))).size(), 3);
}

TEST(Depacker, TheLargestProgramsUnpackOverTheirOwnStreams) {
  const Scheme z80{codec::RunFormat{.reusesOffset = true}, true};
  const Program spectrum = programOf(Platform::Spectrum, 0x5E10, codeLike(0x10000 - 0x5E10));
  EXPECT_THROW(packedWith(spectrum, z80, {Place::Joined}), Obstacle);
  EXPECT_THROW(packedWith(spectrum, z80, {Place::Apart}), Obstacle);
  EXPECT_TRUE(unpacksTo(packedWith(spectrum, z80, {Place::Overlapped}), spectrum));

  const Scheme mos{codec::RunFormat{.platform = Platform::Atari, .reusesOffset = true}, true};
  const Program atari = programOf(Platform::Atari, 0x0470, codeLike(0xBC20 - 0x0470));
  EXPECT_THROW(packedWith(atari, mos, {Place::PageZero}), Obstacle);
  EXPECT_TRUE(unpacksTo(packedWith(atari, mos, {Place::Overlapped}), atari));
}

TEST(Depacker, NopsKeepAProgramThatStartsWithNoiseFromOvertakingItsStream) {
  Bytes bytes = noise(400);
  append(bytes, codeLike(1000));
  const Program program = programOf(Platform::Spectrum, 0x6000, bytes);
  const Packed packed = packedWith(program, {codec::AdaptiveFormat{}, true, true}, {Place::Joined});
  EXPECT_GT(packed.recipe.layout.nops, 0);
  EXPECT_TRUE(unpacksTo(packed, program));
}

TEST(Depacker, SomeAddressesLeaveUsableBitsInTheRegisters) {
  int inheriting = 0;
  for (uint16_t address = 0x8000; address < 0x8200; ++address) {
    const bool reuses = address >= 0x8100;
    const Scheme scheme{
        codec::RunFormat{.lengths = codec::RunFormat::Lengths::DigitFirst, .reusesOffset = reuses}};
    const Program program = programOf(Platform::Spectrum, address, codeLike(120, address));
    const Packed packed = packedWith(program, scheme, {Place::Joined});
    EXPECT_EQ(packed.depackerSize,
              (reuses ? 48 : 37) - (packed.recipe.scheme.runs()->inherited ? 3 : 0));
    if (!packed.recipe.scheme.runs()->inherited) continue;
    ++inheriting;
    EXPECT_TRUE(unpacksTo(packed, program)) << address;
  }
  EXPECT_EQ(inheriting, 2 * 15);
}

TEST(Depacker, BitsAreAccountedForByteByByte) {
  const Program program = programOf(Platform::Spectrum, 0x8000, codeLike(2000));
  for (const Family& family : familiesFor(Platform::Spectrum)) {
    const codec::Stream stream = packedWith(program, family.back(), {Place::Apart}).stream;
    EXPECT_EQ(stream.bits.size(), 2000);
    EXPECT_NEAR(std::accumulate(stream.bits.begin(), stream.bits.end(), 0.0) / 8,
                stream.bytes.size(), 6);
  }
}

}  // namespace
}  // namespace sizelab::pack
