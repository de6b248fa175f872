#include "support/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "support/diagnostic.hpp"

namespace sizelab {
namespace {

TEST(Process, PassesArgumentsUntouched) {
  EXPECT_EQ(Process({"printf", "%s|", "a b", "$HOME;*"}).wait().output, "a b|$HOME;*|");
}

TEST(Process, TakesMoreInputAndOutputThanAPipeHolds) {
  const std::string text(3'000'000, 'x');
  Process process({"cat"});
  EXPECT_TRUE(process.feed(asBytes(text)));
  EXPECT_EQ(process.wait().output, text);
}

TEST(Process, ReportsAnEarlyExit) {
  Process process({"sh", "-c", "echo no >&2; exit 3"});
  EXPECT_FALSE(process.feed(Bytes(3'000'000)));
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.errors, "no\n");
}

TEST(Process, ReportsASignal) {
  Process process({"sleep", "60"});
  process.signal(SIGTERM);
  EXPECT_EQ(process.wait().status, 128 + SIGTERM);
}

TEST(Process, NamesAMissingProgram) {
  EXPECT_THAT([] { Process({"no-such-program"}).wait(); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("install no-such-program")));
}

}  // namespace
}  // namespace sizelab
