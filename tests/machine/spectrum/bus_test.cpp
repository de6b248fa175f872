#include <gtest/gtest.h>

#include "bare_spectrum.hpp"

namespace sizelab::spectrum {
namespace {

using enum Model;

/// How long `code` takes if it starts at `cycle`, after `setUp` has run.
int durationOf(Model model, const std::string& setUp, const std::string& code, int32_t cycle) {
  const auto machine = bareSpectrum(model, setUp + "\n jp go\ngo " + code + "\n jp $");
  const auto anyJump = [](Jump, const z80::Registers&) { return true; };
  machine->runFrameUntil(anyJump);
  machine->state().cycle = cycle;
  machine->runFrameUntil(anyJump);
  return machine->state().cycle - cycle - 10;
}

TEST(SpectrumContention, FollowsEachModelsPattern) {
  const auto waits = [](Model model, int32_t firstRead) {
    std::vector<int> all;
    for (int32_t read = firstRead - 1; read < firstRead + 9; ++read) {
      all.push_back(durationOf(model, "ld hl,$4000", "ld a,(hl)", read - 4) - 7);
    }
    return all;
  };
  EXPECT_EQ(waits(Zx48, 14335), (std::vector{0, 6, 5, 4, 3, 2, 1, 0, 0, 6}));
  EXPECT_EQ(waits(Zx128, 14361 + 228 * 191), (std::vector{0, 6, 5, 4, 3, 2, 1, 0, 0, 6}));
  EXPECT_EQ(waits(ZxPlus3, 14361), (std::vector{0, 1, 0, 7, 6, 5, 4, 3, 2, 1}));
  EXPECT_EQ(waits(Pentagon, 17988), std::vector(10, 0));
  EXPECT_EQ(waits(Zx48, 14335 + 128), std::vector(10, 0));
}

TEST(SpectrumContention, DependsOnTheBank) {
  for (int bank = 0; bank < 8; ++bank) {
    const std::string setUp = out(0x7FFD, bank) + "ld hl,$c000";
    EXPECT_EQ(durationOf(Zx128, setUp, "ld a,(hl)", 14359) > 7, bank % 2 == 1) << bank;
    EXPECT_EQ(durationOf(ZxPlus3, setUp, "ld a,(hl)", 14359) > 7, bank >= 4) << bank;
  }
}

TEST(SpectrumContention, OnlyTheUlaHoldsUpPortsAndInternalCycles) {
  EXPECT_EQ(durationOf(Zx48, "ld bc,$00fe", "in a,(c)", 14335 - 9), 12 + 6);
  EXPECT_EQ(durationOf(Zx48, "ld bc,$00ff", "in a,(c)", 14335 - 9), 12);
  EXPECT_EQ(durationOf(Zx48, "ld bc,$40ff", "in a,(c)", 14335 - 8), 12 + 12);
  EXPECT_EQ(durationOf(Zx48, "ld a,$40 : ld i,a", "inc hl", 14335 - 4), 6 + 6);
  EXPECT_EQ(durationOf(ZxPlus3, "ld bc,$40fe", "in a,(c)", 14400), 12);
  EXPECT_EQ(durationOf(ZxPlus3, "ld a,$40 : ld i,a", "inc hl", 14400), 6);
}

TEST(SpectrumContention, AHaltFetchesFromTheAddressAfterIt) {
  const auto refreshAfterHaltAt = [](const std::string& address) {
    return registersAfter(Zx48, "ld hl," + address + " : ld (hl),$76 : jp (hl)",
                          14336 + 224 * 190 + 150)
        .r;
  };
  EXPECT_EQ(refreshAfterHaltAt("$7fff"), refreshAfterHaltAt("$9000"));
  EXPECT_NE(refreshAfterHaltAt("$7ffe"), refreshAfterHaltAt("$9000"));
}

TEST(SpectrumTiming, SpinningTakesAsLongAsEachRoundWould) {
  EXPECT_EQ(durationOf(Model::Zx48, "ld b,0", "djnz $", 14000), 255 * 13 + 8);
  const auto machine = bareSpectrum(Model::Zx48, "jr $", 1000);
  machine->runFrame(nothingWanted);
  constexpr int rounds = (69888 - 1000 + 11) / 12;
  EXPECT_EQ(machine->state().cycle, 1000 + 12 * rounds - 69888);
  EXPECT_EQ(machine->state().registers.r, rounds % 128);
}

TEST(SpectrumPorts, AnUnusedPortShowsWhatTheUlaFetches) {
  const auto readAt = [](Model model, int32_t cycle) {
    const auto machine = bareSpectrum(model, "in a,($ff)", cycle - 10);
    for (uint8_t value = 1; const uint16_t address : {0x4000, 0x5800, 0x4001, 0x5801}) {
      machine->poke(address, value++);
    }
    machine->runFrame(nothingWanted);
    return machine->state().registers.a;
  };
  for (int cycle = 14337; const int expected : {0xFF, 1, 2, 3, 4, 0xFF}) {
    EXPECT_EQ(readAt(Zx48, cycle), expected);
    EXPECT_EQ(readAt(Zx128, cycle + 26), expected);
    EXPECT_EQ(readAt(ZxPlus3, cycle++ + 26), 0xFF);
  }
}

TEST(SpectrumPorts, DecodePartially) {
  const std::string select = out(0xFDFD, 1) + out(0x80FD, 0xFF) + "ld b,$c0 : in a,(c)";
  EXPECT_EQ(registersAfter(Zx128, select).a, 0x0F);
  EXPECT_EQ(registersAfter(Zx48, select).a, 0xFF);
  const std::string page = out(0x3FFD, 0x10) + "ld a,(0)";
  EXPECT_EQ(registersAfter(Zx128, page).a, 0xF1);
  EXPECT_EQ(registersAfter(ZxPlus3, page).a, 0xF0);
}

TEST(SpectrumPorts, ReadTheKeyboardByHalfRows) {
  const auto machine = bareSpectrum(Zx48, R"(ld a,$fe : in a,($fe) : ld d,a
    ld a,$ef : in a,($fe) : ld e,a
    xor a : in a,($fe))");
  machine->setKey(Key::Backspace, true);
  machine->setKey(Key{'t'}, true);
  machine->setKey(Key::Shift, false);
  machine->runFrame(nothingWanted);
  EXPECT_EQ(machine->state().registers.de(), 0xBEBE);
  EXPECT_EQ(machine->state().registers.a, 0xAE);
}

TEST(SpectrumPaging, MirrorsBanksUntilLocked) {
  const std::string mark = "ld a,7 : ld ($4000),a : ld (0),a\n ";
  const std::string look = "ld a,($c000) : ld hl,(0)";
  const z80::Registers regs =
      registersAfter(Zx128, mark + out(0x7FFD, 0x35) + out(0x7FFD, 0) + look);
  EXPECT_EQ(regs.a, 7);
  EXPECT_EQ(regs.l, 0xF1);
  EXPECT_EQ(registersAfter(Zx48, mark + out(0x7FFD, 5) + look).a, 0);
}

TEST(SpectrumPaging, ThePlus3HasFourRomsAndAllRam) {
  EXPECT_EQ(registersAfter(ZxPlus3, out(0x1FFD, 4) + out(0x7FFD, 0x10) + "ld a,(0)").a, 0xF3);
  const std::string code = "ld a,9 : ld ($c000),a\n " + out(0x1FFD, 1) + "ld a,(0)";
  EXPECT_EQ(registersAfter(ZxPlus3, code).a, 9);
}

TEST(SpectrumInterrupt, LastsLongEnoughToBeTakenLate) {
  const auto isTaken = [](Model model, int32_t enabledFrom) {
    return !registersAfter(model, "ei : nop", enabledFrom - 8).iff1;
  };
  EXPECT_TRUE(isTaken(Zx48, 31));
  EXPECT_FALSE(isTaken(Zx48, 32));
  EXPECT_TRUE(isTaken(Zx128, 35));
}

TEST(SpectrumRomUse, NamesTheInstructionInRam) {
  const auto machine = bareSpectrum(Zx48, "ld a,($1234) : xor a : call $0100");
  machine->runFrame(nothingWanted);
  const RomUse use = machine->romUse();
  ASSERT_EQ(use.reads.size(), 1);
  EXPECT_EQ(use.reads[0].address, 0x1234);
  EXPECT_EQ(use.reads[0].from, 0x8002);
  ASSERT_EQ(use.calls.size(), 1);
  EXPECT_EQ(use.calls[0].address, 0x0100);
}

}  // namespace
}  // namespace sizelab::spectrum
