#include <gmock/gmock.h>

#include "support/process.hpp"
#include "testing/folders.hpp"

namespace sizelab {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Installs into a folder of its own and then moves that, so no path can have been built in.
class Installed : public testing::Test {
 protected:
  Installed() {
    for (const char* component : {"program", "library"}) {
      run({CMAKE_PROGRAM, "--install", BUILD_FOLDER, "--component", component, "--prefix",
           folder / "first"});
    }
    fs::rename(folder / "first", prefix);
  }

  /// Fails the test unless the command succeeds, and returns its output.
  std::string run(std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", "--chdir", folder.path()});
    const ProcessResult result = Process(words).wait();
    EXPECT_EQ(result.status, 0) << testing::PrintToString(words) << result.output << result.errors;
    return result.output;
  }

  void expectProgramWorks() const {
    folder.write("slack.asm", " org $8000\n di\n ld a,0\n out (254),a\n jr $\n");
    run({sizelab, "build", "slack.asm", "-o", "slack.tap"});
    run({sizelab, "squeeze", "slack.asm", "-o", "tight.asm", "--time", "2", "--seconds", "2"});
    run({sizelab, "render", manual / "intros/blueprint/blueprint.asm", "--frames", "250", "-o",
         "blueprint.png"});
    EXPECT_THAT(folder.names(), testing::IsSupersetOf({"slack.tap", "tight.asm", "blueprint.png"}));
    for (const char* file : {"man/man1/sizelab.1.gz", "bash-completion/completions/sizelab",
                             "fish/vendor_completions.d/sizelab.fish", "doc/sizelab/README.md"}) {
      EXPECT_GT(fs::file_size(prefix / "share" / file), 1000) << file;
    }
  }

  void expectExampleAgrees() const {
    run({CMAKE_PROGRAM, "-G", "Ninja", "-S", manual / "examples/screenshot", "-B", "example",
         "-DCMAKE_PREFIX_PATH=" + prefix.string(), std::string("-DCMAKE_CXX_COMPILER=") + COMPILER,
         std::string("-DCMAKE_CXX_FLAGS=") + COMPILER_FLAGS});
    run({CMAKE_PROGRAM, "--build", "example"});
    EXPECT_THAT(test::readText(folder / "example/build.ninja"),
                testing::Not(HasSubstr(test::projectFile("src"))));
    EXPECT_EQ(run({"example/screenshot", manual / "intros/blueprint/blueprint.asm", "own.png"}),
              "128 bytes on the zx128\n");
    EXPECT_EQ(readFile(folder / "own.png"), readFile(folder / "blueprint.png"));
  }

  test::ScratchFolder folder;
  Path prefix = folder / "a prefix";
  Path sizelab = prefix / "bin/sizelab";
  Path manual = prefix / "share/doc/sizelab";
};

// One test, as two installations at once would write the same manifest.
TEST_F(Installed, TheProgramAndTheLibraryWorkAwayFromTheCheckout) {
  expectProgramWorks();
  expectExampleAgrees();
}

}  // namespace
}  // namespace sizelab
