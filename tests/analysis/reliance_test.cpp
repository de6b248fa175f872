#include "analysis/reliance.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "testing/programs.hpp"

namespace sizelab::analysis {
namespace {

using test::atariProgram;
using test::spectrumProgram;

std::string relianceIn(const launch::Loaded& loaded) {
  const launch::Started started = launch::start(loaded);
  RelianceTracker tracker(loaded.program, *started.machine);
  Walker(*started.machine).walkTo(Frames{20}, [&](const Step& step) {
    tracker.add(step);
    return true;
  });
  const Reliance& reliance = tracker.reliance();
  std::vector<std::string> parts;
  for (const auto& [value, user] : reliance.registers) {
    const std::string_view name = started.machine->processor().registers()[value.reg].name;
    parts.push_back(value.routine ? fmt::format("{}@{:X}", name, *value.routine)
                                  : std::string(name));
  }
  for (const auto& [address, user] : reliance.memory) {
    parts.push_back(fmt::format("${:X}", address));
  }
  return fmt::to_string(fmt::join(parts, " "));
}

TEST(Reliance, FollowsEntryValuesToWhereTheyMatter) {
  EXPECT_EQ(relianceIn(spectrumProgram(" xor a : ld ($4000),a : inc e : jr $")), "");
  EXPECT_EQ(relianceIn(spectrumProgram(" push bc : pop de : ex de,hl : ld (hl),1 : jr $")), "B C");
  EXPECT_EQ(relianceIn(spectrumProgram(" ld a,0 : rla : out ($fe),a : jr $")), "carry");
  EXPECT_EQ(relianceIn(atariProgram(" txa\n sta $d01a\n jmp *")), "X");
  EXPECT_EQ(relianceIn(atariProgram(" tsx\n jmp *")), "S");
  EXPECT_EQ(relianceIn(atariProgram(" ldx #99\n txs\n tsx\n jmp *")), "");
}

TEST(Reliance, TellsWhatARomRoutineLeft) {
  EXPECT_EQ(relianceIn(spectrumProgram(" ld bc,0 : call $22aa : ld (hl),1 : jr $")),
            "H@22AA L@22AA");
  EXPECT_EQ(relianceIn(atariProgram(" lda #7\n jsr $ef9c\n sty $2c8\n jmp *")), "decimal Y@EF9C");
}

TEST(Reliance, IsNotDisturbedByInterrupts) {
  EXPECT_EQ(relianceIn(spectrumProgram(" ld hl,$5800\nagain halt : ld (hl),l : inc l : jr again")),
            "");
  EXPECT_EQ(relianceIn(atariProgram(" ldx #0\nagain stx $d01a\n inx\n jmp again")), "");
}

TEST(Reliance, NamesMemoryThatWasNeverSet) {
  EXPECT_EQ(relianceIn(spectrumProgram(" ld hl,$9000 : ld (hl),1 : ld de,($9000) : jr $")),
            "$9001");
  EXPECT_EQ(relianceIn(atariProgram(" lda $14\n lda $d40b\n lda $e000\n lda $2000\n jmp *")),
            "$14");
}

TEST(Walker, SeesTheRunThatTheMachineMakesAlone) {
  for (const launch::Loaded& loaded :
       {spectrumProgram("again inc (hl) : inc l : halt : ld h,$58 : jr again"),
        atariProgram("again inc $bc40,x\n inx\n sta $d40a\n jmp again")}) {
    const launch::Started started = launch::start(loaded);
    const std::unique_ptr<Emulator> alone = started.machine->copy();
    int interrupts = 0;
    Walker walker(*started.machine);
    bool stops = false;
    // Stopping at every other step must change nothing.
    while (!walker.walkTo(Frames{5}, [&](const Step& step) {
      if (!std::exchange(stops, !stops)) return false;
      interrupts += step.entersInterrupt ? 1 : 0;
      return true;
    })) {
    }
    alone->skip(Frames{5});
    EXPECT_EQ(started.machine->processorState(), alone->processorState());
    EXPECT_EQ(started.machine->cycleInFrame(), alone->cycleInFrame());
    EXPECT_EQ(interrupts, loaded.program.platform == Platform::Atari ? 5 : 4);
  }
}

}  // namespace
}  // namespace sizelab::analysis
