#include "squeeze/footprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "launch/memory_map.hpp"

namespace sizelab::squeeze {
namespace {

constexpr size_t decisionsKept = 64;

struct KnownValues {
  Platform platform;
  std::optional<uint16_t> routine;
  std::vector<std::string_view> registers;
};

/// What every original machine is known to leave. The Spectrum's DE depends on the BASIC loader.
const std::vector<KnownValues>& knownValues() {
  static const std::vector<KnownValues> known{
      {Platform::Spectrum,
       {},
       {"A", "F", "B", "C", "H", "L", "IXH", "IXL", "IYH", "IYL", "B'", "C'", "D'", "E'", "H'",
        "L'"}},
      {Platform::Atari, {}, {"overflow", "decimal"}},
      {Platform::Atari, 0xEF9C, {"A", "X", "Y"}},
      {Platform::Atari, 0xF9C2, {"X", "Y"}},
      {Platform::Atari, 0xF18F, {"A"}},
  };
  return known;
}

bool isFact(const analysis::Inheritance& value, Platform platform,
            const cpu::Processor& processor) {
  const cpu::Register& reg = processor.registers()[value.reg];
  return std::ranges::any_of(knownValues(), [&](const KnownValues& known) {
    return known.platform == platform && known.routine == value.routine &&
           (std::ranges::count(known.registers, reg.name) +
            std::ranges::count(known.registers, reg.whole)) > 0;
  });
}

/// By how much an edited program may be early or late.
Frames slackAt(Frames frame) { return {2 + frame.count / 25}; }

bool areAlike(const Decision& one, const Decision& other) {
  return one.inputs == other.inputs &&
         std::abs((one.frame - other.frame).count) <= slackAt(one.frame).count;
}

bool isSubset(const std::vector<RomAccess>& some, const std::vector<RomAccess>& all) {
  return std::ranges::includes(all, some, {}, &RomAccess::address, &RomAccess::address);
}

}  // namespace

FootprintTracker::FootprintTracker(const Program& program, const Emulator& machine)
    : machine_(machine),
      platform_(program.platform),
      segments_(program.segments),
      processor_(machine.processor()),
      reliance_(program, machine) {
  for (int index = 0; const cpu::Register& reg : processor_.registers()) {
    if (reg.mask != 0xFF) flags_ |= uint64_t{1} << index;
    ++index;
  }
  for (const Segment& segment : segments_) {
    const bool isEntered = program.entry >= segment.address && program.entry < segment.end();
    if (segment.bank || (launch::belongsToSystem(platform_, segment.address) && !isEntered))
      continue;
    footprint_.programEnd = std::max(footprint_.programEnd, segment.end());
  }
}

bool FootprintTracker::isOwn(uint16_t address) const {
  // A segment may well lie in the stack's page, but one elsewhere in the system sets a variable.
  return highByte(address) == 1 && std::ranges::any_of(segments_, [&](const Segment& segment) {
           return address >= segment.address && address < segment.end();
         });
}

uint64_t FootprintTracker::inputsOf(const analysis::Step& step, cpu::RegisterSet registers) const {
  uint64_t hash = 0;
  for (; registers != 0; registers &= registers - 1) {
    hash = hash * 257 + processor_.registers()[std::countr_zero(registers)].in(step.before);
  }
  return hash;
}

void FootprintTracker::add(const analysis::Step& step, int line) {
  reliance_.add(step);
  if (step.entersInterrupt && step.inRom) ++footprint_.romInterrupts;
  if (step.inRom) return;
  const cpu::Effects& effects = *step.effects;
  const bool usesStack = (effects.reads & processor_.stackRegisters()) != 0;
  uint64_t valuesRead = 0;
  for (const cpu::Access& access : step.accesses) {
    if (access.kind == cpu::Access::Kind::Read) {
      valuesRead = valuesRead << 8 | access.value;
      if (machine_.regionOf(access.address) == Region::Hardware)
        footprint_.hardwareReads.set(access.address);
    }
    if (platform_ == Platform::Atari && access.stores() && access.address == launch::attractTimer)
      footprint_.attractValues.emplace(access.value, step.frame);
    if (access.kind == cpu::Access::Kind::Write && !usesStack &&
        launch::belongsToSystem(platform_, access.address) && !isOwn(access.address)) {
      footprint_.systemWrites.set(access.address);
    }
  }

  auto& flagInputs = flagInputs_[step.interruptDepth > 0 ? 1 : 0];
  const cpu::RegisterSet operands = effects.reads & ~flags_ & ~processor_.stackRegisters();
  if (step.form->conditional && line != 0) {
    std::vector<Decision>& decisions = footprint_.decisions[line];
    const cpu::RegisterSet tested = effects.reads & flags_;
    if (decisions.size() < decisionsKept) {
      decisions.push_back(
          {tested != 0 ? flagInputs[std::countr_zero(tested)] : inputsOf(step, operands),
           step.frame});
    }
  }
  if ((effects.writes & flags_) == 0) return;
  // An instruction that reads memory has an address among its registers, which an edit may move.
  const uint64_t inputs = effects.accessesData ? valuesRead : inputsOf(step, operands);
  for (cpu::RegisterSet rest = effects.writes & flags_; rest != 0; rest &= rest - 1) {
    flagInputs[std::countr_zero(rest)] = inputs;
  }
}

Footprint FootprintTracker::footprint() const {
  Footprint whole = footprint_;
  whole.reliance = reliance_.reliance();
  return whole;
}

cpu::RegisterSet FootprintTracker::forbiddenRegisters() const {
  return reliance_.untouchedHeirs(
      [&](const analysis::Inheritance& value) { return isFact(value, platform_, processor_); });
}

bool Licence::isKnown(const analysis::Inheritance& value) const {
  if (original.reliance.registers.contains(value) || (value.routine && !substituteRom)) return true;
  return isFact(value, platform, *processor);
}

bool Licence::allows(const Footprint& footprint, Frames length) const {
  for (const auto& [value, user] : footprint.reliance.registers) {
    if (!isKnown(value)) return false;
  }
  // A buffer may follow the program wherever that ends.
  const auto wasRead = [&](int address) { return original.reliance.memory.contains(address); };
  for (const auto& [address, user] : footprint.reliance.memory) {
    const bool follows = address >= footprint.programEnd &&
                         wasRead(address - footprint.programEnd + original.programEnd);
    if (!wasRead(address) && !follows) return false;
  }
  if ((footprint.systemWrites & ~original.systemWrites).any() ||
      (footprint.hardwareReads & ~original.hardwareReads).any())
    return false;
  for (const auto& [value, frame] : original.attractValues) {
    if (frame + slackAt(length) < length && !footprint.attractValues.contains(value)) return false;
  }
  if (substituteRom && footprint.romInterrupts > 0 && original.romInterrupts == 0) return false;
  return std::ranges::all_of(guardedLines, [&](int line) {
    const std::vector<Decision>& before = original.decisions.at(line);
    const auto found = footprint.decisions.find(line);
    if (found == footprint.decisions.end()) return before[0].frame + slackAt(length) >= length;
    const auto [ours, theirs] = std::ranges::mismatch(found->second, before, areAlike);
    return ours == found->second.end() || theirs == before.end();
  });
}

bool Licence::allows(const RomUse& use) const {
  return isSubset(use.calls, romUse.calls) && (!substituteRom || isSubset(use.reads, romUse.reads));
}

std::vector<std::string> Licence::assumptions(const Footprint& before,
                                              const Footprint& after) const {
  std::map<std::optional<uint16_t>, std::set<std::string_view>> fresh;
  for (const auto& [value, user] : after.reliance.registers) {
    if (before.reliance.registers.contains(value)) continue;
    const cpu::Register& reg = processor->registers()[value.reg];
    fresh[value.routine].insert(platform == Platform::Spectrum ? reg.whole : reg.name);
  }
  std::vector<std::string> sentences;
  sentences.reserve(fresh.size());
  for (const auto& [routine, names] : fresh) {
    const std::string source = routine ? fmt::format("the ROM routine at ${:04X}", *routine)
                               : platform == Platform::Spectrum ? "BASIC's USR call"
                                                                : "the loader";
    sentences.push_back(fmt::format("{} as left by {}", fmt::join(names, ", "), source));
  }
  return sentences;
}

}  // namespace sizelab::squeeze
