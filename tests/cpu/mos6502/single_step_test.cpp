#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "recording_bus.hpp"
#include "testing/folders.hpp"

namespace sizelab::mos6502 {
namespace {

using nlohmann::json;

void setUp(RecordingBus& bus, const json& state) {
  bus.regs = {
      .pc = state["pc"], .a = state["a"], .x = state["x"], .y = state["y"], .s = state["s"]};
  bus.regs.setStatus(state["p"]);
  for (const json& cell : state["ram"]) {
    bus.memory[cell[0]] = cell[1];
  }
}

void expectOutcome(const RecordingBus& bus, int32_t duration, const json& vector) {
  const json& state = vector["final"];
  const Registers& regs = bus.regs;
  const int status = (state["p"].get<int>() | flag::unused) & ~flag::software;
  EXPECT_EQ(
      (std::vector<int>{regs.pc, regs.a, regs.x, regs.y, regs.s, regs.status()}),
      (std::vector<int>{state["pc"], state["a"], state["x"], state["y"], state["s"], status}));
  for (const json& cell : state["ram"]) {
    EXPECT_EQ(bus.memory[cell[0]], cell[1]);
  }
  std::vector<BusCycle> cycles;
  for (const json& cycle : vector["cycles"]) {
    cycles.push_back({cycle[0], cycle[1], cycle[2] == "write"});
  }
  EXPECT_EQ(bus.cycles, cycles);
  EXPECT_EQ(duration, cycles.size());
}

TEST(Mos6502Vectors, EveryOpcodeMatchesInStateAndBusCycles) {
  const Path path = test::sharedData("cpu/6502.jsonl.gz");
  if (!exists(path)) GTEST_SKIP() << path << " is absent";
  const std::vector<std::string> lines = test::readLines(path);
  ASSERT_EQ(lines.size(), 25600);
  RecordingBus bus;
  for (const std::string& line : lines) {
    const json vector = json::parse(line);
    SCOPED_TRACE(vector["name"].get<std::string>());
    setUp(bus, vector["initial"]);
    const bool jams = decode(bus.memory[bus.regs.pc]).mnemonic == Mnemonic::Jam;
    const int32_t duration = bus.step();
    EXPECT_EQ(bus.regs.ending == Ending::Jam, jams);
    if (!jams) expectOutcome(bus, duration, vector);
    if (HasFailure()) break;
  }
}

}  // namespace
}  // namespace sizelab::mos6502
