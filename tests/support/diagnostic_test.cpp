#include "support/diagnostic.hpp"

#include <gtest/gtest.h>

namespace sizelab {
namespace {

TEST(Diagnostic, UnderlinesThePlaceAfterATab) {
  const Diagnostic error{
      .message = "too far", .location = {"intro.asm", 41, 2, 8, "\tjr frame"}, .help = "use jp"};
  EXPECT_EQ(describe(error),
            "intro.asm:41:2: error: too far\n"
            "   41 |         jr frame\n"
            "      |         ^~~~~~~~\n"
            "help: use jp\n");
}

TEST(Diagnostic, KeepsEscapeCodesFromTheTerminal) {
  const Diagnostic error{.message = "bad", .location = {"a.asm", 1, 0, 0, "\x1b[2J"}};
  EXPECT_EQ(describe(error), "a.asm:1: error: bad\n    1 | ?[2J\n");
}

}  // namespace
}  // namespace sizelab
