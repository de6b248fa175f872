#include "squeeze/item.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sizelab::squeeze {
namespace {

bool isRelative(const cpu::Form& form) { return form.operand == cpu::Form::Operand::Relative; }

}  // namespace

Instruction Instruction::label(uint16_t address) {
  static constexpr cpu::Form nothing{.size = 0};
  return {&nothing, address};
}

bool Instruction::reaches(uint16_t from) const {
  return !isRelative(*form) || form->valueIn(codeAt(from), from) == value;
}

cpu::Code Instruction::codeAt(uint16_t address) const {
  return form->with(isRelative(*form) ? value - address - size() : value);
}

int sizeOf(std::span<const Instruction> sequence) {
  int size = 0;
  for (const Instruction& instruction : sequence) {
    size += instruction.size();
  }
  return size;
}

const cpu::Form* plainForm(const cpu::Processor& processor, cpu::Flow flow, int operandSize) {
  const auto found = std::ranges::find_if(processor.forms(), [&](const cpu::Form& form) {
    return form.usable && form.flow == flow && !form.conditional && !form.special &&
           form.operandSize == operandSize;
  });
  return found == processor.forms().end() ? nullptr : &*found;
}

ByteView bytesOf(const Placement& placement, const Program& program) {
  const Segment& segment = program.segments[placement.segment];
  return ByteView(segment.bytes).subspan(placement.address - segment.address, placement.size);
}

const Symbol* labelAt(const Program& program, uint16_t address) {
  const auto found = std::ranges::find_if(program.source.symbols, [&](const Symbol& symbol) {
    return symbol.isLabel && symbol.value == address && symbol.place.file == 0;
  });
  return found == program.source.symbols.end() ? nullptr : &*found;
}

bool isEditable(const Placement& placement, const Program& program) {
  if (placement.place.file != 0 || placement.call || placement.kept) return false;
  // One statement may make several placements in a row; a repeated block makes them apart.
  const std::vector<Placement>& all = program.source.placements;
  const auto isSame = [&](const Placement& other) { return other.place == placement.place; };
  const auto after = std::find_if_not(std::ranges::find_if(all, isSame), all.end(), isSame);
  return std::none_of(after, all.end(), isSame);
}

std::vector<Replacement> blocksOf(const Replacement& replacement, std::span<const Item> items) {
  std::vector<Replacement> blocks{{replacement.first, replacement.count}};
  for (const Instruction& instruction : replacement.with) {
    Replacement& block = blocks.back();
    if (!instruction.isLabel()) {
      block.with.push_back(instruction);
      continue;
    }
    const std::span<const Item> rest = items.subspan(block.first, block.count);
    const auto count =
        static_cast<int>(std::ranges::find(rest, instruction.value, &Item::address) - rest.begin());
    blocks.push_back({block.first + count, std::exchange(block.count, count) - count});
  }
  return blocks;
}

std::vector<Item> itemsOf(const Program& program, const cpu::Processor& processor) {
  std::set<int64_t> labels;
  for (const Symbol& symbol : program.source.symbols) {
    if (symbol.isLabel) labels.insert(symbol.value);
  }
  std::vector<Item> items;
  for (const Placement& placement : program.source.placements) {
    if (placement.kind != Placement::Kind::Instruction) continue;
    const bool editable = isEditable(placement, program);
    uint16_t address = placement.runAddress;
    for (ByteView rest = bytesOf(placement, program); !rest.empty();) {
      cpu::Code code{};
      std::copy_n(rest.begin(), std::min(rest.size(), code.size()), code.begin());
      const cpu::Form& form = processor.formOf(code);
      if (form.size > rest.size()) break;
      items.push_back({{&form, form.valueIn(code, address)},
                       address,
                       &placement,
                       editable,
                       labels.contains(address)});
      address += form.size;
      rest = rest.subspan(form.size);
    }
  }
  return items;
}

}  // namespace sizelab::squeeze
