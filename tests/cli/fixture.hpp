#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/process.hpp"
#include "testing/folders.hpp"

namespace sizelab::cli {

using Words = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

/// Runs the real program in a folder of its own, which starts with `intro.asm`.
class Cli : public testing::Test {
 protected:
  /// 20 bytes that set the border to BORDER, or red, and start a tone on the AY.
  static constexpr std::string_view intro = R"( ifndef BORDER
BORDER equ 2
 endif
 org $8000
start: ld a,BORDER
 out (254),a
 ld bc,$FFFD
 ld a,8
 out (c),a
 ld b,$BF
 out (c),a
 di
 nop
 nop
loop: jr loop
)";

  Cli() { folder.write("intro.asm", intro); }

  /// `before` are settings such as "NAME=value", and then any program to run it with.
  Words commandLine(const Words& arguments, const Words& before = {}) const {
    Words words{"env", "--chdir", folder.path(), "--default-signal"};
    words.insert(words.end(), before.begin(), before.end());
    words.emplace_back(SIZELAB_PROGRAM);
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  ProcessResult sizelab(const Words& arguments, const Words& before = {}) const {
    return Process(commandLine(arguments, before)).wait();
  }

  /// Adds --json, and fails the test unless the output is one object.
  nlohmann::json ask(Words arguments, int status = 0) const {
    arguments.emplace_back("--json");
    const ProcessResult result = sizelab(arguments);
    EXPECT_EQ(result.status, status) << result.errors;
    nlohmann::json answer = nlohmann::json::parse(result.output);
    EXPECT_EQ(answer.at("ok"), status == 0);
    return answer;
  }

  std::string contents(const Path& name) const { return test::readText(folder / name); }

  test::ScratchFolder folder;
};

inline void expectFailure(const ProcessResult& result, int status, const std::string& message) {
  EXPECT_EQ(result.status, status) << message;
  EXPECT_THAT(result.errors, HasSubstr(message));
}

/// Waits long enough for a very busy computer.
inline bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace sizelab::cli
