#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "cpu/state.hpp"

namespace sizelab::cpu {

/// An instruction's bytes, and whatever follows it.
using Code = std::array<uint8_t, 4>;

enum class Flow : uint8_t { Next, Jump, Call, Return, Stop };

/// An opcode with its prefixes, whatever its operand's value.
struct Form {
  enum class Operand : uint8_t {
    None,
    Byte,
    Word,
    Address,   ///< Of data in page zero, in one byte.
    Relative,  ///< A distance from the next instruction.
    Offset,    ///< From an index register, with or without a byte after it.
  };

  Code code{};  ///< With an operand of zero.
  uint16_t index = 0;
  uint8_t size = 1;
  uint8_t operandAt = 0;
  uint8_t operandSize = 0;
  Operand operand = Operand::None;
  Flow flow = Flow::Next;
  bool conditional = false;
  bool documented = true;
  /// Assemblers know it by name and choose this encoding, and every chip runs it alike.
  bool usable = false;
  /// Its effect reaches beyond registers and memory: ports, interrupts, the refresh counter.
  bool special = false;

  /// For a relative jump the operand is the distance.
  Code with(int value) const;
  int operandIn(const Code& bytes) const;
  /// The operand as a source would give it: a relative jump's is its target.
  int valueIn(const Code& bytes, uint16_t address) const;
};

/// What depends on what in an instruction. The inputs and outputs are the registers, by their bits
/// in a RegisterSet, and the values of its data accesses.
struct Effects {
  static constexpr int firstAccess = 56;
  static constexpr int mostAccesses = 4;
  /// An output: where the program goes on, or which address it uses.
  static constexpr uint64_t course = uint64_t{1} << 63;

  RegisterSet reads = 0;
  RegisterSet writes = 0;
  bool accessesData = false;
  bool stores = false;
  /// For each input, the outputs that it can change.
  std::array<uint64_t, firstAccess + mostAccesses> influence{};
};

class Processor {
 public:
  explicit Processor(size_t formCount) : known_(formCount) {}
  virtual ~Processor() = default;

  virtual std::span<const Register> registers() const = 0;
  /// Those that make up the stack pointer.
  virtual RegisterSet stackRegisters() const = 0;
  /// The address of the last byte pushed.
  virtual uint16_t stackTop(const State& state) const = 0;

  /// Every opcode of every page, by `Form::index`.
  virtual std::span<const Form> forms() const = 0;
  virtual const Form& formOf(const Code& code) const = 0;
  virtual std::string disassemble(const Code& code, uint16_t address) const = 0;

  /// Runs `code` as if it stood at PC, and returns its cycles. Stores only join `accesses`, where
  /// later reads find them.
  virtual int step(State& state, const Code& code, const AddressSpace& memory,
                   Accesses& accesses) const = 0;

  /// Found by trying the instruction on the core, so there is no second table to get wrong.
  const Effects& effectsOf(const Form& form) const {
    const Effects* known = known_[form.index].load(std::memory_order_acquire);
    return known != nullptr ? *known : findEffects(form);
  }

  /// The registers with this name, or in the byte with this name.
  RegisterSet named(std::string_view name) const;
  /// The bits that the set's registers occupy.
  State maskOf(RegisterSet set) const;

 private:
  const Effects& findEffects(const Form& form) const;

  mutable std::mutex finding_;
  mutable std::deque<Effects> found_;
  mutable std::vector<std::atomic<const Effects*>> known_;
};

/// The memory of `Processor::step`: the code, what was stored so far, and then the given memory.
struct Sandbox {
  Code code;
  uint16_t start;
  const AddressSpace& memory;
  Accesses& accesses;

  uint8_t codeAt(uint16_t address) const { return code[(address - start) & 3]; }

  uint8_t load(uint16_t address) const {
    uint8_t value = memory.peek(address);
    for (const Access& earlier : accesses) {
      if (earlier.kind == Access::Kind::Write && earlier.address == address) value = earlier.value;
    }
    accesses.add({Access::Kind::Read, value, address});
    return value;
  }

  void store(uint16_t address, uint8_t value) const {
    accesses.add({Access::Kind::Write, value, address});
  }
};

}  // namespace sizelab::cpu
