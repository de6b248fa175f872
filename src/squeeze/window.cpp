#include "squeeze/window.hpp"

#include <algorithm>
#include <bit>

namespace sizelab::squeeze {
namespace {

/// What the sample is known to have read, and otherwise the memory when the window first ran.
struct SampledMemory : cpu::AddressSpace {
  const Sample& sample;
  const Emulator& rest;

  SampledMemory(const Sample& ofSample, const Emulator& machine)
      : sample(ofSample), rest(machine) {}

  uint8_t peek(uint16_t address) const override {
    const auto known = std::ranges::find(sample.reads, address, &cpu::Access::address);
    return known != sample.reads.end() ? known->value : rest.peek(address);
  }
};

constexpr uint64_t mix(uint64_t hash, uint64_t more) {
  return std::rotl((hash ^ more) * 0x9E3779B97F4A7C15, 31) + 1;
}

}  // namespace

Window::Window(const Version& version, int first, int count)
    : version_(version),
      first_(first),
      count_(count),
      end_(version.items[first + count - 1].end()),
      live_(version.usages[first + count - 1].liveAfter),
      forbidden_(version.usages[first].forbidden),
      liveMask_(version.processor->maskOf(live_)),
      samples_(version.usages[first].samples) {
  for (const Item& item : std::span(version.items).subspan(first, count)) {
    original_.push_back(item.instruction);
    forbidden_ &= ~version.processor->effectsOf(*item.instruction.form).reads;
  }
  for (size_t sample = 0; sample < samples_.size(); ++sample) {
    goals_.push_back(run(original_, sample));
    goalSignatures_.push_back(signatureOf(goals_.back()));
  }
}

void Window::alterSamples(const std::function<void(cpu::State&)>& alter) {
  for (Sample& sample : samples_) {
    alter(sample.before);
  }
}

void Window::step(Outcome& outcome, const Instruction& instruction, size_t sample) const {
  const uint16_t address = end_ - instruction.size();
  const cpu::Effects& effects = version_.processor->effectsOf(*instruction.form);
  outcome.valid = outcome.valid && instruction.reaches(address) &&
                  (effects.reads & forbidden_ & ~outcome.written) == 0;
  outcome.written |= effects.writes;
  outcome.state.pc = address;
  outcome.cycles += version_.processor->step(
      outcome.state, instruction.codeAt(address),
      SampledMemory(samples_[sample], *version_.usages[first_].checkpoint), outcome.accesses);
  for (const cpu::Access& access : outcome.accesses) {
    if (access.kind == cpu::Access::Kind::Read && !version_.used[access.address])
      outcome.valid = false;
  }
}

Window::Outcome Window::run(std::span<const Instruction> sequence, size_t sample) const {
  Outcome outcome{samples_[sample].before};
  outcome.state.pc = end_;
  for (const Instruction& instruction : sequence) {
    step(outcome, instruction, sample);
  }
  return outcome;
}

uint64_t Window::signatureOf(const Outcome& outcome) const {
  using Words = std::array<uint64_t, sizeof(cpu::State) / sizeof(uint64_t)>;
  const auto values = std::bit_cast<Words>(outcome.state);
  const auto masks = std::bit_cast<Words>(liveMask_);
  uint64_t hash = outcome.valid ? outcome.state.pc : addressSpaceSize;
  for (size_t index = 0; index < values.size(); ++index) {
    hash = mix(hash, values[index] & masks[index]);
  }
  const Emulator& machine = *version_.usages[first_].checkpoint;
  for (const cpu::Access& access : outcome.accesses) {
    // Reading a port or a hardware register has effects, and no value that can be foreseen.
    if (access.kind != cpu::Access::Kind::Read ||
        machine.regionOf(access.address) == Region::Hardware) {
      hash = mix(hash, std::bit_cast<uint32_t>(access));
    }
  }
  return hash;
}

bool Window::meetsGoal(const Outcome& outcome, size_t sample) const {
  return signatureOf(outcome) == goalSignatures_[sample];
}

uint64_t Window::signatureOf(std::span<const Instruction> sequence) const {
  uint64_t hash = 0;
  for (size_t sample = 0; sample < samples_.size(); ++sample) {
    hash = mix(hash, signatureOf(run(sequence, sample)));
  }
  return hash;
}

bool Window::isEquivalent(std::span<const Instruction> sequence) const {
  for (size_t sample = samples_.size(); sample-- > 0;) {
    if (!meetsGoal(run(sequence, sample), sample)) return false;
  }
  return true;
}

std::vector<int> windowStarts(const Version& version, int count) {
  std::vector<int> starts;
  for (int item = 0, run = 0; item < std::ssize(version.items); ++item) {
    run = !version.isOpen(item) ? 0 : version.continuesBlock(item) ? run + 1 : 1;
    if (run >= count) starts.push_back(item + 1 - count);
  }
  return starts;
}

}  // namespace sizelab::squeeze
