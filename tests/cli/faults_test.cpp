// What goes wrong around a command, not in its input.

#include <csignal>
#include <map>

#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

class Fault : public Cli {
 protected:
  Fault() {
    // The comment takes a squeezed copy past the file size limit.
    folder.write("intro.asm", std::string(intro) + ';' + std::string(2000, '-'));
    folder.write("blue.asm", "BORDER equ 1\n include \"intro.asm\"");
    folder.write("tune.sapr", "SAP\nTYPE R\n\n" + std::string(90, '\xA8'));
  }

  /// Everything in the folder, with each file's contents.
  std::map<Path, std::string> state() const {
    std::map<Path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      files[entry.path()] = entry.is_directory() ? "" : test::readText(entry.path());
    }
    return files;
  }

  /// Returns the setting that has sizelab find it.
  Words standInForFfmpeg(const std::string& script) const {
    permissions(tools.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    return {"PATH=" + tools.path().string() + ":/usr/bin:/bin"};
  }

  const Words videoCommands{"render", "release"};
  static Words video(const std::string& command) {
    if (command == "render") return {command, "intro.asm", "--frames", "9", "-o", "new/a.mp4"};
    return {command, "intro.asm", "--frames", "9",        "--screenshot",
            "1",     "--video",   "-o",       "new/a.zip"};
  }

  test::ScratchFolder tools;
};

TEST_F(Fault, AFullDiskChangesNothingInAnyCommandThatWrites) {
  folder.write("old.sna", "old");
  const auto before = state();
  for (const Words& command : std::vector<Words>{
           {"new", "new/deep/a.asm"},
           {"rom", "-o", "new/a.rom"},
           {"build", "intro.asm", "-o", "new/fits.bin", "-o", "old.sna"},
           {"pack", "intro.asm", "-o", "old.sna"},
           {"size", "intro.asm", "--frames", "1", "--html", "a.html"},
           {"same", "intro.asm", "blue.asm", "--seconds", "0.1", "-o", "a.png"},
           {"squeeze", "intro.asm", "--seconds", "0.1", "--time", "20", "--in-place"},
           {"music", "tune.sapr", "-o", "a.asm"},
           {"data", "rotator", "-o", "a.asm"},
           {"release", "intro.asm", "--frames", "1", "--screenshot", "1", "-o", "a.zip"}}) {
    SCOPED_TRACE(command.front());
    const std::string named = command.back() == "--in-place" ? "intro.asm" : command.back();
    expectFailure(sizelab(command, {"prlimit", "--fsize=600"}), 1,
                  named + ": error: cannot write this file: File too large");
    EXPECT_EQ(state(), before);
  }
}

TEST_F(Fault, AFailingFfmpegIsQuoted) {
  const auto before = state();
  for (const std::string& command : videoCommands) {
    expectFailure(sizelab(video(command), standInForFfmpeg("echo no such encoder >&2; exit 3")), 1,
                  video(command).back() +
                      ": error: cannot write this file: ffmpeg ended with "
                      "status 3: no such encoder");
    EXPECT_EQ(state(), before);
  }
}

TEST_F(Fault, ARequestToStopDoesNotWaitForFfmpeg) {
  const auto before = state();
  // One hangs while it is being fed, and the other afterwards.
  for (const std::string reading : {"", "cat >/dev/null\n"}) {
    for (const std::string& command : videoCommands) {
      const Path hanging = tools / "hanging";
      Process process(commandLine(
          video(command),
          standInForFfmpeg(reading + "sleep 0.1; touch \"${0%/*}/hanging\"\nexec sleep 1000")));
      ASSERT_TRUE(eventually([&] { return remove(hanging); }));
      process.signal(SIGTERM);
      expectFailure(process.wait(), 128 + SIGTERM, "interrupted: no file was changed");
      EXPECT_EQ(state(), before);
    }
  }
}

TEST_F(Fault, LostStandardOutputFailsTheCommandAndLeavesNoPartialFile) {
  const Words command{"data", "rotator", "-o", "a.asm"};
  const auto before = state();
  // The shell opens a pipe, waits for its reader to end, and only then starts sizelab.
  EXPECT_EQ(sizelab(command, {"bash", "-c", "exec > >(:); wait $!; exec \"$@\"", "-"}).status,
            128 + SIGPIPE);
  EXPECT_EQ(state(), before);
  expectFailure(sizelab(command, {"bash", "-c", "exec \"$@\" >/dev/full", "-"}), 1,
                "cannot write to standard output");
}

TEST_F(Cli, NamesMayHaveSpacesAccentsAndCapitals) {
  const Path odd = "Moje żółte dema";
  ask({"render", "intro.asm", "--frames", "9", "-o", "a.psg", "-o", odd / "MÓJ.PSG"});
  EXPECT_EQ(ask({"music", odd / "MÓJ.PSG"}), ask({"music", "a.psg"}));
  folder.write(odd / "A B.BIN", "123");
  folder.write(odd / "A B.CSV", "49,50,51");
  EXPECT_EQ(ask({"data", "table", odd / "A B.BIN"}), ask({"data", "table", odd / "A B.CSV"}));
  ask({"build", "intro.asm", "-o", odd / "A B.TAP"});
  folder.write(odd / "A B.TOML", "# \xCF\xF0\xE0\xE2\xE8\xEB\xE0\rname = \"Żnin\"\rsizes = [19]");
  expectFailure(sizelab({"check", odd / "A B.TAP", "--frames", "1", "--rules", odd / "A B.TOML"}),
                1, "Żnin");
}

}  // namespace
}  // namespace sizelab::cli
