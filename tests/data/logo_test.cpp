#include "data/logo.hpp"

#include <gmock/gmock.h>

#include <set>

#include "data/preview.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::data {
namespace {

TEST(Logos, Are32BytesEachAndCentred) {
  const IncludeFile file = listLogos({letter("l", 16), letter("SIZELAB", 16)}, "logos");
  ASSERT_EQ(file.total(), 64);
  Bytes expected(32);
  expected[6] = expected[22] = 0x80;
  expected[23] = expected[24] = 0x55;
  EXPECT_EQ(Bytes(file.unpacked.begin(), file.unpacked.begin() + 32), expected);
}

TEST(Logos, TakeTheBoldFaceIfItFits) {
  EXPECT_EQ(letter("DASH", 16).face, Face::Bold);
  EXPECT_EQ(letter("FOREVER", 16).face, Face::Narrow);
  EXPECT_EQ(letter("FOREVER", 40).face, Face::Bold);
}

TEST(Logos, DrawEveryCharacterDifferentlyAndWithoutTheFontsLetters) {
  for (const Face face : {Face::Bold, Face::Narrow}) {
    std::set<Bytes> pictures;
    for (const char character : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.!-")) {
      const Logo logo = letter({&character, 1}, 4, face);
      EXPECT_TRUE(pictures.insert(preview({logo}).pixels).second) << character;
      for (const uint8_t code : listLogos({logo}, "logo").unpacked) {
        EXPECT_TRUE((code & 0x7F) == 0 || (code & 0x60) == 0x40) << character;
      }
    }
  }
}

TEST(Logos, RefuseWhatTheyCannotShow) {
  for (const auto& [text, message] : {std::pair{"TOO LONG BY FAR", "takes 27 columns"},
                                      {"A\nB", "character 2"},
                                      {" ", "empty"}}) {
    EXPECT_THAT([words = text] { letter(words, 16); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace sizelab::data
