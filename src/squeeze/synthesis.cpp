#include "squeeze/synthesis.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace sizelab::squeeze {
namespace {

using Operand = cpu::Form::Operand;

/// The operands that forms of each kind are tried with.
struct Values {
  std::set<int> bytes{0};
  std::set<int> words;
  std::set<int> addresses;
  std::set<int> targets;
  std::set<int> offsets;

  explicit Values(const Window& window) {
    for (const Instruction& instruction : window.original()) {
      if (!instruction.isLabel()) addNamed(instruction);
    }
    const std::set<int> named = bytes;
    for (const int one : named) {
      for (const int other : named) {
        words.insert(makeWord(one, other));
        if (one != 0 && other != 0)
          bytes.insert(
              {lowByte(one + other), lowByte(one - other), one & other, one | other, one ^ other});
      }
      bytes.insert({lowByte(one + 1), lowByte(one - 1), lowByte(-one), lowByte(~one),
                    lowByte(one * 2), one / 2});
    }
    addSeen(window);
    // A jump that is nearer may lead to the same place.
    for (const std::set<int> wanted = targets; const Item& item : window.study().items) {
      if (item.labelled && item.leaves() && item.instruction.form->operandSize > 0 &&
          wanted.contains(item.instruction.value))
        targets.insert(item.address);
    }
  }

  void addNamed(const Instruction& instruction) {
    const int value = instruction.value;
    const Operand kind = instruction.form->operand;
    if (instruction.form->flow != cpu::Flow::Next) {
      if (kind != Operand::None) targets.insert(value);
    } else if (kind == Operand::Offset) {
      offsets.insert({value, lowByte(value)});
    } else if (kind == Operand::Byte) {
      bytes.insert(value);
    } else if (kind != Operand::None) {
      if (value <= 0xFF) addresses.insert(value);
      words.insert({value, (value + 1) & 0xFFFF, (value - 1) & 0xFFFF});
      if (kind == Operand::Word) bytes.insert({lowByte(value), highByte(value)});
    }
  }

  /// What the window always leaves in a register, and how far it always moves one.
  void addSeen(const Window& window) {
    const auto always = [&](auto valueOf) {
      std::set<int> seen;
      for (const Window::Case& passage : window.cases()) {
        seen.insert(lowByte(valueOf(passage.before, passage.goal.state)));
      }
      if (seen.size() == 1) bytes.merge(seen);
    };
    for (const cpu::Register& reg : window.study().processor->registers()) {
      const bool changes = reg.in(window.cases()[0].before) != reg.in(window.cases()[0].goal.state);
      if (reg.mask != 0xFF || !changes) continue;
      always([&](const cpu::State&, const cpu::State& after) { return reg.in(after); });
      always([&](const cpu::State& before, const cpu::State& after) {
        return reg.in(after)-reg.in(before);
      });
      always([&](const cpu::State& before, const cpu::State& after) {
        return reg.in(after) ^ reg.in(before);
      });
    }
    for (const cpu::Access& access : window.cases()[0].goal.effects) {
      if (access.address <= 0xFF) addresses.insert(access.address);
    }
  }

  const std::set<int>& of(const cpu::Form& form) const {
    static const std::set<int> none{0};
    if (form.operand == Operand::None) return none;
    if (form.flow != cpu::Flow::Next) return targets;
    if (form.operand == Operand::Byte) return bytes;
    if (form.operand == Operand::Word) return words;
    return form.operand == Operand::Offset ? offsets : addresses;
  }
};

/// Looks for sequences of up to three instructions, from one case's state onwards.
class Synthesiser {
 public:
  explicit Synthesiser(const Window& window)
      : window_(window),
        processor_(*window.study().processor),
        pool_(poolFor(window, window.size() - 1)),
        case_(window.cases().back()) {
    cpu::RegisterSet written = 0;
    bool accessesData = false;
    for (const Instruction& instruction : window.original()) {
      const cpu::Effects& effects = processor_.effectsOf(*instruction.form);
      written |= effects.writes;
      accessesData |= effects.accessesData;
      stores_ |= effects.stores;
    }
    // Each step of a longer sequence may disturb only what the window does, or what is dead.
    for (const Instruction& instruction : pool_) {
      const cpu::Effects& effects = processor_.effectsOf(*instruction.form);
      if (!missesAddress(instruction, effects) &&
          (effects.writes & window.liveAfter() & ~written) == 0 && (stores_ || !effects.stores) &&
          (accessesData || !effects.accessesData || instruction.size() == 1)) {
        parts_.emplace_back(instruction, &effects);
      }
    }
  }

  std::vector<Sequence> run() {
    consider({});
    for (const Instruction& instruction : pool_) {
      consider({instruction});
    }
    mergeEnds();
    for (const size_t depth : {2, 3}) {
      visited_.clear();
      Sequence sequence;
      extend(sequence, window_.run({}, case_), depth);
    }
    std::ranges::stable_sort(found_, {}, [&](const Sequence& each) { return rankOf(each); });
    return found_;
  }

 private:
  /// It names an address outright, and the window has nothing to do with that one.
  bool missesAddress(const Instruction& instruction, const cpu::Effects& effects) const {
    if (window_.study().program().platform != Platform::Spectrum || !effects.accessesData ||
        instruction.form->operand != Operand::Word || instruction.form->flow != cpu::Flow::Next)
      return false;
    const auto isThere = [&](const cpu::Access& access) {
      return access.address == instruction.value;
    };
    return effects.stores ? std::ranges::none_of(case_.goal.effects, isThere)
                          : std::ranges::none_of(case_.knownMemory, isThere);
  }

  /// A program that races the beam may bear only a small change of timing.
  std::pair<int, int> rankOf(const Sequence& sequence) const {
    return {sizeOf(sequence), std::abs(window_.run(sequence, case_).cycles - case_.goal.cycles)};
  }

  void consider(const Sequence& sequence) {
    constexpr int mostOfOneRank = 3;
    if (sizeOf(sequence) >= window_.size() || window_.counterexampleTo(sequence) != nullptr) return;
    if (std::ranges::count(found_, sequence) > 0 ||
        ++foundOfRank_[rankOf(sequence)] > mostOfOneRank)
      return;
    found_.push_back(sequence);
    smallest_ = std::min(smallest_, sizeOf(sequence));
  }

  /// The first and the last instruction become one, before or after those between them.
  void mergeEnds() {
    const Sequence& original = window_.original();
    if (original.size() < 3) return;
    const Sequence middle(original.begin() + 1, original.end() - 1);
    for (const Instruction& instruction : pool_) {
      for (const bool before : {false, true}) {
        if (before && instruction.form->flow != cpu::Flow::Next) continue;
        Sequence sequence = middle;
        sequence.insert(before ? sequence.begin() : sequence.end(), instruction);
        consider(sequence);
      }
    }
  }

  cpu::RegisterSet wrongRegistersIn(const cpu::State& state) const {
    const auto live = std::bit_cast<cpu::State>(case_.liveBits);
    cpu::RegisterSet wrong = 0;
    for (int index = 0; const cpu::Register& reg : processor_.registers()) {
      if (reg.in(live) != 0 && reg.in(state) != reg.in(case_.goal.state))
        wrong |= uint64_t{1} << index;
      ++index;
    }
    return wrong;
  }

  void extend(Sequence& sequence, const Window::Outcome& reached, size_t depth) {
    const bool isLast = sequence.size() + 1 == depth;
    const int room = std::min(window_.size() - 1, smallest_ + 1) - sizeOf(sequence) -
                     static_cast<int>(depth - sequence.size() - 1);
    // The last instruction must put right whatever is still wrong.
    const cpu::RegisterSet wrong = isLast ? wrongRegistersIn(reached.state) : 0;
    const bool mustStore = isLast && reached.effects.size() < case_.lastingEffects.size();
    for (const auto& [instruction, effects] : parts_) {
      if (instruction.size() > room) return;
      if ((!isLast && instruction.form->flow != cpu::Flow::Next) ||
          (wrong & ~effects->writes) != 0 || (mustStore && !effects->accessesData))
        continue;
      if (--budget_ < 0) return;
      Window::Outcome outcome = reached;
      window_.step(outcome, instruction, case_);
      sequence.push_back(instruction);
      if (isLast) {
        if (window_.errorOf(outcome, case_) == 0) consider(sequence);
      } else if (isPromising(sequence, outcome)) {
        extend(sequence, outcome, depth);
      }
      sequence.pop_back();
    }
  }

  /// Its stores so far are the goal's, and no other start has led to the same states.
  bool isPromising(const Sequence& sequence, const Window::Outcome& outcome) {
    const cpu::Accesses& goal = case_.goal.effects;
    for (const cpu::Access& access : outcome.effects) {
      if (access.stores() && std::ranges::count(goal, access) == 0) return false;
    }
    uint64_t hash = sequence.size() * 16 + sizeOf(sequence);
    const Window::Case& other = window_.cases()[window_.cases().size() / 2];
    for (const Window::Outcome& each : {outcome, window_.run(sequence, other)}) {
      for (size_t index = 0; const uint64_t word : cpu::wordsOf(each.state)) {
        hash = std::rotl(hash * 0x100000001B3, 23) + (word & registerBits_[index++]);
      }
      hash = hash * 31 + each.effects.size();
    }
    return visited_.insert(hash).second;
  }

  const Window& window_;
  const cpu::Processor& processor_;
  cpu::StateWords registerBits_ = cpu::wordsOf(processor_.maskOf(~cpu::RegisterSet{}));
  Sequence pool_;
  std::vector<std::pair<Instruction, const cpu::Effects*>> parts_;
  const Window::Case& case_;
  bool stores_ = false;
  int budget_ = 40'000;
  int smallest_ = window_.size();
  std::unordered_set<uint64_t> visited_;
  std::map<std::pair<int, int>, int> foundOfRank_;
  std::vector<Sequence> found_;
};

}  // namespace

bool isAllowed(const cpu::Form& form, const Study& study) {
  if (!form.usable) return false;
  if (form.documented || study.program().platform == Platform::Spectrum) return true;
  return std::ranges::any_of(study.items,
                             [](const Item& item) { return !item.instruction.form->documented; });
}

Sequence poolFor(const Window& window, int largest) {
  const Study& study = window.study();
  const Sequence& original = window.original();
  const auto usesPort = [&](const cpu::Form& form) {
    return form.special && form.flow == cpu::Flow::Next &&
           study.processor->effectsOf(form).accessesData;
  };
  const bool hasPort =
      std::ranges::any_of(original, [&](const Instruction& each) { return usesPort(*each.form); });
  const bool hasJump = std::ranges::any_of(
      original, [](const Instruction& each) { return each.form->flow != cpu::Flow::Next; });

  const Values values(window);
  Sequence pool;
  for (const Instruction& instruction : original) {
    if (!instruction.isLabel() && instruction.size() <= largest &&
        std::ranges::count(pool, instruction) == 0)
      pool.push_back(instruction);
  }
  for (const cpu::Form& form : study.processor->forms()) {
    if (form.size > largest || !isAllowed(form, study)) continue;
    if ((form.flow != cpu::Flow::Next && !hasJump) ||
        (form.special && !(hasPort && usesPort(form))))
      continue;
    for (const int value : values.of(form)) {
      const Instruction instruction{&form, value};
      const bool fits = form.operandSize != 1 || form.operand == Operand::Relative || value <= 0xFF;
      if (fits && std::ranges::count(original, instruction) == 0) pool.push_back(instruction);
    }
  }
  std::ranges::stable_sort(pool, {}, &Instruction::size);
  return pool;
}

std::vector<Sequence> synthesise(const Window& window) { return Synthesiser(window).run(); }

}  // namespace sizelab::squeeze
