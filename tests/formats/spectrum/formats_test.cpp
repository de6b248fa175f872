#include <gmock/gmock.h>

#include <random>

#include "formats/spectrum/snapshot.hpp"
#include "formats/spectrum/tape.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::spectrum {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Tape sampleTape() {
  Tape tape;
  appendFile(tape, {.name = "demo", .start = 0x8000}, Bytes{1, 2, 3});
  return tape;
}

Snapshot sampleSnapshot(Model model) {
  Snapshot snapshot{
      .model = model,
      .registers = {1,  2,    3,      4,      5,      6,      7,      8,      9, 10, 11,   12,
                    13, 0x8E, 0x9000, 0x8000, 0x1112, 0x1314, 0x1516, 0x1718, 0, 2,  true, true},
      .cycle = entryCycle,
      .portFE = 5,
      .port7FFD = 0x13};
  std::mt19937 random(1);
  for (Bank& bank : snapshot.ram) {
    std::generate_n(bank.begin(), 300, std::ref(random));
  }
  return snapshot;
}

TEST(SpectrumTape, IsWrittenAsTheRomSavesIt) {
  const Bytes file = writeTape(sampleTape(), ".tap");
  const Bytes data{5, 0, 0xFF, 1, 2, 3, 0xFF};
  EXPECT_EQ(asText(file).substr(0, 20),
            std::string_view("\x13\0\0\3demo      \3\0\0\x80\0\x80", 20));
  EXPECT_TRUE(asText(file).ends_with(asText(data)));
}

TEST(SpectrumTape, SurvivesBothFormats) {
  EXPECT_EQ(readTape(writeTape(sampleTape(), ".tap"), "A.TAP"), sampleTape());
  EXPECT_EQ(readTape(writeTape(sampleTape(), ".tzx"), "a.tzx"), sampleTape());
}

TEST(SpectrumTape, PassesOverTzxBlocksThatHoldNoSignal) {
  const std::string whole(asText(writeTape(sampleTape(), ".tzx")));
  const std::string file = whole.substr(0, 10) +
                           "\x20\0\1\x21\1a\x22\x30\2hi\x31\5\1!\x32\4\0\1\0\1T"s +
                           "\x33\1\0\3\1\x35POKEs           \1\0\0\0!"s + whole;
  EXPECT_EQ(readTape(asBytes(file), "a.tzx"), sampleTape());
  EXPECT_THROW(
      readTape(asBytes(whole + "\x19\x0E\0\0\0\0\0\x56\x55\x55\x55\0\0\0\0\0\0\0\0"s), "a.tzx"),
      InputError);
}

TEST(SpectrumTape, IsRefusedWhereverItIsCutOrDamaged) {
  for (const std::string extension : {".tap", ".tzx"}) {
    Bytes file = writeTape(sampleTape(), extension);
    for (size_t size = 0; size < file.size(); ++size) {
      EXPECT_THROW(readTape(ByteView(file).first(size), "a" + extension), InputError) << size;
    }
    file[file.size() - 2] ^= 1;
    EXPECT_THROW(readTape(file, "a" + extension), InputError);
  }
}

TEST(SpectrumSnapshot, SurvivesEachFormat) {
  const Snapshot zx128 = sampleSnapshot(Model::Zx128);
  for (const std::string extension : {".sna", ".z80", ".szx"}) {
    Snapshot back = readSnapshot(writeSnapshot(zx128, extension), "a" + extension);
    back.registers.memptr = 0;  // Only SZX holds it.
    EXPECT_EQ(back.registers, zx128.registers) << extension;
    EXPECT_TRUE(back == zx128) << extension;
  }
}

TEST(SpectrumSnapshot, KeepsTheModelTheTimeAndAHalt) {
  for (const Model model : {Model::ZxPlus3, Model::Pentagon}) {
    Snapshot snapshot = sampleSnapshot(model);
    snapshot.cycle = 12345;
    snapshot.registers.halted = true;
    snapshot.ayRegisters[3] = 9;
    EXPECT_TRUE(readSnapshot(writeSnapshot(snapshot, ".szx"), "a.szx") == snapshot);
  }
}

TEST(SpectrumSnapshot, APackedVersionOneMustHold48K) {
  const auto holding = [](int runs) {
    Bytes file(30);
    file[7] = 0x80;   // PC
    file[12] = 0x20;  // Packed
    for (int run = 0; run < runs; ++run) {
      append(file, Bytes{0xED, 0xED, 128, 7});
    }
    append(file, Bytes{0, 0xED, 0xED, 0});
    return file;
  };
  EXPECT_EQ(readSnapshot(holding(384), "a.z80").ram[0].back(), 7);
  EXPECT_THROW(readSnapshot(holding(383), "a.z80"), InputError);
  EXPECT_THROW(readSnapshot(holding(385), "a.z80"), InputError);
}

TEST(SpectrumSnapshot, FlagsOf255StandForOne) {
  Bytes file(30 + 3 * bankSize, 7);
  file[12] = 0xFF;
  const Snapshot snapshot = readSnapshot(file, "a.z80");
  EXPECT_EQ(snapshot.ram[0].back(), 7);
  EXPECT_EQ(snapshot.portFE & 7, 0);
}

TEST(SpectrumSnapshot, IsRefusedWhenCutOff) {
  for (const std::string extension : {".sna", ".z80", ".szx"}) {
    const Bytes file = writeSnapshot(sampleSnapshot(Model::Zx128), extension);
    for (const size_t size : {size_t{0}, size_t{5}, size_t{40}, size_t{100}, file.size() / 2}) {
      EXPECT_THROW(readSnapshot(ByteView(file).first(size), "a" + extension), InputError)
          << extension << ' ' << size;
    }
  }
}

std::string failureOf(const std::string& file, const Path& name) {
  try {
    name == "a.tap" ? void(readTape(asBytes(file), name)) : void(readSnapshot(asBytes(file), name));
  } catch (const InputError& error) {
    return error.what();
  }
  return "no failure";
}

std::string sampleFile(std::string_view extension) {
  return std::string(asText(writeSnapshot(sampleSnapshot(Model::Zx128), extension)));
}

TEST(SpectrumSnapshot, IsRefusedWhenAPageUnpacksToTooLittle) {
  constexpr size_t z80HeaderSize = 86;
  EXPECT_THAT(
      failureOf(sampleFile(".z80").substr(0, z80HeaderSize) + "\4\0\3\xED\xED\x10\1"s, "a.z80"),
      HasSubstr("page 3 does not unpack to 16K"));
  const std::string oneByteDeflated = "\x78\x9C\x63\0\0\0\1\0\1"s;
  EXPECT_THAT(failureOf("ZXST\1\4\1\0RAMP\x0C\0\0\0\1\0\5"s + oneByteDeflated, "a.szx"),
              HasSubstr("page 5 does not unpack to 16K"));
}

TEST(SpectrumSnapshot, IgnoresWhatAddOnsHaveSaved) {
  EXPECT_EQ(failureOf(sampleFile(".szx") + "IF2R\5\0\0\0\xFF\xFF\xFF\xFF!"s, "a.szx"),
            "no failure");
  EXPECT_EQ(failureOf(sampleFile(".z80") + "\0\0\0SLT\1\0\0\0\xFF\xFF\xFF\xFF"s, "a.z80"),
            "no failure");
}

TEST(SpectrumFiles, AreRefusedWhenHugeOrInAnArchive) {
  for (const Path name : {"a.tap", "a.szx"}) {
    EXPECT_THAT(failureOf(std::string((1 << 20) + 1, 0), name), HasSubstr("limit of 1 MB"));
    for (const std::string start : {"\x1F\x8B\x08", "BZh9", "PK\3\4"}) {
      EXPECT_THAT(failureOf(start + std::string(40, 0), name), HasSubstr("unpack it first"));
    }
  }
}

}  // namespace
}  // namespace sizelab::spectrum
