#include "analysis/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/reliance.hpp"

namespace sizelab::analysis {
namespace {

/// Addresses by the instruction that touched them.
using Touches = std::map<uint16_t, std::vector<uint16_t>>;

std::string describeRanges(std::vector<uint16_t> addresses) {
  constexpr size_t mostRanges = 3;
  std::ranges::sort(addresses);
  const auto range = [](uint16_t first, uint16_t last) {
    return first == last ? fmt::format("${:04X}", first)
                         : fmt::format("${:04X}-${:04X}", first, last);
  };
  std::vector<std::string> ranges;
  for (auto first = addresses.begin(); first != addresses.end();) {
    auto last = std::adjacent_find(first, addresses.end(),
                                   [](int one, int next) { return next > one + 1; });
    if (last == addresses.end()) --last;
    ranges.push_back(range(*first, *last));
    first = last + 1;
  }
  if (ranges.size() <= mostRanges) return fmt::format("{}", fmt::join(ranges, ", "));
  return fmt::format("{} bytes in {}", addresses.size(),
                     range(addresses.front(), addresses.back()));
}

class Auditor {
 public:
  Auditor(const Program& program, const Emulator& machine)
      : program_(program),
        machine_(machine),
        processor_(machine.processor()),
        atEntry_(machine.processorState()),
        tracker_(program, machine) {
    for (const Segment& segment : program.segments) {
      for (int address = segment.address; address < segment.end(); ++address) {
        bytes_[address].isProgram = true;
      }
    }
  }

  void add(const Step& step) {
    tracker_.add(step);
    if (step.inRom) return;
    if (!step.form->documented) undocumented_.try_emplace(step.address(), step.code);
    if (program_.platform == Platform::Spectrum) noteRefreshCounter(step);
    for (int offset = 0; offset < step.form->size; ++offset) {
      const auto address = static_cast<uint16_t>(step.address() + offset);
      CodeByte& byte = bytes_[address];
      byte.isProgram = true;
      byte.instruction = step.address();
      if (byte.writer && !byte.isReported) patches_[*byte.writer].push_back(address);
      byte.isReported = byte.writer.has_value();
    }
    bytes_[step.address()].code = step.code;
    for (const cpu::Access& access : step.accesses) {
      CodeByte& byte = bytes_[access.address];
      if (access.kind == cpu::Access::Kind::Write && byte.isProgram) byte.writer = step.address();
    }
  }

  Audit finish() {
    using enum Finding::Kind;
    listRegisters();
    const RomUse rom = machine_.romUse();
    for (const auto& [address, from] : rom.calls) {
      audit_.romCalls.push_back(address);
      find(RomCall, fmt::format("${:04X}", address), startOf(from));
    }
    Touches romReads;
    for (const auto& [address, from] : rom.reads) {
      romReads[startOf(from)].push_back(address);
    }
    findAll(RomBytes, romReads);
    Touches unsetReads;
    for (const auto& [address, from] : tracker_.reliance().memory) {
      unsetReads[from].push_back(address);
    }
    findAll(UnsetMemory, unsetReads);
    for (const auto& [address, code] : undocumented_) {
      const cpu::Form& form = processor_.formOf(code);
      bytes_[address].code = code;
      find(UndocumentedOpcode,
           fmt::format("{:02X}", fmt::join(ByteView(code).first(form.size), " ")), address);
    }
    findAll(SelfModification, patches_);
    std::ranges::stable_sort(audit_.findings, {}, &Finding::kind);
    return std::move(audit_);
  }

 private:
  struct CodeByte {
    bool isProgram = false;  ///< It was loaded or has been run.
    bool isReported = false;
    std::optional<uint16_t> instruction;
    std::optional<uint16_t> writer;
    cpu::Code code{};
  };

  /// R changes with every instruction, so the tracker leaves it out.
  void noteRefreshCounter(const Step& step) {
    constexpr uint16_t loadFromR = 0x5FED;
    constexpr uint16_t storeToR = 0x4FED;
    const uint16_t opcode = wordAt(step.code, 0);
    if (opcode != loadFromR && opcode != storeToR) return;
    if (!std::exchange(touchedR_, true) && opcode == loadFromR) firstReadOfR_ = step.address();
  }

  uint16_t startOf(uint16_t within) const { return bytes_[within].instruction.value_or(within); }

  void find(Finding::Kind kind, std::string subject, uint16_t address) {
    const CodeByte& byte = bytes_[address];
    audit_.findings.push_back({kind, std::move(subject), address,
                               byte.instruction ? processor_.disassemble(byte.code, address) : "",
                               program_.locate(address)});
  }

  void findAll(Finding::Kind kind, const Touches& touches) {
    for (const auto& [from, addresses] : touches) {
      find(kind, describeRanges(addresses), from);
    }
  }

  void listRegisters() {
    std::map<std::pair<uint16_t, uint16_t>, std::vector<std::string_view>> results;
    for (const auto& [inheritance, from] : tracker_.reliance().registers) {
      const cpu::Register& reg = processor_.registers()[inheritance.reg];
      if (reg.name == "decimal") continue;  // Every OS leaves it clear.
      if (inheritance.routine) {
        results[{*inheritance.routine, from}].push_back(reg.name);
        continue;
      }
      const int value = reg.in(atEntry_);
      find(Finding::Kind::EntryRegister,
           reg.name == reg.whole
               ? fmt::format("{} = ${:02X}", reg.name, value)
               : fmt::format("{} flag {}", reg.name, value != 0 ? "set" : "clear"),
           from);
      if (std::ranges::count(audit_.registers, reg.whole) == 0) {
        audit_.registers.emplace_back(reg.whole);
      }
    }
    if (firstReadOfR_) {
      find(Finding::Kind::EntryRegister, "R, which varies", *firstReadOfR_);
      audit_.registers.emplace_back("R");
    }
    for (const auto& [where, names] : results) {
      find(Finding::Kind::RomResult,
           fmt::format("{} after ${:04X}", fmt::join(names, ", "), where.first), where.second);
    }
  }

  const Program& program_;
  const Emulator& machine_;
  const cpu::Processor& processor_;
  cpu::State atEntry_;
  RelianceTracker tracker_;
  std::vector<CodeByte> bytes_ = std::vector<CodeByte>(addressSpaceSize);
  std::map<uint16_t, cpu::Code> undocumented_;
  Touches patches_;
  bool touchedR_ = false;
  std::optional<uint16_t> firstReadOfR_;
  Audit audit_;
};

}  // namespace

Audit audit(const Program& program, Emulator& machine, Frames length) {
  Auditor auditor(program, machine);
  Walker(machine).walkTo(length, [&](const Step& step) {
    auditor.add(step);
    return true;
  });
  return auditor.finish();
}

}  // namespace sizelab::analysis
