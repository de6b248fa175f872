#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "rom/os_program.hpp"

namespace sizelab::test {
namespace {

const std::string add = " jsr $DA66";
const std::string subtract = " jsr $DA60";
const std::string multiply = " jsr $DADB";
const std::string divide = " jsr $DB28";

/// Reads the operands into FR0 and FR1, runs `code` and gives FR0 as text, or "error".
std::string calculate(const std::string& first, const std::string& code = "",
                      const std::string& second = "0") {
  OsProgram program(fmt::format(R"(
        mwa #text INBUFF
        mva #0 CIX
        jsr $D800
        ldx #0
        ldy #$30
        jsr $DDA7
        jsr $D800
        bcs failed
        ldx #0
        ldy #$30
        jsr $DD98
        clc
{}
        bcs failed
        jsr $D8E6
        clc
failed)",
                                code),
                    fmt::format("text dta c'{} {},'", second, first));
  if (program.finish().carry()) return "error";
  std::string text;
  for (int address = program.word(0xF3);; ++address) {
    text += static_cast<char>(program.byte(address) & 0x7F);
    if (program.byte(address) >= 0x80) return text;
  }
}

TEST(OsFloat, UsesTheDocumentedFormat) {
  OsProgram program(" mwa #text INBUFF\n jsr $D800", "text dta c'-460.312EX'");
  EXPECT_THAT(program.finish().bytes(0xD4, 6), testing::ElementsAre(0xC1, 4, 0x60, 0x31, 0x20, 0));
  EXPECT_EQ(program.byte(0xF2), 8) << "a lone E is not part of the number";
}

TEST(OsFloat, WritesWhatItRead) {
  for (const std::string text : {"0", "1", "-7", "100", "0.5", "0.01", "12.345", "9999999999",
                                 "1E+10", "1E-03", "-1.25E-97", "9.999999999E+97"}) {
    EXPECT_EQ(calculate(text), text);
  }
  EXPECT_EQ(calculate("+007.50"), "7.5");
  EXPECT_EQ(calculate(".25E2"), "25");
  EXPECT_EQ(calculate("123456789012345"), "1.23456789E+14");
  EXPECT_EQ(calculate("-0"), "0");
  for (const std::string text : {"X", ".", "-", "1E99"})
    EXPECT_EQ(calculate(text), "error");
}

TEST(OsFloat, IsExactWhereTheDigitsFit) {
  EXPECT_EQ(calculate("99.5", add, "0.5"), "100");
  EXPECT_EQ(calculate("1", subtract, "1"), "0");
  EXPECT_EQ(calculate("0", subtract, "2"), "-2");
  EXPECT_EQ(calculate("1", subtract, "1.0001"), "-1E-04");
  EXPECT_EQ(calculate("99999", multiply, "-99999"), "-9999800001");
  EXPECT_EQ(calculate("5", multiply, "0"), "0");
  EXPECT_EQ(calculate("1", divide, "8"), "0.125");
  EXPECT_EQ(calculate("2", divide, "3"), "0.6666666666");
}

TEST(OsFloat, ReportsOverflowButNotUnderflow) {
  EXPECT_EQ(calculate("1", divide, "0"), "error");
  EXPECT_EQ(calculate("9E97", add, "9E97"), "error");
  EXPECT_EQ(calculate("1E90", multiply, "1E90"), "error");
  EXPECT_EQ(calculate("1E90", divide, "1E-90"), "error");
  EXPECT_EQ(calculate("1E-90", multiply, "1E-90"), "0");
  EXPECT_EQ(calculate("1E-90", divide, "1E90"), "0");
  EXPECT_EQ(calculate("300", " jsr $DDC0"), "error");
  EXPECT_EQ(calculate("0", " jsr $DED1"), "error");
  EXPECT_EQ(calculate("-1", " jsr $DECD"), "error");
}

TEST(OsFloat, RoundsToAnIntegerAndBack) {
  const std::string roundTrip = " jsr $D9D2\n bcs failed\n jsr $D9AA\n clc";
  EXPECT_EQ(calculate("0.004", roundTrip), "0");
  EXPECT_EQ(calculate("0.5", roundTrip), "1");
  EXPECT_EQ(calculate("255.49", roundTrip), "255");
  EXPECT_EQ(calculate("65535.4", roundTrip), "65535");
  for (const std::string text : {"65535.5", "70000", "1E6", "-1"}) {
    EXPECT_EQ(calculate(text, roundTrip), "error");
  }
}

TEST(OsFloat, AgreesWithDoubles) {
  std::minstd_rand random;
  const auto number = [&] {
    const double digits = static_cast<int>(random() % 20'000'000) - 10'000'000;
    return fmt::format("{:.7E}", digits / std::pow(10, 5 + random() % 4));
  };
  for (int round = 0; round < 20; ++round) {
    const std::string first = number();
    const std::string second = number();
    const double x = std::stod(first);
    const double y = std::stod(second);
    const auto expectNear = [&](const std::string& code, double expected, double scale) {
      EXPECT_NEAR(std::stod(calculate(first, code, second)), expected, 5e-8 * std::abs(scale))
          << first << code << " " << second;
    };
    expectNear(add, x + y, std::abs(x) + std::abs(y));
    expectNear(subtract, x - y, std::abs(x) + std::abs(y));
    expectNear(multiply, x * y, x * y);
    expectNear(divide, x / y, x / y);
    expectNear(" jsr $DDC0", std::exp(x), 2 * std::exp(x));
    expectNear(" asl FR0\n lsr FR0\n jsr $DECD", std::log(std::abs(x)), 2);
  }
  EXPECT_EQ(calculate("3", " jsr $DDCC"), "1000");
  EXPECT_EQ(calculate("1E-20", " jsr $DED1"), "-20");
}

TEST(OsFloat, ClearsAStretchOfPageZero) {
  OsProgram program(" lda #9\n :5 sta $80+#\n ldx #$81\n ldy #3\n jsr $DA48");
  EXPECT_THAT(program.finish().bytes(0x80, 5), testing::ElementsAre(9, 0, 0, 0, 9));
  EXPECT_EQ(program.a(), 0);
}

}  // namespace
}  // namespace sizelab::test
