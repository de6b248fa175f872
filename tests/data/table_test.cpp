#include "data/table.hpp"

#include <gmock/gmock.h>

#include <random>

#include "data/formula.hpp"
#include "data/number_file.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::data {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Table : public testing::TestWithParam<Platform> {
 protected:
  /// Fails the test unless the decoder, which packTable runs, keeps within the tolerance.
  static IncludeFile packed(const std::vector<int>& values, int tolerance = 0) {
    const PackedTable table = packTable(values, tolerance, {GetParam(), "wave", 0x80F3});
    EXPECT_EQ(table.file.unpacked.size(), values.size());
    for (size_t index = 0; index < values.size(); ++index) {
      EXPECT_EQ(table.file.unpacked[index], lowByte(table.values[index]));
      EXPECT_LE(std::abs(table.values[index] - values[index]), tolerance) << index;
    }
    EXPECT_LE(table.file.total(), values.size());
    return table.file;
  }
};

INSTANTIATE_TEST_SUITE_P(Both, Table, testing::Values(Platform::Atari, Platform::Spectrum));

TEST_P(Table, StaysRawWhereADecoderWouldCostMore) {
  const IncludeFile file = packed({1, 2, 3, 4, 5, 6, 7, 8});
  EXPECT_EQ(file.method, "raw bytes");
  EXPECT_EQ(file.codeSize, 0);
}

TEST_P(Table, PicksTheFormThatSuitsTheValues) {
  const auto methodOf = [](const std::string& formula) {
    return packed(tabulate(formula, 256)).method;
  };
  EXPECT_EQ(methodOf("100 + i^3 % 251 % 16"), "nibbles");
  EXPECT_EQ(methodOf("i^3 % 251 % 2"), "1-bit values");
  EXPECT_EQ(methodOf("128 + 100*sin(i/15)"), "4-bit deltas");
  EXPECT_EQ(methodOf("abs(i - 128)^3 % 251"), "raw bytes, mirrored");
  EXPECT_EQ(methodOf("90*sin(2*pi*t)"), "2-bit deltas, mirrored twice");
}

TEST_P(Table, HoldsAFullSineInAboutAThirdOfItsSize) {
  EXPECT_LT(packed(tabulate("127.5 + 127.5*sin(2*pi*t)", 256)).total(), 110);
  EXPECT_LT(packed(tabulate("127*cos(2*pi*t)", 256)).total(), 100);
}

TEST_P(Table, GetsSmallerWithATolerance) {
  const std::vector<int> rough = tabulate("100 + 25*sin(i/30) + i^3 % 251 % 5", 256);
  EXPECT_LT(packed(rough, 2).total(), packed(rough).total() * 2 / 3);
}

TEST_P(Table, DecodesTablesOfAnyLength) {
  std::mt19937 random(1);
  for (const int length : {1, 2, 63, 127, 255, 256, 257, 258, 511, 512, 513, 1030, longestTable}) {
    for (const int spread : {2, 4, 16, 128}) {
      std::vector<int> noise(length);
      std::vector<int> walk(length, 128);
      for (int index = 1; index < length; ++index) {
        noise[index] = static_cast<int>(random() % spread) - 1;
        walk[index] = std::clamp(walk[index - 1] + noise[index] + 1 - spread / 2, 0, 255);
      }
      packed(noise);
      packed(walk, length % 3);
      std::copy(noise.begin(), noise.begin() + length / 2, noise.rbegin());
      packed(noise);
    }
  }
}

TEST_P(Table, RefusesWhatBytesCannotHold) {
  EXPECT_THAT([] { packed({-1, 200}); }, ThrowsMessage<InputError>(HasSubstr("from -1 to 200")));
  EXPECT_THROW(packed({256}), InputError);
}

TEST(Formula, KnowsItsPlaceInTheTable) {
  EXPECT_THAT(tabulate("i*n + 8*t", 4), ElementsAre(0, 6, 12, 18));
  EXPECT_THAT(tabulate("(i - 2) % 3", 4), ElementsAre(1, 2, 0, 1));
  EXPECT_THAT(tabulate("i < 2 ? floor(i + 0.9) : i - 3.5", 4), ElementsAre(0, 1, -2, -1));
}

TEST(Formula, SaysWhatIsWrong) {
  for (const auto& [formula, message] : {std::pair{"sin(x)", "\"x\""},
                                         {"1/(i-3)", "i = 3"},
                                         {"sqrt(-1)", "nan"},
                                         {"1,5*i", "comma"},
                                         {"", "empty"}}) {
    EXPECT_THAT([text = formula] { tabulate(text, 8); },
                ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

std::vector<int> numbersIn(std::string_view text) { return readNumbers(asBytes(text), "wave.txt"); }

TEST(NumberFile, ReadsListsAsTheyAreSaved) {
  for (const std::string_view text :
       {"1 -2 30", "1\r\n-2\r\n30\r\n\x1A", "1\r-2\r30", "\uFEFF1,-2,30,\n", "1;-2;30\n",
        "\"1\"\t\"-2\"\t\"30\"", "[1.0, -2.4, 2.96e1]", "# caf\xE9\n+1 // 4\n-2 ; 5\n; 6\n30 # 7",
        "wave: DB %1,-0x2 ; first 2\n .byte $1e", "#1 -0b10 1Eh"}) {
    EXPECT_THAT(numbersIn(text), ElementsAre(1, -2, 30)) << text;
  }
}

TEST(NumberFile, NamesThePlaceOfWhatIsNotANumber) {
  try {
    numbersIn("1\r\n2, 3x\r\n");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_THAT(describe(error.diagnostics()[0]), HasSubstr("wave.txt:2:4: error: `3x` is not"));
  }
}

TEST(NumberFile, RefusesWhatItCouldOnlyGuessAt) {
  using namespace std::string_view_literals;
  for (const std::string_view text :
       {""sv, "; nothing"sv, "1,5;2,5"sv, "1e99"sv, "1,,3"sv, "#VALUE!,2\n3"sv, "1\0,\0"sv}) {
    EXPECT_THROW(numbersIn(text), InputError) << text;
  }
  std::string tooMany;
  for (int count = 0; count <= longestTable; ++count) {
    tooMany += "0 ";
  }
  EXPECT_THROW(numbersIn(tooMany), InputError);
  EXPECT_THROW(numbersIn("1" + std::string(1 << 20, ' ')), InputError);
}

}  // namespace
}  // namespace sizelab::data
