#pragma once

#include <span>
#include <vector>

#include "cpu/processor.hpp"
#include "program/program.hpp"

namespace sizelab::squeeze {

/// An instruction that can stand at any address.
struct Instruction {
  const cpu::Form* form = nullptr;
  int value = 0;  ///< A relative jump's is its target.

  /// Stands in a sequence for the label that the source has at this address.
  static Instruction label(uint16_t address);

  bool operator==(const Instruction&) const = default;
  bool isLabel() const { return size() == 0; }
  int size() const { return form->size; }
  bool reaches(uint16_t from) const;
  cpu::Code codeAt(uint16_t address) const;
};

using Sequence = std::vector<Instruction>;

int sizeOf(std::span<const Instruction> sequence);

/// The unconditional form with this flow and an operand of this size, or null.
const cpu::Form* plainForm(const cpu::Processor& processor, cpu::Flow flow, int operandSize);

/// One of a program's instructions.
struct Item {
  Instruction instruction;
  uint16_t address = 0;  ///< Where it runs.
  const Placement* placement = nullptr;
  /// Its statement stands in the main file, outside macros and `keep`, and is assembled once.
  bool editable = false;
  bool labelled = false;

  int end() const { return address + instruction.size(); }
  /// It never goes on to the next instruction.
  bool leaves() const {
    const cpu::Form& form = *instruction.form;
    return (form.flow == cpu::Flow::Jump || form.flow == cpu::Flow::Return) && !form.conditional;
  }
};

/// In the order assembled.
std::vector<Item> itemsOf(const Program& program, const cpu::Processor& processor);

ByteView bytesOf(const Placement& placement, const Program& program);
/// One of the main file's, or null.
const Symbol* labelAt(const Program& program, uint16_t address);
bool isEditable(const Placement& placement, const Program& program);

/// Other instructions in the place of some consecutive items, with the labels among those.
struct Replacement {
  int first = 0;
  int count = 1;
  Sequence with;
};

/// The parts between its labels.
std::vector<Replacement> blocksOf(const Replacement& replacement, std::span<const Item> items);

}  // namespace sizelab::squeeze
