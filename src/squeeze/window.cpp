#include "squeeze/window.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <ranges>

namespace sizelab::squeeze {
namespace {

using Kind = cpu::Access::Kind;

constexpr uint64_t mix(uint64_t hash, uint64_t more) {
  return std::rotl((hash ^ more) * 0x9E3779B97F4A7C15, 31) + 1;
}

struct SampledMemory : cpu::AddressSpace {
  const Window::Case& passage;
  const Study& study;

  SampledMemory(const Window::Case& ofCase, const Study& ofStudy)
      : passage(ofCase), study(ofStudy) {}

  /// What is not known gets a value that nothing will match for long.
  uint8_t peek(uint16_t address) const override {
    const auto known = std::ranges::find(passage.knownMemory, address, &cpu::Access::address);
    if (known != passage.knownMemory.end()) return known->value;
    const Usage& usage = study.usages[passage.item];
    if (usage.count == 1 || study.lastWritten[address] < usage.firstStep)
      return usage.checkpoint->peek(address);
    return mix(address, cpu::wordsOf(passage.before)[0] ^ cpu::wordsOf(passage.before)[1]);
  }
};

/// What the steps before a sample last left in memory, and what those after it found there.
std::vector<cpu::Access> memoryAround(const Sample& sample) {
  constexpr size_t reach = 16;
  std::vector<cpu::Access> known;
  std::vector<uint16_t> settled;
  const auto settle = [&](const cpu::Access& access, bool isKnown) {
    if (access.kind == Kind::Out || std::ranges::count(settled, access.address) > 0) return;
    settled.push_back(access.address);
    if (isKnown) known.push_back(access);
  };
  for (const Moment& moment : sample.episode.subspan(sample.index) | std::views::take(reach)) {
    for (const cpu::Access& access : moment.accesses) {
      settle(access, !access.stores());
    }
  }
  settled.resize(known.size());
  std::ranges::transform(known, settled.begin(), &cpu::Access::address);
  for (const Moment& moment :
       sample.episode.first(sample.index) | std::views::reverse | std::views::take(reach)) {
    for (const cpu::Access& access : std::views::reverse(moment.accesses)) {
      settle(access, true);
    }
  }
  return known;
}

/// Two for each byte that differs and one for each bit.
int distanceOf(uint64_t difference) {
  if (difference == 0) return 0;
  constexpr uint64_t lowBits = 0x7F7F7F7F7F7F7F7F;
  const uint64_t nonZero = (((difference & lowBits) + lowBits) | difference) & ~lowBits;
  return std::popcount(difference) + 2 * std::popcount(nonZero);
}

}  // namespace

Window::Window(const Study& study, int first, int count)
    : study_(study),
      first_(first),
      count_(count),
      start_(study.items[first].address),
      end_(study.items[first + count - 1].end()),
      live_(study.usages[first + count - 1].liveAfter),
      forbidden_(study.usages[first].forbidden) {
  for (int page = 0; page < std::ssize(hardware_); ++page) {
    hardware_[page] = study.usages[first].checkpoint->regionOf(page << 8) == Region::Hardware;
  }
  for (int item = first; item < first + count; ++item) {
    const Item& each = study.items[item];
    if (item > first && each.labelled) original_.push_back(Instruction::label(each.address));
    original_.push_back(each.instruction);
    forbidden_ &= ~study.processor->effectsOf(*each.instruction.form).reads;
  }
  for (int item = first; item < first + count; ++item) {
    if (!isEntry(item)) continue;
    for (const Sample& sample : study.usages[item].samples) {
      cases_.push_back(caseOf(sample, item));
    }
  }
  // The first execution stays first: it often differs from all the others.
  std::shuffle(cases_.begin() + 1, cases_.end(), std::minstd_rand());
}

/// A label is no entry if only jumps forwards within the window lead to it.
bool Window::isEntry(int item) const {
  if (item == first_) return true;
  if (!study_.items[item].labelled) return false;
  bool isExplained = !study_.usages[item].jumpedTo;
  for (int other = 0; other < study_.itemCount(); ++other) {
    const Instruction& instruction = study_.items[other].instruction;
    if (instruction.form->flow == cpu::Flow::Next ||
        instruction.value != study_.items[item].address)
      continue;
    if (other < first_ || other >= item) return true;
    isExplained = true;
  }
  return !isExplained;
}

Window::Outcome Window::follow(std::span<const Instruction> sequence, const Case& passage,
                               auto afterStep) const {
  Outcome outcome{passage.before};
  outcome.state.pc = end_;
  auto next = sequence.begin();
  if (passage.item != first_)
    next = std::ranges::find(sequence, Instruction::label(study_.items[passage.item].address));
  while (next != sequence.end()) {
    const Instruction& instruction = *next++;
    if (instruction.isLabel()) continue;
    const bool goesOn = step(outcome, instruction, passage);
    afterStep(instruction, outcome);
    if (goesOn) continue;
    next = std::find(next, sequence.end(), Instruction::label(outcome.state.pc));
    if (next != sequence.end()) outcome.state.pc = end_;
  }
  return outcome;
}

Window::Case Window::caseOf(const Sample& sample, int item) const {
  Case passage{.before = sample.before(), .item = item, .knownMemory = memoryAround(sample)};

  const Usage* last = nullptr;
  int64_t steps = 0;
  std::vector<int64_t> readUntil;  // For each effect, in steps of this passage.
  passage.goal = follow(original_, passage, [&](const Instruction& done, const Outcome& outcome) {
    const auto isNoLabel = [](const Instruction& each) { return !each.isLabel(); };
    last = &study_.usages[first_ + std::count_if(original_.data(), &done, isNoLabel)];
    const bool lasts = last->storeLife == 0 || last->storeLife == Usage::forGood;
    ++steps;
    readUntil.resize(outcome.effects.size(), lasts ? Usage::forGood : steps + last->storeLife);
  });
  for (int index = 0; const cpu::Access& access : passage.goal.effects) {
    std::erase(passage.scratch, access.address);
    if (readUntil[index++] <= steps && !isNoticed(access) && !study_.holdsCode[access.address])
      passage.scratch.push_back(access.address);
  }
  passage.lastingEffects = lastingEffectsOf(passage.goal, passage);

  const int target = study_.itemAt(passage.goal.state.pc);
  const cpu::RegisterSet live =
      last->liveAfter & (target < 0 ? ~cpu::RegisterSet{} : study_.usages[target].liveBefore);
  passage.liveBits = cpu::wordsOf(study_.processor->maskOf(live));
  return passage;
}

bool Window::step(Outcome& outcome, const Instruction& instruction, const Case& passage) const {
  const cpu::Effects& effects = study_.processor->effectsOf(*instruction.form);
  uint16_t address = end_ - instruction.size();
  if (instruction.form->flow == cpu::Flow::Jump) {
    // Its place is not known yet. Going on must look different from jumping.
    if (!instruction.reaches(address)) address = start_;
    if (address + instruction.size() == instruction.value) --address;
    outcome.valid = outcome.valid && instruction.reaches(address);
  }
  outcome.valid = outcome.valid && (effects.reads & forbidden_ & ~outcome.written) == 0;
  outcome.written |= effects.writes;
  outcome.state.pc = address;
  outcome.cycles += study_.processor->step(outcome.state, instruction.codeAt(address),
                                           SampledMemory(passage, study_), outcome.effects);
  if (effects.accessesData) {
    outcome.effects.eraseIf([&](const cpu::Access& access) {
      if (access.kind != Kind::Read) return false;
      const bool isHardware = hardware_[highByte(access.address)];
      outcome.valid = outcome.valid && (isHardware ? study_.read : study_.used)[access.address];
      return !isHardware;
    });
  }
  const bool goesOn = outcome.state.pc == static_cast<uint16_t>(address + instruction.size());
  if (goesOn) outcome.state.pc = end_;
  return goesOn;
}

Window::Outcome Window::run(std::span<const Instruction> sequence, const Case& passage) const {
  return follow(sequence, passage, [](const Instruction&, const Outcome&) {});
}

bool Window::isNoticed(const cpu::Access& access) const {
  const uint8_t page = highByte(access.address);
  return access.kind != Kind::Write || hardware_[page] || study_.shown[page];
}

/// Those that may be seen or heard, in their order, and then the last store to each other address.
cpu::Accesses Window::lastingEffectsOf(const Outcome& outcome, const Case& passage) const {
  constexpr int stackScratch = 6;
  cpu::Accesses lasting;
  if (outcome.effects.size() == 0) return lasting;
  for (const cpu::Access& access : outcome.effects) {
    if (isNoticed(access)) lasting.add(access);
  }
  const int noticed = lasting.size();
  const int stackTop = study_.processor->stackTop(outcome.state);
  for (const cpu::Access& access : std::views::reverse(outcome.effects)) {
    const bool isBelowStack =
        access.address < stackTop && access.address >= stackTop - stackScratch;
    if (isNoticed(access) || isBelowStack ||
        std::ranges::count(passage.scratch, access.address) > 0 ||
        std::ranges::count(lasting, access.address, &cpu::Access::address) > 0)
      continue;
    lasting.add(access);
  }
  std::ranges::sort(lasting.begin() + noticed, lasting.end(), {}, &cpu::Access::address);
  return lasting;
}

int Window::errorOf(const Outcome& outcome, const Case& passage) const {
  constexpr int wholeMistake = 8;
  int error = outcome.valid ? 0 : 4 * wholeMistake;
  if (outcome.state.pc != passage.goal.state.pc) error += wholeMistake;
  const cpu::StateWords ours = cpu::wordsOf(outcome.state);
  const cpu::StateWords theirs = cpu::wordsOf(passage.goal.state);
  for (size_t index = 0; index < ours.size(); ++index) {
    error += distanceOf((ours[index] ^ theirs[index]) & passage.liveBits[index]);
  }
  const cpu::Accesses effects = lastingEffectsOf(outcome, passage);
  const cpu::Accesses& wanted = passage.lastingEffects;
  for (int index = 0; index < std::min(effects.size(), wanted.size()); ++index) {
    error += distanceOf(std::bit_cast<uint32_t>(effects[index]) ^
                        std::bit_cast<uint32_t>(wanted[index]));
  }
  return error + 2 * wholeMistake * std::abs(effects.size() - wanted.size());
}

uint64_t Window::signatureOf(std::span<const Instruction> sequence) const {
  constexpr size_t casesTold = 12;
  uint64_t hash = 0;
  for (const Case& passage : cases_ | std::views::take(casesTold)) {
    const Outcome outcome = run(sequence, passage);
    hash = mix(hash, outcome.valid ? outcome.state.pc : addressSpaceSize);
    for (size_t index = 0; const uint64_t word : cpu::wordsOf(outcome.state)) {
      hash = mix(hash, word & passage.liveBits[index++]);
    }
    for (const cpu::Access& access : lastingEffectsOf(outcome, passage)) {
      hash = mix(hash, std::bit_cast<uint32_t>(access));
    }
  }
  return hash;
}

const Window::Case* Window::counterexampleTo(std::span<const Instruction> sequence) const {
  for (const Case& passage : cases_) {
    if (errorOf(run(sequence, passage), passage) != 0) return &passage;
  }
  return nullptr;
}

std::vector<int> windowStarts(const Study& study, int count) {
  std::vector<int> starts;
  for (int item = 0, run = 0; item < study.itemCount(); ++item) {
    run = !study.isOpen(item) ? 0 : study.continuesBlock(item) ? run + 1 : 1;
    if (run >= count) starts.push_back(item + 1 - count);
  }
  return starts;
}

}  // namespace sizelab::squeeze
