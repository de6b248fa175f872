#include "cpu/processor.hpp"

#include <algorithm>
#include <random>

#include "support/bytes.hpp"

namespace sizelab::cpu {
namespace {

constexpr uint64_t bit(int index) { return uint64_t{1} << index; }

/// Answers the first reads with given values, wherever they are from.
struct ScriptedMemory : AddressSpace {
  std::array<uint8_t, Effects::mostAccesses> values{};
  const Accesses* accesses = nullptr;

  uint8_t peek(uint16_t /*address*/) const override {
    return values[accesses->size() % values.size()];
  }
};

struct Trial {
  State before;
  ScriptedMemory memory;
  State after;
  Accesses accesses;
};

class Prober {
 public:
  Prober(const Processor& processor, const Form& form) : processor_(processor), form_(form) {}

  Effects probe() {
    constexpr int trials = 48;
    for (int round = 0; round < trials; ++round) {
      code_ = form_.with(makeWord(anyByte(), anyByte()));
      Trial plain;
      std::ranges::generate(plain.before.cells, [&] { return anyByte(); });
      std::ranges::generate(plain.memory.values, [&] { return anyByte(); });
      plain.before.pc = 0x8080;
      run(plain);
      varyInputs(plain);
    }
    for (int index = 0; index < std::ssize(processor_.registers()); ++index) {
      // A register that is left alone only follows itself.
      effects_.influence[index] &= effects_.writes | ~bit(index);
      if (effects_.influence[index] != 0) effects_.reads |= bit(index);
    }
    return effects_;
  }

 private:
  /// Carries and zero results need the values at the edges.
  uint8_t anyByte() {
    const uint32_t drawn = random_() >> 4;
    constexpr std::array<uint8_t, 4> edges{0x00, 0x01, 0xFF, 0x80};
    return drawn % 2 == 0 ? edges[drawn / 2 % 4] : lowByte(drawn >> 8);
  }

  void run(Trial& trial) {
    trial.after = trial.before;
    trial.accesses.clear();
    trial.memory.accesses = &trial.accesses;
    processor_.step(trial.after, code_, trial.memory, trial.accesses);
    effects_.writes |= differences(trial.before, trial.after);
    for (const Access& access : trial.accesses) {
      effects_.accessesData = true;
      effects_.stores |= access.stores();
    }
  }

  void varyInputs(const Trial& plain) {
    const auto compare = [&](int input, Trial varied) {
      run(varied);
      effects_.influence[input] |= outputsChanged(plain, varied);
    };
    for (int index = 0; const Register& reg : processor_.registers()) {
      Trial varied = plain;
      uint8_t& cell = varied.before.cells[reg.cell];
      cell = reg.mask == 0xFF ? anyByte() : cell ^ reg.mask;
      compare(index++, varied);
    }
    for (int index = 0; index < std::min(plain.accesses.size(), Effects::mostAccesses); ++index) {
      Trial varied = plain;
      varied.memory.values[index] = anyByte();
      compare(Effects::firstAccess + index, varied);
    }
  }

  RegisterSet differences(const State& one, const State& other) const {
    RegisterSet set = 0;
    for (int index = 0; const Register& reg : processor_.registers()) {
      if (reg.in(one) != reg.in(other)) set |= bit(index);
      ++index;
    }
    return set;
  }

  uint64_t outputsChanged(const Trial& one, const Trial& other) const {
    if (one.accesses.size() != other.accesses.size()) return Effects::course;
    uint64_t changed = one.after.pc != other.after.pc ? Effects::course : 0;
    for (int index = 0; index < one.accesses.size(); ++index) {
      if (one.accesses[index].address != other.accesses[index].address) changed = Effects::course;
    }
    for (int index = 0; index < std::min(one.accesses.size(), Effects::mostAccesses); ++index) {
      if (one.accesses[index].stores() &&
          one.accesses[index].value != other.accesses[index].value) {
        changed |= bit(Effects::firstAccess + index);
      }
    }
    return changed | differences(one.after, other.after);
  }

  const Processor& processor_;
  const Form& form_;
  Code code_{};
  std::minstd_rand random_;
  Effects effects_;
};

}  // namespace

Code Form::with(int value) const {
  Code bytes = code;
  for (int place = 0; place < operandSize; ++place) {
    bytes[operandAt + place] = lowByte(value >> 8 * place);
  }
  return bytes;
}

int Form::operandIn(const Code& bytes) const {
  return operandSize == 2 ? wordAt(bytes, operandAt) : operandSize * bytes[operandAt];
}

int Form::valueIn(const Code& bytes, uint16_t address) const {
  if (operand != Operand::Relative) return operandIn(bytes);
  return (address + size + static_cast<int8_t>(bytes[operandAt])) & 0xFFFF;
}

const Effects& Processor::findEffects(const Form& form) const {
  const std::scoped_lock lock(finding_);
  std::atomic<const Effects*>& known = known_[form.index];
  if (known == nullptr) known = &found_.emplace_back(Prober(*this, form).probe());
  return *known;
}

RegisterSet Processor::named(std::string_view name) const {
  RegisterSet set = 0;
  for (int index = 0; const Register& reg : registers()) {
    if (reg.name == name || reg.whole == name) set |= bit(index);
    ++index;
  }
  return set;
}

State Processor::maskOf(RegisterSet set) const {
  State mask;
  for (int index = 0; const Register& reg : registers()) {
    if ((set & bit(index++)) != 0) mask.cells[reg.cell] |= reg.mask;
  }
  return mask;
}

}  // namespace sizelab::cpu
