#include "codec/source_template.hpp"

#include <gtest/gtest.h>

namespace sizelab::codec {
namespace {

TEST(SourceTemplate, KeepsOnlyTheChosenLines) {
  const std::string_view pattern =
      "#if a\n1\n#if !b\n2\n#else\n3\n#end\n#else\n{missing}\n#end\n\n4";
  EXPECT_EQ(expand(pattern, {{}, {{"a", true}, {"b", true}}}), "1\n3\n\n4\n");
  EXPECT_EQ(expand(pattern, {{}, {{"a", true}, {"b", false}}}), "1\n2\n\n4\n");
}

TEST(SourceTemplate, FillsInTextsWithoutReadingThem) {
  EXPECT_EQ(expand(" ld {x},{y} ; why\n", {{{"x", "a"}, {"y", "{x}"}}}),
            " ld a,{x}" + std::string(31, ' ') + "; why\n");
}

TEST(SourceTemplate, WritesDataThatAssemblesToTheSameBytes) {
  const Bytes bytes(33, 0xAB);
  for (const Platform platform : {Platform::Spectrum, Platform::Atari}) {
    EXPECT_EQ(assembleAt(0x8000, dataLines(platform, bytes), platform).block().bytes, bytes);
  }
}

}  // namespace
}  // namespace sizelab::codec
