#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "codec/source_template.hpp"
#include "pack/pack.hpp"
#include "samples.hpp"
#include "support/process.hpp"
#include "testing/folders.hpp"
#include "testing/programs.hpp"

namespace sizelab::pack {
namespace {

/// Types LOAD "" through the system variables, and prints HL once the program has got so far.
std::string fuseScript(uint16_t end) {
  std::string script;
  for (int index = 1; const int key : {0xEF, int{'"'}, int{'"'}, int{'\r'}}) {
    script += fmt::format(
        "tbreak time 0 if spectrum:frames>={}\ncommands {}\nset 23560 {}\nset 23611 [23611]|32\n"
        "continue\nend\n",
        140 + 10 * index, index, key);
    ++index;
  }
  return script + fmt::format("break {}\ncommands 5\nprint z80:hl\nexit 0\nend", end);
}

TEST(Fuse, PlaysAPackedTapeOfEachFamily) {
  const Bytes table = codeLike(600);
  const launch::Loaded loaded = test::spectrumProgram(
      " ld hl,0\n ld de,table\nsum: ld a,(de)\n ld c,a\n ld b,0\n add hl,bc\n inc de\n ld a,d\n"
      " cp table/256+2\n jr nz,sum\ndone: jr done\n align 256\ntable:\n" +
      codec::dataLines(Platform::Spectrum, table));
  const int sum = std::accumulate(table.begin(), table.begin() + 512, 0) & 0xFFFF;

  const test::ScratchFolder folder;
  for (const Attempt& attempt : pack(loaded, {}).attempts) {
    ASSERT_TRUE(attempt.works()) << attempt.name;
    folder.write("packed.tap",
                 asText(launch::buildFile(reload(loaded, attempt.packed->program), ".tap")));
    // A Fuse that is stuck ignores the gentler signals.
    const ProcessResult fuse =
        Process({"env", "SDL_VIDEODRIVER=dummy", "HOME=" + folder.path().string(), "timeout",
                 "-sKILL", "60", "fuse-sdl", "--machine", "48", "--rom-48",
                 "/usr/share/spectrum-roms/opense.rom", "--no-autosave-settings", "--no-auto-load",
                 "--no-sound", "--speed", "1000000", "--debugger-command",
                 fuseScript(codec::addressOf(loaded.program, "done")), folder / "packed.tap"})
            .wait();
    EXPECT_THAT(fuse.output, testing::HasSubstr(fmt::format("{:#x}\n", sum))) << attempt.name;
  }
}

}  // namespace
}  // namespace sizelab::pack
