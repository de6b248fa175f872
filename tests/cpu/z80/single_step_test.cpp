#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "recording_bus.hpp"
#include "testing/folders.hpp"

namespace sizelab::z80 {
namespace {

using nlohmann::json;

Registers registersIn(const json& state) {
  Registers regs{.a = state["a"],
                 .b = state["b"],
                 .d = state["d"],
                 .h = state["h"],
                 .i = state["i"],
                 .f = state["f"],
                 .c = state["c"],
                 .e = state["e"],
                 .l = state["l"],
                 .r = state["r"],
                 .sp = state["sp"],
                 .pc = state["pc"],
                 .shadowAF = state["af_"],
                 .shadowBC = state["bc_"],
                 .shadowDE = state["de_"],
                 .shadowHL = state["hl_"],
                 .memptr = state["wz"],
                 .interruptMode = state["im"],
                 .iff1 = state["iff1"] != 0,
                 .iff2 = state["iff2"] != 0,
                 .justSetFlags = state["q"] != 0,
                 .justEnabled = state["ei"] != 0,
                 .justReadIff2 = state["p"] != 0};
  regs.setIX(state["ix"]);
  regs.setIY(state["iy"]);
  return regs;
}

/// The vectors mark one cycle of each access; the recording holds the moment at which it starts.
std::vector<BusEvent> accessesIn(const json& cycles) {
  std::vector<BusEvent> accesses;
  for (int time = 0; const json& cycle : cycles) {
    const std::string pins = cycle[2];
    if (pins[2] == 'm') accesses.push_back({time - 1, pins[0] == 'r' ? "MR" : "MW", cycle[0]});
    if (pins[3] == 'i') accesses.push_back({time - 2, pins[0] == 'r' ? "PR" : "PW", cycle[0]});
    ++time;
  }
  return accesses;
}

std::vector<BusEvent> accessesIn(const std::vector<BusEvent>& events) {
  std::vector<BusEvent> accesses;
  int start = 0;
  for (const BusEvent& event : events) {
    if (event.type == "MC") start = event.time;
    if (event.type[1] == 'C') continue;
    accesses.push_back({event.type[0] == 'M' ? start : event.time - 1, event.type, event.address});
  }
  return accesses;
}

void checkVector(Core<RecordingBus>& core, const json& vector) {
  const std::string name = vector["name"];
  SCOPED_TRACE(name);
  RecordingBus& bus = core.bus();
  Registers& regs = core.registers();
  regs = registersIn(vector["initial"]);
  bus.events.clear();
  bus.portValue = [&](uint16_t) -> uint8_t { return vector["ports"][0][1]; };
  for (const json& cell : vector["initial"]["ram"]) {
    bus.memory[cell[0]] = cell[1];
  }

  EXPECT_EQ(core.run(0, 1), vector["cycles"].size());

  Registers expected = registersIn(vector["final"]);
  const std::string opcode = name.substr(0, name.rfind(' '));
  expected.halted = opcode == "76" || opcode == "DD 76" || opcode == "FD 76";
  // The vectors cannot tell flags set to zero from flags left alone.
  if (expected.f == 0) expected.justSetFlags = regs.justSetFlags;
  // Flag bits 3 and 5 after a prefixed SCF or CCF are disputed.
  if (opcode == "DD 37" || opcode == "DD 3F" || opcode == "FD 37" || opcode == "FD 3F") {
    expected.f = (expected.f & ~flag::copies) | (regs.f & flag::copies);
    expected.justSetFlags = true;
  }
  EXPECT_EQ(regs, expected);
  EXPECT_EQ(accessesIn(bus.events), accessesIn(vector["cycles"]));
  for (const json& cell : vector["final"]["ram"]) {
    EXPECT_EQ(bus.memory[cell[0]], cell[1]);
  }
  for (const BusEvent& event : bus.events) {
    if (event.type != "PW") continue;
    EXPECT_EQ(event.value, vector["ports"][0][1]);
  }
}

TEST(Z80Vectors, SingleStepTests) {
  const Path file = test::sharedData("cpu/z80.jsonl.gz");
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  const std::vector<std::string> lines = test::readLines(file);
  ASSERT_FALSE(lines.empty());
  Core<RecordingBus> core({}, {});
  for (const std::string& line : lines) {
    checkVector(core, json::parse(line));
    if (HasFailure()) return;
  }
}

}  // namespace
}  // namespace sizelab::z80
