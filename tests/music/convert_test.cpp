#include "music/convert.hpp"

#include <gmock/gmock.h>

#include "assembler/assembler.hpp"
#include "music/listing.hpp"
#include "music/tunes.hpp"
#include "support/process.hpp"
#include "testing/folders.hpp"

namespace sizelab::music {
namespace {

using testing::HasSubstr;

constexpr std::array everyMethod{Method::Streams, Method::Pages, Method::Columns, Method::Calls};

class Converting : public testing::TestWithParam<Chip> {
 protected:
  static Tune tuneOf(int frames, int loopStart = 0, const std::vector<int>& channels = {0, 1}) {
    return makeTune(GetParam(), 50, compose(GetParam(), frames, frames, channels), loopStart);
  }

  static Program assembled(const Player& player, uint16_t origin) {
    return codec::assembleAt(origin, player.source, tuneOf(1).platform());
  }

  /// `convert` has played it at one address; pages cross the code elsewhere at another.
  static Conversion expectPlays(const Tune& tune, const Settings& settings) {
    Conversion conversion = convert(tune, settings);
    const Player& player = conversion.player;
    EXPECT_NO_THROW(playThrough(player, assembled(player, 0x40B5), tune, settings));
    return conversion;
  }

  static std::string failureOf(const Tune& tune, const Settings& settings) {
    try {
      convert(tune, settings);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no failure";
  }
};

INSTANTIATE_TEST_SUITE_P(Chips, Converting, testing::Values(Chip::Ay, Chip::Pokey));

TEST_P(Converting, EveryMethodPlaysShortTunesWithAndWithoutALeadIn) {
  for (const Method method : everyMethod) {
    for (const int frames : {1, 2, 96, 128, 129, 130, 254}) {
      for (const int loopStart : {0, frames / 3, frames - 1}) {
        SCOPED_TRACE(testing::Message() << nameOf(method) << " " << frames << " " << loopStart);
        expectPlays(tuneOf(frames, loopStart, {2}), {.method = method});
      }
    }
  }
}

TEST_P(Converting, LongTunesPlayAcrossPages) {
  for (const Method method : {Method::Columns, Method::Calls}) {
    for (const auto& [frames, loopStart] : {std::pair{255, 0}, {256, 0}, {257, 1}, {1024, 256}}) {
      expectPlays(tuneOf(frames, loopStart, {0, 1, 2}), {.method = method});
    }
  }
}

TEST_P(Converting, CallsPlayMoreFramesThanFifteenBitsCount) {
  std::vector<Registers> frames = compose(GetParam(), 64, 1, {0});
  frames.resize(40000, frames.back());
  expectPlays(makeTune(GetParam(), 50, frames, 0), {.method = Method::Calls});
}

TEST_P(Converting, EveryJumpInValueCanBeStored) {
  for (int first = 0; first < 0x100; first += 0x20) {
    std::vector<Registers> frames(0x21, compose(GetParam(), 1, 1, {0})[0]);
    for (int frame = 1; frame < 0x21; ++frame) {
      frames[frame][0] = frames[frame - 1][0] + first + frame * 13 % 0x20;
    }
    expectPlays(makeTune(GetParam(), 50, frames, 0), {.method = Method::Pages});
  }
}

TEST_P(Converting, KeepsToTheMemoryThatItIsGiven) {
  for (const Method method : everyMethod) {
    const Settings settings{.method = method, .ram = 0x9100, .zeroPage = 0xE0, .zeroed = true};
    const Player player = expectPlays(tuneOf(64), settings).player;
    EXPECT_TRUE(player.ram.size == 0 || player.ram.start == 0x9100);
    EXPECT_TRUE(player.zeroPage.size == 0 || player.zeroPage.start == 0xE0);
  }
  EXPECT_EQ(convert(tuneOf(64), {.mostRam = 0}).player.method, Method::Streams);
  EXPECT_THAT(failureOf(tuneOf(600), {.mostRam = 1000}), HasSubstr("bytes of RAM"));
}

TEST_P(Converting, KeepsToTheCyclesThatItIsGiven) {
  const Tune tune = tuneOf(600);
  const Cycles usual = convert(tune, {.method = Method::Calls}).playback.worstCycles;
  const Cycles fewer = usual - Cycles{1};
  EXPECT_LE(convert(tune, {.method = Method::Calls, .mostCycles = fewer}).playback.worstCycles,
            fewer);
  EXPECT_THAT(failureOf(tune, {.mostCycles = Cycles{10}}), HasSubstr("cycles a call"));
}

TEST_P(Converting, KeepsTheSmallestMethod) {
  const Conversion conversion = convert(tuneOf(96), {});
  ASSERT_EQ(conversion.attempts.size(), everyMethod.size());
  EXPECT_EQ(conversion.total(), std::ranges::min(conversion.attempts, {}, &Attempt::total).total);
  EXPECT_EQ(conversion.total(), assembled(conversion.player, 0x4000).block().bytes.size());
}

TEST_P(Converting, ItsTestCatchesAWrongPlayer) {
  const Tune tune = tuneOf(64);
  Player player = convert(tune, {.method = Method::Pages}).player;
  const Program program = assembled(player, 0x4000);
  EXPECT_THROW(playThrough(player, program, tuneOf(64, 8), {}), Unsuited);
  player.ram.size -= 0x100;
  EXPECT_THROW(playThrough(player, program, tune, {}), Unsuited);
}

TEST_P(Converting, SourceGivesTheSameBytesInEachDialect) {
  const bool isAy = GetParam() == Chip::Ay;
  const test::ScratchFolder folder;
  for (const Method method : everyMethod) {
    const Tune tune = tuneOf(96, 16);
    const Conversion conversion = convert(tune, {.method = method});
    const std::string source = " org $8000\n" + includeFile(conversion, tune, {}, "a\n title");
    const Bytes expected = assembled(conversion.player, 0x8000).block().bytes;
    const assembler::Assembly other = assembler::assemble(
        {"music.asm", source}, {.dialect = isAy ? Dialect::Pasmo : Dialect::Xasm});
    EXPECT_TRUE(other.diagnostics.empty());
    EXPECT_EQ(other.program.block().bytes, expected);
    if (!isAy) continue;
    EXPECT_EQ(
        Process({"pasmo", folder.write("music.asm", source), folder / "music.bin"}).wait().status,
        0);
    EXPECT_EQ(readFile(folder / "music.bin"), expected);
  }
}

/// 16 rows of 8 frames: a bass with drums, and arpeggios.
Tune writtenForStreams(Chip chip) {
  constexpr std::array bass{0xD7, 0xB5, 0xF2, 0xA1};
  constexpr std::array arpeggio{0, 10, 20, 31};
  std::vector<Registers> frames(128, chip == Chip::Ay ? dumps::silentAy() : Registers{});
  for (int frame = 0; frame < 128; ++frame) {
    Registers& registers = frames[frame];
    const bool isDrum = frame / 8 % 4 == 1;
    registers[0] = isDrum ? 12 - frame % 8 / 2 : bass[frame / 32] + frame / 8 % 4;
    registers[2] = bass[frame / 32] / 3 - arpeggio[frame / 2 % 4];
    registers[volumeRegister(chip, 0)] = 12 - frame % 8;
    registers[volumeRegister(chip, 1)] = 8 - frame / 2 % 8;
    if (chip == Chip::Ay) {
      registers[ay::mixer] = isDrum ? 0x34 : 0x3C;
    } else {
      registers[1] |= isDrum ? 0x80 : 0xC0;
      registers[3] |= 0xA0;
    }
  }
  return makeTune(chip, 50, frames, 0);
}

TEST_P(Converting, StreamsFollowAnOrderWithAMaskIn64Bytes) {
  for (const bool zeroed : {false, true}) {
    Settings settings{.method = Method::Streams,
                      .zeroed = zeroed,
                      .order = {{0, 1, 2, 3, 0, 0, 3, 2}},
                      .hasMask = true};
    const Conversion conversion =
        expectPlays(arrange(writtenForStreams(GetParam()), settings.order), settings);
    EXPECT_LE(conversion.codeSize, 64);
    EXPECT_LE(conversion.total(), 256);
  }
}

TEST_P(Converting, TheMaskSilencesOnlyItsChannel) {
  const Tune tune = writtenForStreams(GetParam());
  const Settings settings{.method = Method::Streams, .hasMask = true};
  const Player player = convert(tune, settings).player;
  for (const int channel : {0, 1}) {
    Program program = assembled(player, 0x4000);
    program.segments[0].bytes[codec::addressOf(program, "music_mute") - 0x4000] =
        0x80 >> channel | 0x1F;
    std::vector<Registers> frames = tune.frames;
    silence(tune.chip, channel, frames);
    EXPECT_NO_THROW(playThrough(player, program, makeTune(tune.chip, 50, frames, 0), settings));
  }
}

TEST(Stereo, EveryMethodPlaysBothPokeys) {
  const Tune tune = makeTune(Chip::Pokey, 50, compose(Chip::Pokey, 48, 1, {1, 4, 7}), 0);
  for (const Attempt& attempt : convert(tune, {}).attempts) {
    EXPECT_EQ(attempt.failure, "");
  }
}

}  // namespace
}  // namespace sizelab::music
