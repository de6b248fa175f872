// The commands in the manual and in the help, so that they cannot drift from the program.

#include <regex>
#include <sstream>

#include "cli/fixture.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

namespace fs = std::filesystem;

/// What the examples take for granted, besides intro.asm and tune.ym.
constexpr std::string_view makeExampleFiles = R"sh(
  cp "$1/intros/dash/inputs/tune.asm" .
  sizelab new atari --machine atari-pal
  sizelab build intro.asm -o intro.tap -o release.tap
  sizelab build atari.asm -o intro.xex
  sizelab render "$1/intros/blueprint/blueprint.asm" -o tune.psg --frames 100
  sizelab render tune.asm -o tune.sapr --frames 512
  cp tune.sapr tune.sap
  cp intro.asm smaller.asm
  echo 'sizes = [256]' >my-party.toml
  echo 1,2,4,8 >path.csv
  ln -s "$1/intros" .
  mkdir build
  ln -s "$(command -v sizelab)" build
)sh";

/// With SIZELAB_FULL_LENGTH set, the commands run for as long as they are written to.
std::string shortened(const std::string& command) {
  static const std::regex takesTime("sizelab (check|release|render|same|size|squeeze) ");
  static const std::regex time(" --(seconds|time) [0-9]+");
  if (std::getenv("SIZELAB_FULL_LENGTH") != nullptr) return command;
  std::smatch found;
  const std::string rest = std::regex_replace(command, time, "");
  if (!std::regex_search(rest, found, takesTime) || rest.find("--frames") != std::string::npos) {
    return command;
  }
  return found.prefix().str() + found.str() + (found[1] == "squeeze" ? "--time 1 " : "") +
         "--seconds 0.5 " + found.suffix().str();
}

class Manual : public Cli {
 protected:
  Manual() {
    constexpr int frames = 16;
    std::string tune = "YM3!";
    for (const char value : {90, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0, 0, 0, -1}) {
      tune.append(frames, value);
    }
    folder.write("tune.ym", tune);
    const ProcessResult result = shell(folder.path(), std::string(makeExampleFiles));
    EXPECT_EQ(result.status, 0) << result.errors;
  }

  /// No window can open there.
  static ProcessResult shell(const Path& place, const std::string& script) {
    return Process({"env", "--chdir", place, "SDL_VIDEODRIVER=none", "bash", "-ec",
                    "PATH=$0:$PATH; " + script, Path(SIZELAB_PROGRAM).parent_path(),
                    test::projectFile("")})
        .wait();
  }

  /// Runs the indented lines that start with the program's name in order, in a folder of their own.
  void runCommandsIn(const std::string& text) {
    static const std::regex example("  +((build/)?sizelab .*)");
    const test::ScratchFolder place;
    fs::copy(folder.path(), place.path(),
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    std::istringstream lines(text);
    std::smatch found;
    for (std::string line; std::getline(lines, line);) {
      // The test does not need fish for the sake of one pipe.
      if (!std::regex_match(line, found, example) || line.ends_with("| source")) continue;
      SCOPED_TRACE(line);
      const ProcessResult result = shell(place.path(), shortened(found[1]));
      if (line.find("sizelab run ") != std::string::npos) {
        expectFailure(result, 1, "cannot open a window");
      } else {
        EXPECT_EQ(result.status, 0) << result.errors;
      }
      ++commandsRun;
    }
  }

  static std::vector<Path> pages() {
    std::vector<Path> all{test::projectFile("README.md"), test::projectFile("CHANGELOG.md")};
    for (const Path& page : fs::directory_iterator(test::projectFile("docs"))) {
      if (page.extension() == ".md") all.push_back(page);
    }
    return all;
  }

  int commandsRun = 0;
};

TEST_F(Manual, ThePagesCommandsWork) {
  for (const Path& page : pages()) {
    SCOPED_TRACE(page);
    runCommandsIn(test::readText(page));
  }
  EXPECT_GT(commandsRun, 40);
}

TEST_F(Manual, TheHelpsExamplesWork) {
  // The man page has them all, with these escapes.
  std::string text = sizelab({"man"}).output;
  text = std::regex_replace(text, std::regex(R"(\\&)"), "");
  runCommandsIn(std::regex_replace(text, std::regex(R"(\\-)"), "-"));
  EXPECT_GT(commandsRun, 30);
}

/// As a link names it: "## The `run` window" is "the-run-window".
std::vector<std::string> anchorsIn(const Path& page) {
  std::vector<std::string> anchors;
  for (const std::string& line : test::readLines(page)) {
    if (!line.starts_with('#')) continue;
    std::string& anchor = anchors.emplace_back();
    for (const char character : lowerCase(line.substr(line.find(' ') + 1))) {
      if (std::isalnum(character) != 0) anchor += character;
      if (character == ' ' || character == '-') anchor += '-';
    }
  }
  return anchors;
}

TEST_F(Manual, EveryLinkLeadsSomewhere) {
  const std::regex link(R"(\]\(([^):#]*)(#([^)]*))?\))");
  for (const Path& page : pages()) {
    const std::string text = test::readText(page);
    for (std::sregex_iterator each(text.begin(), text.end(), link), end; each != end; ++each) {
      SCOPED_TRACE(page.string() + ": " + each->str());
      const Path target = each->length(1) == 0 ? page : page.parent_path() / each->str(1);
      ASSERT_TRUE(exists(target));
      if (each->length(3) == 0) continue;
      EXPECT_THAT(anchorsIn(target), testing::Contains(each->str(3)));
    }
  }
}

}  // namespace
}  // namespace sizelab::cli
