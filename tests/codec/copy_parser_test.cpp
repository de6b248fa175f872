#include "codec/copy_parser.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sizelab::codec {
namespace {

CopyRules rulesFor(Reach reach, int links = 1000) {
  return {.reach = reach,
          .linkCosts = plainCosts(true, links),
          .lengthCosts = plainCosts(true, 1000),
          .deltaCosts = plainCosts(true, 0x100)};
}

Section exactly(const Bytes& values) {
  Section section(values.size());
  std::ranges::transform(values, section.begin(),
                         [](uint8_t value) { return Sample::of(value, 0xFF); });
  return section;
}

Bytes followCalls(const std::vector<Copy>& copies) {
  Bytes values;
  std::vector<size_t> starts;
  for (const Copy& copy : copies) {
    starts.push_back(values.size());
    const size_t source = starts[starts.size() - 1 - copy.link];
    for (int offset = 0; offset < copy.length; ++offset) {
      values.push_back((copy.link == 0 ? 0 : values[source + offset]) + copy.delta);
    }
  }
  return values;
}

Bytes unpack(const std::vector<Copy>& copies) {
  Bytes values{0};
  for (const Copy& copy : copies) {
    for (int offset = 0; offset < copy.length; ++offset) {
      values.push_back(values.at(values.size() - 1 - copy.link) + copy.delta);
    }
  }
  return {values.begin() + 1, values.end()};
}

RC_GTEST_PROP(CopyParser, GivesValuesThatEverySampleAccepts, (const Bytes& seeds)) {
  Section section;
  for (const uint8_t seed : seeds) {
    const Sample loose{0xFF, 3, 6};
    section.push_back(seed % 7 == 0 ? loose
                                    : Sample::of(seed % 5 * 60, seed % 3 == 0 ? seed : 0xFF));
  }
  for (const Reach reach : {Reach::OwnSection, Reach::CopyStarts}) {
    const std::vector<Copy> copies = parseCopies({&section, 1}, rulesFor(reach))->front();
    const Bytes values = reach == Reach::CopyStarts ? followCalls(copies) : unpack(copies);
    RC_ASSERT(std::ranges::equal(section, values, &Sample::accepts));
  }
}

TEST(CopyParser, TakesOneCopyForASlideAndOneForATransposition) {
  const Section section = exactly({2, 4, 6, 8, 10, 12, 14, 16, 52, 54, 56, 58, 60, 62, 64, 66});
  const std::vector<Copy> copies = parseCopies({&section, 1}, rulesFor(Reach::OwnSection))->front();
  ASSERT_EQ(copies.size(), 2);
  EXPECT_EQ(copies[0].length, 8);

  const std::vector<Section> sections{exactly({9, 90, 30, 200, 7}), exactly({14, 95, 35, 205, 12})};
  for (const Reach reach : {Reach::OwnAndPrevious, Reach::CopyStarts}) {
    const std::vector<Copy> second = parseCopies(sections, rulesFor(reach))->back();
    ASSERT_EQ(second.size(), 1);
    EXPECT_EQ(second[0].delta, 5);
  }
}

TEST(CopyParser, GivesUpWhenItRunsOutOfLinks) {
  const Section section = exactly({9, 90, 30, 200, 7, 111, 45, 3});
  EXPECT_FALSE(parseCopies({&section, 1}, rulesFor(Reach::CopyStarts, 4)));
}

}  // namespace
}  // namespace sizelab::codec
