#include "squeeze/mutation.hpp"

#include <algorithm>

#include "squeeze/synthesis.hpp"

namespace sizelab::squeeze {

using Operand = cpu::Form::Operand;

Mutator::Mutator(const Window& window, uint64_t seed)
    : window_(window),
      swaps_(formSwaps(window.study().program().platform, *window.study().processor)),
      allowed_(window.study().processor->forms().size()),
      state_(seed) {
  const cpu::Processor& processor = *window.study().processor;
  cpu::RegisterSet written = processor.stackRegisters();
  bool stores = false;
  int longest = 2;
  for (const Instruction& instruction : window.original()) {
    if (instruction.isLabel()) continue;
    own_.push_back(instruction);
    written |= processor.effectsOf(*instruction.form).writes;
    stores |= processor.effectsOf(*instruction.form).stores;
    longest = std::max(longest, instruction.size());
  }
  for (const Instruction& instruction : poolFor(window, std::max(longest, 3))) {
    const cpu::Effects& effects = processor.effectsOf(*instruction.form);
    allowed_[instruction.form->index] = true;
    const bool disturbs = (effects.writes & window.liveAfter() & ~written) != 0 ||
                          (effects.stores && !stores && instruction.size() > 1);
    if (instruction.form->flow != cpu::Flow::Next) {
      jumps_.push_back(instruction);
    } else if (!disturbs) {
      (instruction.size() == 1 ? oneByte_ : longer_).push_back(instruction);
    }
  }
}

/// A linear congruential generator: the standard ones cost as much as trying a move.
size_t Mutator::draw(size_t count) {
  state_ = state_ * 6364136223846793005 + 1442695040888963407;
  return (state_ >> 32) * count >> 32;
}

const Instruction& Mutator::drawInstruction(bool jump) {
  const size_t kind = draw(10);
  const Sequence& from = jump ? jumps_ : kind < 6 ? oneByte_ : kind < 9 ? longer_ : own_;
  return from.empty() ? own_[draw(own_.size())] : from[draw(from.size())];
}

/// On both processors, a few neighbouring bits of the opcode choose a register or an operation.
bool Mutator::changeOpcode(Instruction& instruction) {
  const cpu::Form& form = *instruction.form;
  if (form.operand == Operand::Offset) return false;
  cpu::Code code = form.code;
  code[form.size - form.operandSize - 1] ^= (1 + draw(7)) << draw(6);
  const cpu::Form& other = window_.study().processor->formOf(code);
  if (!allowed_[other.index] || (other.operand != form.operand && other.operandSize > 0))
    return false;
  instruction = {&other, other.operandSize > 0 ? instruction.value : 0};
  return true;
}

bool Mutator::changeOperand(Instruction& instruction) {
  const cpu::Form& form = *instruction.form;
  const bool isConstant = form.operand == Operand::Byte ||
                          (form.operand == Operand::Word && form.flow == cpu::Flow::Next &&
                           !window_.study().processor->effectsOf(form).accessesData);
  if (!isConstant) return false;
  const int shift = 8 * static_cast<int>(draw(form.operandSize));
  const int byte = lowByte(instruction.value >> shift);
  const std::array others{byte + 1, byte - 1, byte ^ (1 << draw(8)),      byte * 2,
                          byte / 2, -byte,    static_cast<int>(draw(256))};
  instruction.value ^= lowByte(byte ^ others[draw(others.size())]) << shift;
  return true;
}

bool Mutator::rename(Sequence& sequence) {
  const FormSwap& swap = swaps_[draw(swaps_.size())];
  const auto [first, last] = std::minmax({draw(sequence.size()), draw(sequence.size())});
  bool changed = false;
  for (Instruction& instruction : std::span(sequence).subspan(first, last - first + 1)) {
    if (instruction.isLabel()) continue;
    const cpu::Form* other = swap[instruction.form->index];
    if (other == nullptr || !allowed_[other->index]) return false;
    changed |= std::exchange(instruction.form, other) != other;
  }
  return changed;
}

bool Mutator::mutate(Sequence& sequence) {
  const size_t kind = draw(100);
  const auto place = [&] { return sequence.begin() + static_cast<int>(draw(sequence.size() + 1)); };
  if (kind < 18 || sequence.empty()) {
    sequence.insert(place(), drawInstruction(false));
    return true;
  }
  if (kind < 24) return rename(sequence);
  const auto chosen = sequence.begin() + static_cast<int>(draw(sequence.size()));
  if (chosen->isLabel()) return false;
  if (kind < 36) return changeOpcode(*chosen);
  if (kind < 46) return changeOperand(*chosen);
  if (kind < 82) {
    *chosen = drawInstruction(chosen->form->flow != cpu::Flow::Next && kind % 4 != 0);
    return true;
  }
  const Instruction taken = *chosen;
  sequence.erase(chosen);
  if (kind < 92) sequence.insert(place(), taken);
  return true;
}

}  // namespace sizelab::squeeze
