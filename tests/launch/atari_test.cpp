#include <gmock/gmock.h>

#include "atari/os.hpp"
#include "launch/launch.hpp"
#include "testing/folders.hpp"

namespace sizelab::launch {
namespace {

using testing::HasSubstr;

class AtariLaunch : public testing::Test {
 protected:
  Machine& open(const Path& path, int frames) {
    loaded = load(path, options);
    started = start(loaded, options);
    started.machine->skip(Frames{frames});
    return *started.machine;
  }

  Machine& run(std::string_view source, int frames = 3) {
    options.assembly.dialect = Dialect::Mads;
    return open(folder.write("intro.asm", source), frames);
  }

  Diagnostic onlyFinding() const {
    const Diagnostics findings = review(loaded, started);
    EXPECT_EQ(findings.size(), 1);
    return findings.at(0);
  }

  test::ScratchFolder folder;
  Options options;
  Loaded loaded;
  Started started;
};

TEST_F(AtariLaunch, AProgramStartsOnLineZeroWithTheOsRunning) {
  const Machine& machine = run(" org $80\n mva $d40b $f0\n php\n pla\n sta $f1\n jmp *");
  EXPECT_EQ(machine.peek(0xF0), 0);
  EXPECT_EQ(machine.peek(0xF1) & 0x4C, 0) << "V, D and I are clear";
  EXPECT_EQ(machine.peek(0x14), 3) << "the clock counts from the start";
  EXPECT_EQ(machine.peek(0x6A), 0xC0);
  EXPECT_EQ(machine.peek(0x22F), 0x22);
  EXPECT_TRUE(review(loaded, started).empty());
}

TEST_F(AtariLaunch, WarnsOfAProgramThatWritesWhereTheScreenIsWithBasicOn) {
  run(" org $2000\n mva #33 $9c40\n jmp *");
  EXPECT_THAT(onlyFinding().message, HasSubstr("expect BASIC to be on: it writes to $9C40"));
  for (const char* source :
       {" org $2000\n mva #33 $9c00\n sta $9c40\n jmp *",  // A table.
        " org $9c40\n jmp *",
        " org $2000\n mva #33 $9c40\n mva #$9c $bc25\n jmp *"}) {  // It is shown.
    run(source);
    EXPECT_TRUE(review(loaded, started).empty()) << source;
  }
}

TEST_F(AtariLaunch, InitRoutinesRunBetweenSegmentsAndRunComesLast) {
  const Machine& machine = run(R"(
        org $2000
main    mva $3000 $81
        rts
first   mva $3000 $80
        lda #5
        cmp:rne 20
        rts
        run main
        org $3000
        dta 1
        ini first
        org $3000
        dta 2)",
                               8);
  EXPECT_EQ(machine.peek(0x80), 1);
  EXPECT_EQ(machine.peek(0x81), 2);
  EXPECT_EQ(machine.peek(0x14), 8) << "the machine goes on after the program has returned";
  EXPECT_FALSE(machine.crash());
}

TEST_F(AtariLaunch, SegmentsLoadOverTheStackAndIntoTheChips) {
  Machine& machine =
      run(" org $1fa\n jmp *\n dta 1,2,3\n org $d200\n dta $55\n org $d40a\n dta 0", 0);
  EXPECT_EQ(machine.peek(0x1FF), 3);
  EXPECT_EQ(machine.runFrame(nothingWanted).soundRegisters[0], 0x55);
}

TEST_F(AtariLaunch, ADiskBootsAndKeepsWhatIsWritten) {
  Bytes image{0x96, 0x02, 4 * 128 / 16, 0, 128, 0};
  image.resize(16);
  run(R"(
        org $700
        dta 0,1,a($700),a($700)
        ldx #'W'
        ldy #$07
        jsr disk
        ldx #'R'
        ldy #$40
        jsr disk
        inc $30a
        jsr $e453
        sty $80
        jmp *
disk    stx $302
        sty $305
        mva #0 $304
        mva #1 $301
        mwa #4 $30a
        jmp $e453)",
      0);
  append(image, loaded.program.segments[0].bytes);
  image.resize(16 + 4 * 128);
  const Machine& machine = open(folder.write("disk.atr", image), 5);
  EXPECT_EQ(machine.peek(0x4003), 0x07);
  EXPECT_EQ(machine.peek(0x80), 0x8B) << "there is no sector 5";
}

TEST_F(AtariLaunch, AJamIsReportedWithItsLine) {
  run(" org $2000\n nop\n dta $02");
  EXPECT_EQ(onlyFinding().message, "the processor jams on opcode $02 at $2001");
  EXPECT_EQ(onlyFinding().location.line, 3);
}

TEST_F(AtariLaunch, ARunawayIsReportedWithTheLineThatItLeft) {
  run(" org $2000\n nop\n jmp $5000\n nop");
  EXPECT_THAT(onlyFinding().message, HasSubstr("runs away into empty memory at $5000"));
  EXPECT_EQ(onlyFinding().location.line, 3);

  run(" org $2000\n jmp next\nnext nop\n lda #1");
  EXPECT_THAT(onlyFinding().message, HasSubstr("empty memory at $2006"));
  EXPECT_EQ(onlyFinding().location.line, 4);

  run(" org $2000\n jmp $d400");
  EXPECT_THAT(onlyFinding().message, HasSubstr("the hardware at $D400"));
}

TEST_F(AtariLaunch, AFewBreaksAreNoCrash) {
  EXPECT_FALSE(run(" org $2000\nloop dta 0,0,0,0\n jmp loop").crash());
}

TEST_F(AtariLaunch, WarnsOnlyOfRomUseThatOurOsCannotMatch) {
  const std::string offered = " org $2000\n lda #8\n jsr $ef9c\n lda $e008\n";
  const RomUse use = run(offered + " jmp *", 20).romUse();
  ASSERT_EQ(use.calls.size(), 1);
  EXPECT_EQ(use.calls[0].address, 0xEF9C);
  EXPECT_TRUE(review(loaded, started).empty());

  run(offered + " lda $f000\n jmp *", 20);
  EXPECT_EQ(onlyFinding().severity, Severity::Warning);
  EXPECT_THAT(onlyFinding().message, HasSubstr("reads the ROM at $F000"));
  EXPECT_THAT(onlyFinding().help, HasSubstr("original ROM"));
  EXPECT_EQ(onlyFinding().location.line, 5);
}

TEST_F(AtariLaunch, TakesTheUsersOsAndBasic) {
  Bytes os(atari_os::image().begin(), atari_os::image().end());
  const uint8_t changed = ++os[0x2008];
  options.roms = {folder.write("os.rom", os), folder.write("basic.rom", Bytes(0x2000, 0x42))};
  const Machine& machine = run(" org $2000\n lda $f000\n mva #$fd $d301\n jmp *");
  EXPECT_EQ(machine.peek(0xE008), changed);
  EXPECT_EQ(machine.peek(0xA000), 0x42);
  EXPECT_TRUE(review(loaded, started).empty());
}

TEST_F(AtariLaunch, RefusesWhatIsNoOs) {
  for (const size_t size : {0, 0x2800, 0x4000}) {
    options.roms = {folder.write("os.rom", Bytes(size))};
    EXPECT_THROW(run(" org $2000\n rts"), InputError) << size;
  }
}

}  // namespace
}  // namespace sizelab::launch
