#include "window/live_program.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "testing/folders.hpp"
#include "window/overlay.hpp"

namespace sizelab::window {
namespace {

using testing::HasSubstr;

class Live : public testing::Test {
 protected:
  /// Lets a few frames go by, and returns the byte that the program has stored.
  int stored() {
    for (int frame = 0; frame < 3; ++frame) {
      program.advance();
    }
    return program.playback().timeline().present().machine->peek(0x9000);
  }

  static std::string storing(const std::string& include) {
    return " org $8000\n include \"" + include + "\"\n ld ($9000),a\n jr $\n";
  }

  test::ScratchFolder folder;
  Path part = folder.write("part.inc", " ld a,1\n");
  Path source = folder.write("intro.asm", storing("part.inc"));
  std::string messages;
  LiveProgram program{source, {}, 16, {}, [this](const Diagnostics& diagnostics) {
                        for (const Diagnostic& diagnostic : diagnostics) {
                          messages += describe(diagnostic);
                        }
                      }};
};

TEST_F(Live, RebuildsOnlyAfterASave) {
  messages.clear();
  EXPECT_EQ(stored(), 1);
  EXPECT_EQ(messages, "");
  EXPECT_EQ(program.status(), "intro.asm: 7 bytes, 9 free of 16");
}

TEST_F(Live, FollowsAnIncludeSavedInPlaceOrByRename) {
  std::ofstream(part) << " ld a,22\n";
  EXPECT_EQ(stored(), 22);
  folder.write("part.inc", " ld a,33\n");
  EXPECT_EQ(stored(), 33);
}

TEST_F(Live, KeepsTheLastGoodProgramThroughAnError) {
  folder.write("part.inc", "\n ld a,nowhere\n");
  EXPECT_EQ(stored(), 1);
  EXPECT_THAT(program.status(), testing::StartsWith("part.inc:2: error: "));
  EXPECT_THAT(messages, HasSubstr("nowhere"));
  folder.write("part.inc", " ld a,2\n");
  EXPECT_EQ(stored(), 2);
  EXPECT_THAT(program.status(), HasSubstr("7 bytes"));
}

TEST_F(Live, SurvivesItsSourceGoingAway) {
  remove(source);
  EXPECT_EQ(stored(), 1);
  folder.write("intro.asm", " org $8000\n ld a,5\n ld ($9000),a\n jr $\n");
  EXPECT_EQ(stored(), 5);
}

TEST_F(Live, WatchesANewIncludeThatHasNeverBuilt) {
  folder.write("new.inc", " ld a,nowhere\n");
  folder.write("intro.asm", storing("new.inc"));
  EXPECT_EQ(stored(), 1);
  folder.write("new.inc", " ld a,4\n");
  EXPECT_EQ(stored(), 4);
}

TEST_F(Live, BuildsOnceAMissingIncludeIsCreatedAndComplainsOnce) {
  folder.write("intro.asm", storing("parts/new.inc"));
  for (int pass = 0; pass < 100; ++pass) {
    ASSERT_EQ(stored(), 1);
  }
  EXPECT_THAT(program.status(), HasSubstr("cannot find"));
  EXPECT_EQ(messages.find("cannot find"), messages.rfind("cannot find"));

  create_directory(folder / "parts");
  folder.write("parts/new.inc", " ld a,4\n");
  for (int pass = 0; pass < 2000 && !program.errors().empty(); ++pass) {
    stored();
  }
  EXPECT_EQ(stored(), 4);
}

TEST_F(Live, TellsOfAFindingOnce) {
  // Reads another byte of ROM every frame.
  folder.write("intro.asm",
               " org $8000\n ld hl,$1000\nloop: halt\n ld a,(hl)\n inc hl\n jr loop\n");
  for (int pass = 0; pass < 40; ++pass) {
    stored();
  }
  if (!launch::start(launch::load(source)).substituteRom)
    GTEST_SKIP() << "original ROMs are in use";
  EXPECT_EQ(messages.find("reads the ROM"), messages.rfind("reads the ROM"));
  EXPECT_THAT(messages, HasSubstr("reads the ROM"));
}

std::string textOf(const Panel& panel) {
  std::string text;
  for (const Line& line : panel.lines) {
    for (const Phrase& phrase : line) {
      text += phrase.text + (phrase.ink == Ink::Bad ? "!|" : "|");
    }
  }
  return text;
}

TEST_F(Live, ShowsTheChangeAndTheBudgets) {
  folder.write("part.inc", "; sizelab: part first 2\n ld a,1\n nop\n; sizelab: part rest\n");
  stored();
  EXPECT_EQ(textOf(sizePanel(program)),
            "intro.asm |8 bytes, 8 free of 16|(+1)|first 3/2!|(+3) |rest 5|(+5) |");
}

TEST_F(Live, ShowsAnErrorWithItsLine) {
  folder.write("part.inc", " ld a,nowhere\n");
  stored();
  EXPECT_THAT(textOf(errorPanel(program.errors())), HasSubstr("1 |  ld a,nowhere"));
}

TEST(Panels, WrapLongLinesInAWindowOfAnyWidth) {
  const Panel panel{.lines = {{{"one two three"}, {"four"}}}};
  EXPECT_EQ(drawPanel(panel, 6 + 18 * 7).height, 13);
  EXPECT_EQ(drawPanel(panel, 6 + 17 * 7).height, 23);
  EXPECT_EQ(drawPanel(panel, 6 + 8 * 7).height, 33);
  EXPECT_EQ(drawPanel(panel, 1).height, 173);
}

}  // namespace
}  // namespace sizelab::window
