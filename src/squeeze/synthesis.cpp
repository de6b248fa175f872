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
      addNamed(instruction);
    }
    const std::set<int> named = bytes;
    for (const int one : named) {
      for (const int other : named) {
        words.insert(makeWord(one, other));
        if (one != 0 && other != 0)
          bytes.insert(
              {lowByte(one + other), lowByte(one - other), one & other, one | other, one ^ other});
      }
      bytes.insert({lowByte(one + 1), lowByte(one - 1), lowByte(-one), lowByte(one * 2), one / 2});
    }
    addSeen(window);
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
      for (size_t sample = 0; sample < window.samples().size(); ++sample) {
        seen.insert(
            lowByte(valueOf(window.samples()[sample].before, window.goals()[sample].state)));
      }
      if (seen.size() == 1) bytes.merge(seen);
    };
    for (const cpu::Register& reg : window.version().processor->registers()) {
      const bool changes = reg.in(window.samples()[0].before) != reg.in(window.goals()[0].state);
      if (reg.mask != 0xFF || !changes) continue;
      always([&](const cpu::State&, const cpu::State& after) { return reg.in(after); });
      always([&](const cpu::State& before, const cpu::State& after) {
        return reg.in(after)-reg.in(before);
      });
      always([&](const cpu::State& before, const cpu::State& after) {
        return reg.in(after) ^ reg.in(before);
      });
    }
    for (const cpu::Access& access : window.goals()[0].accesses) {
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

/// Looks for sequences of up to three instructions, from the last sample's state onwards.
class Synthesiser {
 public:
  explicit Synthesiser(const Window& window)
      : window_(window),
        processor_(*window.version().processor),
        pool_(poolFor(window, window.size() - 1)),
        sample_(window.samples().size() - 1) {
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
      if ((effects.writes & window.liveAfter() & ~written) == 0 && (stores_ || !effects.stores) &&
          (accessesData || !effects.accessesData || instruction.size() == 1)) {
        parts_.push_back(instruction);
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
      extend(sequence, window_.run({}, sample_), depth);
    }
    std::ranges::stable_sort(found_, {}, [&](const Sequence& each) { return rankOf(each); });
    return found_;
  }

 private:
  /// A program that races the beam may bear only a small change of timing.
  std::pair<int, int> rankOf(const Sequence& sequence) const {
    return {sizeOf(sequence),
            std::abs(window_.run(sequence, sample_).cycles - window_.goals()[sample_].cycles)};
  }

  void consider(const Sequence& sequence) {
    constexpr int mostOfOneRank = 3;
    if (sizeOf(sequence) >= window_.size() || !window_.isEquivalent(sequence)) return;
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

  void extend(Sequence& sequence, const Window::Outcome& reached, size_t depth) {
    const bool isLast = sequence.size() + 1 == depth;
    const int room = std::min(window_.size() - 1, smallest_ + 1) - sizeOf(sequence) -
                     static_cast<int>(depth - sequence.size() - 1);
    for (const Instruction& instruction : parts_) {
      if (instruction.size() > room || --budget_ < 0) return;
      if (!isLast && instruction.form->flow != cpu::Flow::Next) continue;
      Window::Outcome outcome = reached;
      window_.step(outcome, instruction, sample_);
      sequence.push_back(instruction);
      if (isLast) {
        if (window_.meetsGoal(outcome, sample_)) consider(sequence);
      } else if (isPromising(sequence, outcome)) {
        extend(sequence, outcome, depth);
      }
      sequence.pop_back();
    }
  }

  /// Its stores so far are the goal's, and no other start has led to the same states.
  bool isPromising(const Sequence& sequence, const Window::Outcome& outcome) {
    const cpu::Accesses& goal = window_.goals()[sample_].accesses;
    for (const cpu::Access& access : outcome.accesses) {
      if (access.stores() && std::ranges::count(goal, access) == 0) return false;
    }
    uint64_t hash = sequence.size() * 16 + sizeOf(sequence);
    for (const Window::Outcome& each : {outcome, window_.run(sequence, sample_ / 2)}) {
      for (const cpu::Register& reg : processor_.registers()) {
        hash = hash * 0x100000001B3 + reg.in(each.state);
      }
      hash = hash * 31 + std::ranges::count_if(each.accesses, &cpu::Access::stores);
    }
    return visited_.insert(hash).second;
  }

  const Window& window_;
  const cpu::Processor& processor_;
  Sequence pool_;
  Sequence parts_;
  size_t sample_;
  bool stores_ = false;
  int budget_ = 100'000;
  int smallest_ = INT32_MAX;
  std::unordered_set<uint64_t> visited_;
  std::map<std::pair<int, int>, int> foundOfRank_;
  std::vector<Sequence> found_;
};

}  // namespace

bool isAllowed(const cpu::Form& form, const Version& version) {
  if (!form.usable) return false;
  if (form.documented || version.program().platform == Platform::Spectrum) return true;
  return std::ranges::any_of(version.items,
                             [](const Item& item) { return !item.instruction.form->documented; });
}

Sequence poolFor(const Window& window, int largest) {
  const Version& version = window.version();
  const Sequence& original = window.original();
  const auto usesPort = [&](const cpu::Form& form) {
    return form.special && form.flow == cpu::Flow::Next &&
           version.processor->effectsOf(form).accessesData;
  };
  const bool hasPort =
      std::ranges::any_of(original, [&](const Instruction& each) { return usesPort(*each.form); });
  const bool endsInJump = original.back().form->flow != cpu::Flow::Next;

  const Values values(window);
  Sequence pool;
  for (const Instruction& instruction : original) {
    if (instruction.size() <= largest && std::ranges::count(pool, instruction) == 0)
      pool.push_back(instruction);
  }
  for (const cpu::Form& form : version.processor->forms()) {
    if (form.size > largest || !isAllowed(form, version)) continue;
    if ((form.flow != cpu::Flow::Next && !endsInJump) ||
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
