#include "machine/spectrum/spectrum.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "launch/launch.hpp"
#include "testing/folders.hpp"

namespace sizelab::launch {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class SpectrumLaunch : public testing::Test {
 protected:
  Loaded source(const std::string& text) { return load(folder.write("intro.asm", text), options); }

  Loaded built(const Loaded& loaded, const std::string& extension) {
    return load(folder.write("built" + extension, buildFile(loaded, extension, options)), options);
  }

  spectrum::Snapshot entryState(const Loaded& loaded) const {
    return dynamic_cast<spectrum::Spectrum&>(*start(loaded, options).machine).state();
  }

  std::string reviewOf(const std::string& text) {
    const Loaded loaded = source(text);
    const Started started = start(loaded, options);
    started.machine->skip(Frames{3});
    return InputError(review(loaded, started)).what();
  }

  test::ScratchFolder folder;
  // OpenSE by name, so that installed originals make no difference.
  Options options{.roms = {"/usr/share/spectrum-roms/opense.rom"}};
};

TEST_F(SpectrumLaunch, StartsInTheStateThatUsrLeaves) {
  for (const Model model : {Model::Zx48, Model::Zx128, Model::ZxPlus3, Model::Pentagon}) {
    options = {.model = model};
    const spectrum::Snapshot state = entryState(source(" org $8000\n db 1,2\ngo jr go\n end go"));
    const z80::Registers& regs = state.registers;
    EXPECT_EQ((std::vector<int>{regs.pc, regs.af(), regs.bc(), regs.de(), regs.hl(), regs.ix()}),
              (std::vector{0x8002, 0x0254, 0x8002, 0x5CF5, 0x2D2B, 0x8004}));
    EXPECT_EQ((std::vector<int>{regs.iy(), regs.shadowBC, regs.shadowDE, regs.shadowHL, regs.sp}),
              (std::vector{0x5C3A, 0x1621, 0x369B, 0x2758, 0x7FFF - 23}));
    EXPECT_EQ(wordAt(state.ram[5], regs.sp - 0x4000), 0x2D2B);
    EXPECT_TRUE(regs.iff1 && regs.interruptMode == 1);
    EXPECT_EQ(regs.i, model == Model::Zx48 ? 0x3F : 0);
    EXPECT_EQ(state.port7FFD, model == Model::Zx48 ? 0 : 0x10);
    EXPECT_EQ(state.portFE & 7, 7);
    EXPECT_EQ(state.ram[5][0x1800], 0x38);
  }
}

TEST_F(SpectrumLaunch, EveryBuiltFormatStartsAsTheSourceDoes) {
  const Loaded loaded = source(" org $9000\n jr $");
  const spectrum::Snapshot expected = entryState(loaded);
  for (const std::string extension : {".tap", ".tzx", ".szx", ".z80", ".sna"}) {
    spectrum::Snapshot state = entryState(built(loaded, extension));
    state.registers.memptr = expected.registers.memptr;
    EXPECT_EQ(state.registers, expected.registers) << extension;
    EXPECT_TRUE(state.ram == expected.ram) << extension;
    EXPECT_EQ(state.cycle, expected.cycle) << extension;
  }
  options.origin = 0x9000;
  EXPECT_TRUE(entryState(built(loaded, ".bin")) == expected);
}

TEST_F(SpectrumLaunch, ATapeHoldsOnlyTheProgramAndBasicSurvives) {
  const Loaded tape = built(source(" org 32000\n db 7\ngo ret\n end go"), ".tap");
  EXPECT_EQ(tape.program.segments, (std::vector<Segment>{{32000, {7, 0xC9}}}));
  EXPECT_EQ(tape.program.entry, 32001);
  const Started started = start(tape, options);
  started.machine->skip(Frames{50});
  constexpr uint16_t errorNumber = 0x5C3A;
  EXPECT_EQ(started.machine->peek(errorNumber), 0xFF);
  EXPECT_EQ(started.machine->peek(32000), 7);
  EXPECT_TRUE(review(tape, started).empty());
}

TEST_F(SpectrumLaunch, LoadsAnywhereInRam) {
  for (const int origin : {0x4000, 0x5AF0, 0x5B00, 0x5C00, 0x5CCB, 0x5D40, 24000, 0xFF00}) {
    const Loaded loaded = source(" org " + std::to_string(origin) + "\n di\n jr $\n ds 253,$aa");
    const Started started = start(loaded, options);
    const z80::Registers regs = entryState(loaded).registers;
    EXPECT_EQ(regs.pc, origin);
    EXPECT_EQ(regs.bc(), origin);
    EXPECT_EQ(regs.ix(), (origin + 256) & 0xFFFF);
    EXPECT_EQ(started.machine->peek(origin + 255), 0xAA) << origin;
  }
}

TEST_F(SpectrumLaunch, LoadsOtherBanks) {
  const Loaded loaded =
      load(Program{.segments = {{0xC000, {0x18, 0xFE}}, {0xC100, {42}, 3}}, .entry = 0xC000});
  const spectrum::Snapshot state = entryState(loaded);
  EXPECT_EQ(state.ram[3][0x100], 42);
  EXPECT_EQ(state.ram[0][0], 0x18);
  EXPECT_EQ(state.port7FFD, 0x10);
  EXPECT_THROW(start(load(loaded.program, {.model = Model::Zx48})), InputError);
}

TEST_F(SpectrumLaunch, MachineCodeCanLoadMoreFromTheTape) {
  const Loaded loaded =
      source(" org $8000\n ld ix,$9000\n ld de,2\n ld a,$55\n scf\n call $0556\n jr $");
  spectrum::Tape tape = spectrum::readTape(buildFile(loaded, ".tap"), "a.tap");
  tape.push_back(spectrum::TapeBlock::make(0x55, Bytes{8, 9}));
  const Started started = start(load(folder.write("a.tap", writeTape(tape, ".tap"))), options);
  EXPECT_EQ(started.machine->peek(0x9001), 0);
  started.machine->runFrame({});
  EXPECT_EQ(started.machine->peek(0x9001), 9);
}

TEST_F(SpectrumLaunch, SaysWhenTheLoaderWantsMoreThanTheTapeHolds) {
  spectrum::Tape tape = spectrum::readTape(buildFile(source(" org $8000\n ret"), ".tap"), "a.tap");
  tape.resize(2);
  const Loaded loaded = load(folder.write("a.tap", writeTape(tape, ".tap")));
  EXPECT_THAT([&] { start(loaded); }, ThrowsMessage<InputError>(HasSubstr("cut off")));
}

TEST_F(SpectrumLaunch, RefusesCodeInRom) {
  EXPECT_THAT(
      [&] { start(source(" ld a,1\n ret")); },
      ThrowsMessage<InputError>(HasSubstr("intro.asm:1:2: error: the program loads at $0")));
}

TEST_F(SpectrumLaunch, NamesAMissingOrWrongRom) {
  const Loaded loaded = source(" org $8000\n ret");
  const auto refusal = [&](const Options& chosen, const char* text) {
    EXPECT_THAT([&] { start(loaded, chosen); }, ThrowsMessage<InputError>(HasSubstr(text)));
  };
  refusal({.roms = {folder / "none.rom"}}, "none.rom");
  refusal({.roms = {folder.write("short.rom", "abc")}}, "has 32768 bytes, but this has 3");
  refusal({.roms = {folder.write("blank.rom", Bytes(0x4000))}}, "does not start BASIC");
  setenv("SIZELAB_ROM_DIR", folder.path().c_str(), 1);
  refusal({}, "opense-basic");
  unsetenv("SIZELAB_ROM_DIR");
}

TEST_F(SpectrumLaunch, WarnsOfWhatASubstituteCannotMatch) {
  EXPECT_EQ(reviewOf(" org $8000\n ld a,($3d08)\n call $0daf\n jr $"), "");
  EXPECT_THAT(reviewOf(" org $8000\n nop\n ld hl,($0100)\n jr $"),
              HasSubstr(":3:2: warning: the program reads the ROM at $0100-$0101"));
  EXPECT_THAT(reviewOf(" org $8000\n call $387f"), HasSubstr("calls the ROM at $387F"));
  EXPECT_THAT(reviewOf(" org $8000\n rst 0"), HasSubstr("resets the machine"));
}

}  // namespace
}  // namespace sizelab::launch
