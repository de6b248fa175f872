#include <gtest/gtest.h>

#include <sstream>

#include "recording_bus.hpp"
#include "testing/folders.hpp"

namespace sizelab::z80 {
namespace {

struct FuseCase {
  std::string name;
  std::vector<BusEvent> events;
  Registers registers;
  int time = 0;
  std::vector<std::pair<uint16_t, uint8_t>> memory;
};

void readRegisters(std::istream& text, FuseCase& state) {
  Registers& regs = state.registers;
  const auto next = [&] {
    int value = 0;
    text >> std::hex >> value;
    return value;
  };
  regs.setAF(next());
  regs.setBC(next());
  regs.setDE(next());
  regs.setHL(next());
  text >> regs.shadowAF >> regs.shadowBC >> regs.shadowDE >> regs.shadowHL;
  regs.setIX(next());
  regs.setIY(next());
  text >> regs.sp >> regs.pc >> regs.memptr;
  regs.i = next();
  regs.r = next();
  text >> regs.iff1 >> regs.iff2;
  regs.interruptMode = next();
  text >> regs.halted >> std::dec >> state.time;
  // Fuse keeps PC on the HALT.
  if (regs.halted) ++regs.pc;
}

std::vector<FuseCase> readCases(const Path& file) {
  std::vector<FuseCase> cases;
  const std::vector<std::string> lines = test::readLines(file);
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->empty()) continue;
    FuseCase& state = cases.emplace_back(FuseCase{.name = *line++});
    for (; line->starts_with(' '); ++line) {
      BusEvent& event = state.events.emplace_back();
      std::istringstream(*line) >> event.time >> event.type >> std::hex >> event.address >>
          event.value;
    }
    std::istringstream registers(line[0] + ' ' + line[1]);
    readRegisters(registers, state);
    for (++line; line + 1 != lines.end() && !line[1].empty(); ++line) {
      std::istringstream bytes(line[1]);
      int address = 0;
      bytes >> std::hex >> address;
      for (int value = 0; bytes >> value && value >= 0;) {
        state.memory.emplace_back(address++, value);
      }
    }
  }
  return cases;
}

/// Fuse leaves out the read of a relative jump's operand when the jump is not taken.
void dropUnusedOperandRead(std::vector<BusEvent>& events, const std::vector<BusEvent>& expected) {
  const auto [ours, theirs] = std::ranges::mismatch(events, expected);
  if (ours == events.end() || ours - events.begin() < 3 || ours->type != "MR") return;
  const auto fetch = std::find_if(std::reverse_iterator(ours), events.rend(),
                                  [](const BusEvent& event) { return event.type == "MR"; });
  if (decode(Page::Main, fetch->value).has(Operand::Relative)) events.erase(ours);
}

void checkCase(const FuseCase& before, const FuseCase& after) {
  SCOPED_TRACE(before.name);
  Core<RecordingBus> core(before.registers, {});
  RecordingBus& bus = core.bus();
  for (const auto& [address, value] : before.memory) {
    bus.memory[address] = value;
  }

  EXPECT_EQ(core.run(0, before.time), after.time);

  Registers regs = core.registers();
  regs.justSetFlags = regs.justEnabled = regs.justReadIff2 = false;
  // Fuse's cases predate the discovery of how a block instruction that is about to repeat changes
  // the flags and MEMPTR. The single-step vectors cover that.
  if (before.name.starts_with("edb") && regs.pc == before.registers.pc) {
    constexpr unsigned disputed = flag::copies | flag::half | flag::parity;
    regs.f = (regs.f & ~disputed) | (after.registers.f & disputed);
    regs.memptr = after.registers.memptr;
  }
  EXPECT_EQ(regs, after.registers);
  dropUnusedOperandRead(bus.events, after.events);
  EXPECT_EQ(bus.events, after.events);
  for (const auto& [address, value] : after.memory) {
    EXPECT_EQ(bus.memory[address], value);
  }
}

TEST(Z80Vectors, FuseCasesWithTheirContention) {
  const Path file = test::sharedData("cpu/fuse-tests.in");
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  const std::vector<FuseCase> before = readCases(file);
  const std::vector<FuseCase> after = readCases(test::sharedData("cpu/fuse-tests.expected"));
  ASSERT_FALSE(before.empty());
  ASSERT_EQ(before.size(), after.size());
  for (size_t index = 0; index < before.size(); ++index) {
    checkCase(before[index], after[index]);
  }
}

}  // namespace
}  // namespace sizelab::z80
