#include "analysis/profile.hpp"

#include <algorithm>
#include <map>

#include "analysis/update_rate.hpp"
#include "analysis/walk.hpp"
#include "formats/atari/xex.hpp"

namespace sizelab::analysis {
namespace {

struct AddressProfile {
  Use use = Use::None;
  bool written = false;
  uint16_t instruction = 0;  ///< Where the last instruction to cover it starts.
  int activity = 0;
  int64_t runs = 0;
  Cycles cycles;
};

class Profiler {
 public:
  Profiler(const Program& program, const SizeBreakdown& sizes, const Emulator& machine)
      : program_(program),
        sizes_(sizes),
        processor_(machine.processor()),
        specs_(machine.specs()),
        clock_(machine.cycleInFrame()) {
    nameActivities();
  }

  void add(const Step& step) {
    passTimeUntil(Cycles{step.frame.count * specs_.cyclesPerFrame.count} + step.cycle);
    noteUses(step);
    if (step.entersInterrupt) noteVector(step);
    AddressProfile*& caller = callers_[std::min<size_t>(step.interruptDepth, callers_.size() - 1)];
    if (step.entersInterrupt) caller = nullptr;
    if (!step.inRom) {
      caller = &addresses_[step.address()];
      ++caller->runs;
    }
    payer_ = caller;
    activity_ = step.inRom ? inRom : addresses_[step.address()].activity;
    if (waits(step)) activity_ = waiting;
  }

  Profile finish(Frames length, const Pages& shown) {
    Profile profile{.specs = specs_, .length = length};
    passTimeUntil(profile.total());
    profile.lines.resize(sizes_.lines.size());
    listBytes(profile, shown);
    std::erase_if(activities_, [](const Activity& each) {
      return std::ranges::max(each.cyclesByScanline) == 0;
    });
    profile.activities = std::move(activities_);
    return profile;
  }

 private:
  static constexpr int inRom = 1;
  static constexpr int waiting = 2;

  int addActivity(const std::string& name) {
    activities_.push_back(
        {name, std::vector<int64_t>(specs_.cyclesPerFrame.count / specs_.cyclesPerLine.count)});
    return static_cast<int>(activities_.size()) - 1;
  }

  void assign(uint16_t address, int size, int activity) {
    for (int count = 0; count < size; ++count) {
      addresses_[address++].activity = activity;
    }
  }

  void nameActivities() {
    for (const char* name : {"(other)", "(ROM)", "(waiting)"}) {
      addActivity(name);
    }
    const SourceMap& source = program_.source;
    if (source.parts.size() < 2) {
      for (const LabelSize& label : sizes_.labels) {
        assign(label.address, label.size, addActivity(label.name));
      }
      return;
    }
    for (const Part& part : source.parts) {
      addActivity(part.name);
    }
    for (const Placement& each : source.placements) {
      if (each.part >= 0) assign(each.runAddress, each.size, waiting + 1 + each.part);
    }
  }

  bool waits(const Step& step) const {
    constexpr uint8_t halt = 0x76;
    constexpr uint16_t wsync = 0xD40A;
    if (program_.platform == Platform::Spectrum) return step.code[0] == halt;
    return std::ranges::any_of(step.accesses, [](const cpu::Access& access) {
      return access.stores() && access.address == wsync;
    });
  }

  void passTimeUntil(Cycles now) {
    if (payer_ != nullptr) payer_->cycles += now - clock_;
    std::vector<int64_t>& scanlines = activities_[activity_].cyclesByScanline;
    while (clock_ < now) {
      while (lineEnd_ <= clock_) {
        lineEnd_ += specs_.cyclesPerLine;
        scanline_ = (scanline_ + 1) % std::ssize(scanlines);
      }
      const Cycles until = std::min(now, lineEnd_);
      scanlines[scanline_] += (until - clock_).count;
      clock_ = until;
    }
  }

  void noteRead(uint16_t address) {
    addresses_[address].use = std::max(addresses_[address].use, Use::Read);
  }

  void noteUses(const Step& step) {
    for (int offset = 0; offset < step.form->size; ++offset) {
      AddressProfile& byte = addresses_[static_cast<uint16_t>(step.address() + offset)];
      byte.use = Use::Executed;
      byte.instruction = step.address();
    }
    for (const cpu::Access& access : step.accesses) {
      if (access.kind == cpu::Access::Kind::Read) noteRead(access.address);
      if (access.kind == cpu::Access::Kind::Write) addresses_[access.address].written = true;
    }
  }

  /// In mode 2 the Z80 finds its handler at I * 256 + 255.
  void noteVector(const Step& step) {
    constexpr uint16_t modeOneHandler = 0x38;
    const auto page = std::ranges::find(processor_.registers(), "I", &cpu::Register::name);
    if (page == processor_.registers().end() || step.address() == modeOneHandler) return;
    const uint16_t vector = makeWord(0xFF, page->in(step.before));
    noteRead(vector);
    noteRead(vector + 1);
  }

  void describe(ByteProfile& byte, uint16_t runAddress) const {
    const AddressProfile& running = addresses_[runAddress];
    byte.use = std::max(byte.use, running.use);
    byte.written = running.written;
    if (running.use == Use::Executed) byte.cycles = addresses_[running.instruction].cycles;
  }

  void listBytes(Profile& profile, const Pages& shown) const {
    std::vector<size_t> starts;
    for (const Segment& segment : program_.segments) {
      starts.push_back(profile.bytes.size());
      for (uint16_t address = segment.address; const uint8_t value : segment.bytes) {
        const bool isAtari = program_.platform == Platform::Atari;
        const bool isVector = isAtari && address >= xex::runVector && address < xex::initVector + 2;
        const bool isTaken = isVector || (shown[highByte(address)] && !segment.bank);
        describe(profile.bytes.emplace_back(address, value, isTaken ? Use::Hardware : Use::None),
                 address);
        ++address;
      }
    }
    linkToLines(profile, starts);
    for (const ByteProfile& byte : profile.bytes) {
      if (byte.line >= 0 && byte.use == Use::None) ++profile.lines[byte.line].unusedBytes;
    }
  }

  /// `starts` says where each segment's bytes begin in the profile.
  void linkToLines(Profile& profile, const std::vector<size_t>& starts) const {
    std::map<std::pair<std::string, int>, int> lines;
    for (int index = 0; const LineSize& line : sizes_.lines) {
      lines[{line.location.file, line.location.line}] = index++;
    }
    for (const Placement& placement : program_.source.placements) {
      const SourcePlace place = placement.call.value_or(placement.place);
      const auto line = lines.find({program_.source.files[place.file].path, place.line});
      if (line == lines.end() || static_cast<size_t>(placement.segment) >= starts.size()) continue;
      const Segment& segment = program_.segments[placement.segment];
      LineProfile& totals = profile.lines[line->second];
      for (int offset = 0; offset < placement.size; ++offset) {
        const auto index = static_cast<size_t>(placement.address + offset - segment.address);
        if (index >= segment.bytes.size()) continue;
        const auto runAddress = static_cast<uint16_t>(placement.runAddress + offset);
        ByteProfile& byte = profile.bytes[starts[placement.segment] + index];
        byte.line = line->second;
        describe(byte, runAddress);
        totals.runs = std::max(totals.runs, addresses_[runAddress].runs);
        totals.cycles += addresses_[runAddress].cycles;
      }
    }
  }

  const Program& program_;
  const SizeBreakdown& sizes_;
  const cpu::Processor& processor_;
  MachineSpecs specs_;
  std::vector<AddressProfile> addresses_ = std::vector<AddressProfile>(addressSpaceSize);
  std::vector<Activity> activities_;
  /// By interrupt depth, the last instruction in RAM.
  std::array<AddressProfile*, 5> callers_{};
  AddressProfile* payer_ = nullptr;
  int activity_ = 0;
  Cycles clock_;
  Cycles lineEnd_;
  int64_t scanline_ = -1;
};

void watchTheEnd(Profile& profile, Machine& machine) {
  constexpr Frames watched{110};
  UpdateRate rate;
  for (Frames frame; frame < profile.length; ++frame) {
    const bool seen = frame + watched >= profile.length;
    const ByteView pixels = machine.runFrame({.picture = seen, .sound = false}).pixels;
    if (seen) rate.add(pixels);
    profile.lastPicture.assign(pixels.begin(), pixels.end());
  }
  profile.updatesPerSecond = rate.perSecond(profile.specs.framesPerSecond());
}

}  // namespace

Profile profile(const Program& program, const SizeBreakdown& sizes, const Emulator& machine,
                Frames length) {
  const std::unique_ptr<Emulator> running = machine.copy();
  Profiler profiler(program, sizes, *running);
  Walker(*running).walkTo(length, [&](const Step& step) {
    profiler.add(step);
    return true;
  });
  Profile result = profiler.finish(length, running->shownPages());
  watchTheEnd(result, *machine.copy());
  return result;
}

}  // namespace sizelab::analysis
