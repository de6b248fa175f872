#include "report/trace_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/place.hpp"

namespace sizelab::report {
namespace {

struct ShownRegister {
  std::string_view name;
  std::string_view high;  ///< Empty for a single byte.
  std::string_view low;
};

std::vector<ShownRegister> shownRegisters(Platform platform) {
  if (platform == Platform::Atari) {
    return {{"A", "", "A"}, {"X", "", "X"}, {"Y", "", "Y"}, {"S", "", "S"}, {"P", "", "P"}};
  }
  return {{"AF", "A", "F"},     {"BC", "B", "C"},     {"DE", "D", "E"},    {"HL", "H", "L"},
          {"IX", "IXH", "IXL"}, {"IY", "IYH", "IYL"}, {"SP", "SPH", "SPL"}};
}

int valueOf(const ShownRegister& shown, const cpu::Processor& processor, const cpu::State& state) {
  const auto byte = [&](std::string_view name) {
    return state.cells[std::ranges::find(processor.registers(), name, &cpu::Register::whole)->cell];
  };
  return makeWord(byte(shown.low), shown.high.empty() ? 0 : byte(shown.high));
}

/// Looking a line up is slow, and loops ask for the same ones.
class Locator {
 public:
  explicit Locator(const Program& program) : program_(program) {}

  const Location& operator()(std::optional<uint16_t> address) {
    const auto [entry, isNew] = known_.try_emplace(address);
    if (isNew && address) entry->second = program_.locate(*address);
    return entry->second;
  }

 private:
  const Program& program_;
  std::map<std::optional<uint16_t>, Location> known_;
};

std::string describeStores(const analysis::Step& step) {
  std::string text;
  for (const auto& [kind, value, address] : step.accesses) {
    if (kind == cpu::Access::Kind::Write) text += fmt::format("({:04X})={:02X} ", address, value);
    if (kind == cpu::Access::Kind::Out) text += fmt::format("port {:04X}={:02X} ", address, value);
  }
  return text;
}

}  // namespace

std::string toText(const analysis::Trace& trace, const Program& program, const Emulator& machine) {
  if (trace.steps.empty()) return "";
  const std::vector<ShownRegister> registers = shownRegisters(program.platform);
  const int digits = program.platform == Platform::Atari ? 2 : 4;
  std::string text = fmt::format("Frame Line Cycle  Addr  {:16} ", "Instruction");
  for (const ShownRegister& shown : registers) {
    text += fmt::format(" {:{}}", shown.name, digits);
  }
  text += fmt::format("  {:20}Source\n", "Stores");
  const int64_t perLine = machine.specs().cyclesPerLine.count;
  Locator locate(program);
  for (const auto& [step, origin] : trace.steps) {
    text += fmt::format("{:5} {:4} {:5}  {:04X}  {:16} ", step.frame.count,
                        step.cycle.count / perLine, step.cycle.count % perLine, step.address(),
                        machine.processor().disassemble(step.code, step.address()));
    for (const ShownRegister& shown : registers) {
      text += fmt::format(" {:0{}X}", valueOf(shown, machine.processor(), step.before), digits);
    }
    text += fmt::format("  {:20}", describeStores(step));
    if (step.inRom) text += origin ? "ROM, from " : "ROM";
    if (origin && (step.inRom || !locate(origin).file.empty())) {
      text += describePlace(locate(origin), *origin, "");
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

Json toJson(const analysis::Trace& trace, const Program& program, const Emulator& machine) {
  const int64_t perLine = machine.specs().cyclesPerLine.count;
  Locator locate(program);
  Json steps = Json::array();
  for (const auto& [step, origin] : trace.steps) {
    Json& one = steps.emplace_back(
        Json{{"frame", step.frame.count},
             {"scanline", step.cycle.count / perLine},
             {"cycle", step.cycle.count % perLine},
             {"address", step.address()},
             {"instruction", machine.processor().disassemble(step.code, step.address())},
             {"in_rom", step.inRom},
             {"stores", Json::array()}});
    for (const ShownRegister& shown : shownRegisters(program.platform)) {
      one["registers"][std::string(shown.name)] = valueOf(shown, machine.processor(), step.before);
    }
    for (const cpu::Access& access : step.accesses) {
      const char* target = access.kind == cpu::Access::Kind::Out ? "port" : "address";
      if (access.stores())
        one["stores"].push_back({{target, access.address}, {"value", access.value}});
    }
    const Location& location = locate(origin);
    if (!location.file.empty()) one.update({{"file", location.file}, {"line", location.line}});
  }
  return {{"steps", std::move(steps)}, {"more", trace.hasMore}};
}

}  // namespace sizelab::report
