#include "formats/dumps/readers.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <numeric>

#include "formats/dumps/archives.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::dumps {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Dump read(const std::string& file, std::string_view extension = "") {
  return std::get<Dump>(readMusic(asBytes(file), extension));
}

std::string failureOf(const std::string& file, std::string_view extension = "") {
  try {
    readMusic(asBytes(file), extension);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no failure";
}

std::vector<int> column(const Dump& dump, int reg) {
  std::vector<int> values(dump.frames.size());
  std::ranges::transform(dump.frames, values.begin(),
                         [&](const Registers& frame) { return frame[reg]; });
  return values;
}

std::string little(uint32_t value, int size = 4) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8) {
    bytes += static_cast<char>(value);
  }
  return bytes;
}

std::string big(uint32_t value, int size = 4) {
  const std::string bytes = little(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

std::string gzipped(std::string text) {
  std::string packed(text.size() / 100 + 1000, 0);
  z_stream stream{.next_in = reinterpret_cast<uint8_t*>(text.data()),
                  .avail_in = static_cast<uInt>(text.size()),
                  .next_out = reinterpret_cast<uint8_t*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

std::string storedInLha(const std::string& contents, uint32_t statedSize) {
  unsigned crc = 0;
  for (const uint8_t byte : contents) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) {
      crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xA001 : 0);
    }
  }
  const std::string header = "-lh0-" + little(contents.size()) + little(statedSize) + little(0) +
                             " \0\1x"s + little(crc, 2);
  return little(header.size(), 1) + little(std::accumulate(header.begin(), header.end(), 0), 1) +
         header + contents + '\0';
}

const std::string psgHeader = "PSG\x1A" + std::string(12, 0);

/// Two frames, in which register R holds 16 * frame + R, unless `r3` is given.
std::string ymFile(char version, bool byRegister, char r3 = 3) {
  std::string table(32, 0);
  for (int frame = 0; frame < 2; ++frame) {
    for (int reg = 0; reg < 16; ++reg) {
      const bool startsEffects = reg == 1 || reg == 3;
      table[byRegister ? 2 * reg + frame : 16 * frame + reg] =
          static_cast<char>(reg == 3 ? r3 : reg + (startsEffects ? 0 : 16 * frame));
    }
  }
  return "YM"s + version + "!LeOnArD!" + big(2) + big(byRegister ? 1 : 0) + big(1, 2) +
         big(1000000) + big(60, 2) + big(1) + big(0, 2) + big(3) + "abcTitle\0Author\0\0"s + table +
         "End!";
}

std::string vgmFile(const std::string& commands, uint32_t loopOffset = 0) {
  std::string header = "Vgm " + std::string(0x7C, 0);
  header.replace(0x1C, 4, little(loopOffset == 0 ? 0 : 0x80 + loopOffset - 0x1C));
  header.replace(0x34, 4, little(0x80 - 0x34));
  header.replace(0x74, 4, little(1789772));
  return header + commands;
}

TEST(PsgReader, TakesMarkersAsDataWhereAValueIsDue) {
  const Dump dump = read(psgHeader + "\xFF\0\xFF\xFF\0\xFE\xFF\0\xFD"s);
  EXPECT_THAT(column(dump, 0), ElementsAre(0xFF, 0xFE, 0xFD));
}

TEST(PsgReader, SkipsFramesInFoursAndStopsAtTheEndMark) {
  const Dump dump = read(psgHeader + "\xFF\0\1\xFE\1\0\2\xFD\xFF\xFF"s);
  EXPECT_THAT(column(dump, 0), ElementsAre(1, 1, 1, 1, 2));
}

TEST(PsgReader, KeepsEachWriteOfTheShapeAsAnEvent) {
  const Dump dump = read(psgHeader + "\xFF\x0D\x08\xFF\xFF\x0D\x08");
  EXPECT_THAT(column(dump, envelopeShape), ElementsAre(8, shapeNotWritten, 8));
}

TEST(PsgReader, IgnoresPortsAndNamesOtherDevices) {
  EXPECT_THAT(read(psgHeader + "\xFF\x0E\1").omissions, ElementsAre());
  EXPECT_THAT(read(psgHeader + "\xFF\x20\1").omissions, ElementsAre(HasSubstr("another device")));
}

TEST(SapReader, ReadsTheSameWithAnyLineEnds) {
  for (const std::string end : {"\r\n", "\n", "\r"}) {
    std::string file;
    for (const char* line :
         {"SAP", "NAME \"A b\"", "TYPE R", "STEREO", "NTSC", "FASTPLAY 131", ""}) {
      file += line + end;
    }
    const Dump dump = read(file + std::string(36, '\n'));
    EXPECT_EQ(dump.title, "A b");
    EXPECT_THAT(column(dump, 17), ElementsAre('\n', '\n'));
    EXPECT_NEAR(dump.framesPerSecond, 119.85, 0.01);
  }
}

TEST(SapReader, DoesNotTakeAHeaderAfterAByteOrderMarkForFrames) {
  const Dump dump = read("\xEF\xBB\xBFSAP\r\nTYPE R\r\n\r\n" + std::string(18, 1), ".sap");
  EXPECT_THAT(column(dump, 0), ElementsAre(1, 1));
}

TEST(SapReader, NeedsNoHeaderForWhatCanBeFrames) {
  EXPECT_EQ(read(std::string(27, 1), ".sapr").frames.size(), 3);
  EXPECT_THAT(failureOf(std::string(28, 1), ".sapr"), HasSubstr("no SAP header"));
  EXPECT_THAT(failureOf("<html>\r\n ", ".sap"), HasSubstr("no SAP header"));
}

TEST(SapReader, GivesTypeBAsAProgram) {
  const std::string file =
      "SAP\r\nTYPE B\r\nSONGS 2\r\nDEFSONG 1\r\nINIT 20A0\r\nPLAYER 2003\r\n"
      "TIME 00:02\r\nTIME 01:03.5 LOOP\r\n\xFF\xFF\r\n";
  const auto sap = std::get<SapProgram>(readMusic(asBytes(file), ".sap"));
  EXPECT_EQ(sap.init, 0x20A0);
  EXPECT_EQ(sap.defaultSong, 1);
  EXPECT_EQ(sap.blocks.size(), 4);
  EXPECT_EQ(sap.lengths.at(1).seconds, 63.5);
  EXPECT_TRUE(sap.lengths.at(1).loops);
}

TEST(YmReader, ReadsBothLayoutsRawOrInAnArchive) {
  const std::string plain = ymFile('6', true);
  for (const std::string& file : {plain, ymFile('5', false), storedInLha(plain, plain.size())}) {
    const Dump dump = read(file);
    EXPECT_THAT(column(dump, 2), ElementsAre(2, 18));
    EXPECT_EQ(dump.author, "Author");
    EXPECT_EQ(dump.ayHertz, 1000000);
    EXPECT_EQ(dump.framesPerSecond, 60);
    EXPECT_EQ(dump.loopStart, 1);
    EXPECT_THAT(dump.omissions, ElementsAre());
  }
}

TEST(YmReader, ReadsTheLoopOfVersion3b) {
  EXPECT_EQ(read("YM3b" + std::string(42, 0) + little(2)).loopStart, 2);
}

TEST(YmReader, NamesTimerEffects) {
  EXPECT_THAT(read(ymFile('5', true, 0x10)).omissions, ElementsAre(HasSubstr("digidrums in 2")));
  EXPECT_THAT(read(ymFile('6', true, 0x10)).omissions, ElementsAre(HasSubstr("SID voices")));
}

/// One LH5 block of 28 bytes, whose only code stands for the byte 5.
const std::string packedFives = "\x00\x1C\x00\x00\x00\x50\x00"s;

TEST(VtxReader, ReadsBothGenerations) {
  const std::string start = "\1" + little(1, 2) + little(1750000) + "\x32";
  for (const std::string& header : {"ay" + start + little(1999, 2) + little(28) + "T\0A\0\0\0\0"s,
                                    "YM" + start + little(28) + "T\0A\0"s}) {
    const Dump dump = read(header + packedFives);
    EXPECT_THAT(column(dump, 8), ElementsAre(5, 5));
    EXPECT_EQ(dump.author, "A");
    EXPECT_EQ(dump.ayHertz, 1750000);
  }
}

TEST(VgmReader, FindsTheRateAndFollowsAPlayerThatDrifts) {
  for (const int period : {738, 880}) {
    std::string commands;
    for (int frame = 0; frame < 250; ++frame) {
      commands += "\xA0\0"s + little(frame, 1) + "\x7F\xA0\2" + little(frame, 1) + '\x61' +
                  little(period - 16, 2);
    }
    const Dump dump = read(gzipped(vgmFile(commands + '\x66', 100)));
    EXPECT_EQ(dump.framesPerSecond, period < 800 ? 60 : 50);
    EXPECT_EQ(dump.frames.size(), 250);
    EXPECT_EQ(column(dump, 0), column(dump, 2));
    EXPECT_EQ(dump.loopStart, 10);
  }
}

TEST(VgmReader, NamesOtherChips) {
  EXPECT_THAT(read(vgmFile("\xA0\0\1\x51\0\0\x62\x66"s)).omissions,
              ElementsAre(HasSubstr("YM2413")));
  EXPECT_THAT(failureOf(vgmFile("\x50\1\x62\x66")), HasSubstr("plays an SN76489"));
}

TEST(Readers, NameWhatIsWrong) {
  const std::string ym = ymFile('5', true);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"RIFF....WAVE", "does not begin as"},
      {"PK\3\4", "zip archive"},
      {psgHeader, "no frames"},
      {psgHeader + "\xFF\1", "within a register write"},
      {"PSG\x1A", "within its header"},
      {"SAP\r\nTYPE R\r\n", "within its header"},
      {"SAP\r\nTYPE R\r\n\r\n1234567890", "last frame has 1 of 9"},
      {"SAP\r\nTYPE C\r\n\r\n", "type C"},
      {"SAP\r\nTYPE B\r\nINIT 2000\r\n\xFF\xFF", "after PLAYER"},
      {"SAP\r\nTYPE R\r\nFASTPLAY 0\r\n\r\n", "FASTPLAY"},
      {ym.substr(0, ym.size() - 9), "within its frames"},
      {"YM3!123", "whole number"},
      {"YMT1", "versions 2 to 6"},
      {std::string(ym).replace(22, 4, big(0)), "clock of 0 Hz"},
      {storedInLha(ym, ym.size()).substr(0, 60), "cut short or damaged"},
      {gzipped(psgHeader).substr(0, 14), "within its gzip data"},
      {vgmFile("\xA0\0\1"s), "within its commands"},
      {vgmFile("\x01"), "$01 is no command"},
  };
  for (const auto& [file, cause] : cases) {
    EXPECT_THAT(failureOf(file), HasSubstr(cause));
  }
}

TEST(Readers, RefuseWhatUnpacksToTooMuch) {
  EXPECT_THAT(failureOf(gzipped(std::string(largestUnpackedDump + 1, 0))), HasSubstr("32 MB"));
  EXPECT_THAT(failureOf(storedInLha("YM3!", 1 << 30)), HasSubstr("32 MB"));
  EXPECT_THAT(failureOf("AY\1\0\0"s + little(1750000) + "\x32" + little(1 << 30) + "\0\0"s),
              HasSubstr("32 MB"));
  std::string header = "SAP";
  for (int count = 0; count <= 1000; ++count) {
    header += "\nTIME 00:01";
  }
  EXPECT_THAT(failureOf(header + "\n\n"), HasSubstr("more than 1000 lines"));
  std::string pauses;
  for (int count = 0; count < 300; ++count) {
    pauses += "\xFE\xFF";
  }
  EXPECT_THAT(failureOf(psgHeader + pauses), HasSubstr("more than 270000 frames"));
}

}  // namespace
}  // namespace sizelab::dumps
