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

  bool operator==(const Instruction&) const = default;
  int size() const { return form->size; }
  bool reaches(uint16_t from) const;
  cpu::Code codeAt(uint16_t address) const;
};

using Sequence = std::vector<Instruction>;

int sizeOf(std::span<const Instruction> sequence);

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
bool isEditable(const Placement& placement, const Program& program);

/// Other instructions in the place of some consecutive items.
struct Replacement {
  int first = 0;
  int count = 1;
  Sequence with;
};

}  // namespace sizelab::squeeze
