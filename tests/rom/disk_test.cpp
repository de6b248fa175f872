#include <gmock/gmock.h>

#include "rom/os_program.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {
namespace {

/// Runs a disk of eight sectors that begins with the source's bytes.
std::unique_ptr<Machine> boot(const std::string& source) {
  constexpr size_t size = 8 * 128;
  const auto assembly = assembler::assemble({"boot.asm", source}, {.dialect = Dialect::Mads});
  Bytes file{0x96, 0x02, size / 16, 0, 128};
  file.resize(16);
  append(file, assembly.program.block().bytes);
  file.resize(16 + size, 0xEE);

  const ScratchFolder folder;
  auto machine = launch::start(launch::load(folder.write("boot.atr", file))).machine;
  machine->skip(Frames{50});
  return machine;
}

TEST(OsDisk, BootsSeveralSectorsThenInitialisesThenRuns) {
  const auto machine = boot(R"(
        org $3000
        dta 0, 3, a($3000), a(init)
        mwa #main $0A
        mva #1 $80
        clc
        rts
        :300 dta 0
init    asl $80
        rts
main    inc $80
        mva #'R' $0302
        mwa #$4000 $0304
        mwa #8 $030A
        jsr $E453
        sty $81
        inc $030A
        jsr $E453
        sty $82
        jmp *)");
  EXPECT_EQ(machine->peek(0x80), 3);
  EXPECT_EQ(machine->peek(0x09), 1);
  EXPECT_EQ(machine->peek(0x3180), 0) << "only three sectors load";
  EXPECT_EQ(machine->peek(0x81), 1);
  EXPECT_EQ(machine->peek(0x407F), 0xEE);
  EXPECT_GE(machine->peek(0x82), 128) << "there is no sector 9";
}

TEST(OsDisk, SaysWhenTheBootCodeFails) {
  const auto machine = boot(" org $3000\n dta 0, 1, a($3000), a(0)\n sec\n rts");
  EXPECT_EQ(machine->peek(0xBC42), 'B' - ' ');
}

TEST(OsSerialBus, TimesOutWhenNothingAnswers) {
  // The machine answers calls of $E459 itself, so this enters behind that jump.
  OsProgram program(" mva #$40 DDEVIC\n mva #'S' DCOMND\n jsr serial", "serial jmp ($E45A)");
  EXPECT_EQ(program.finish().y(), 138);
  EXPECT_EQ(program.byte(0x303), 138);
  EXPECT_EQ(program.byte(0x42), 0);
}

}  // namespace
}  // namespace sizelab::test
