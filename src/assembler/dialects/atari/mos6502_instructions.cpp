#include "assembler/dialects/atari/mos6502_instructions.hpp"

#include <fmt/format.h>

namespace sizelab::assembler {
namespace {

using mos6502::Mode;

constexpr Alphabet operandLabels("_@?.");

[[noreturn]] void refuseMode(mos6502::Mnemonic mnemonic, std::string_view operand) {
  std::vector<std::string> forms;
  for (const mos6502::Encoding& encoding : mos6502::encodings()) {
    const Mode mode = encoding.instruction.mode;
    if (encoding.instruction.mnemonic != mnemonic || mode == Mode::Implied) continue;
    const bool isNumber = isAnyOf(mode, Mode::Immediate, Mode::Relative);
    forms.push_back(fmt::format(fmt::runtime(nameOf(mode)), isNumber               ? "n"
                                                            : encoding.size() == 2 ? "zp"
                                                                                   : "address"));
  }
  throw Mistake{operand,
                operand.empty() ? fmt::format("{} needs an operand", nameOf(mnemonic))
                                : fmt::format("the 6502 has no instruction `{} {}`",
                                              nameOf(mnemonic), excerpt(operand)),
                fmt::format("{} takes {}", nameOf(mnemonic), fmt::join(forms, "  "))};
}

}  // namespace

void Mos6502Instructions::assemble(const Command& command, Scanner& scanner, Size size) {
  if (command.kind != Command::Kind::Plain) return assemblePseudo(command, scanner);
  if (command.operands == 0) return emit(command.mnemonic);
  std::string_view text = isMads_ ? scanner.takeRest() : scanner.field(" ");
  Operand operand = read(text);
  if (size != Size::Any) operand.size = size;
  emit(command.mnemonic, operand);
}

void Mos6502Instructions::assembleText(std::string_view instruction) {
  Scanner scanner(instruction);
  assemble(*commands().find(scanner.word(alphanumerics)), scanner);
  scanner.expectEnd();
}

uint8_t Mos6502Instructions::opcodeOf(std::string_view instruction) {
  Scanner scanner(instruction);
  const std::string_view word = scanner.word(alphanumerics);
  const Command* command = commandNamed(word);
  if (command == nullptr || command->kind != Command::Kind::Plain) {
    throw Mistake{instruction, fmt::format("`{}` is not a 6502 mnemonic", excerpt(word))};
  }
  const Pass::Deeper deeper(pass_);
  const Scoped blanks(allowsBlanks_, true);
  Size size = Size::Any;
  if (scanner.acceptAdjacent('.')) size = sizeNamed(scanner.adjacentWord(alphanumerics));
  std::string_view text = scanner.takeRest();
  Operand operand = read(text);
  if (size != Size::Any) operand.size = size;
  const bool needsAddress = command->operands > 0 && !encode(command->mnemonic, Mode::Accumulator);
  if (operand.shape == Operand::Shape::None && needsAddress) {
    operand = {.shape = Operand::Shape::Direct, .value = {0xFFFF}};
  }
  return choose(command->mnemonic, operand).opcode;
}

Mos6502Instructions::Size Mos6502Instructions::sizeNamed(std::string_view suffix) {
  static const Keywords<Size> sizes{{"b z", Size::Byte}, {"w a q", Size::Word}};
  if (const Size* size = sizes.find(suffix)) return *size;
  throw Mistake{suffix, fmt::format("there is no size `.{}`", suffix),
                "`.z` asks for zero page and `.w` for a whole address"};
}

Mos6502Instructions::Operand Mos6502Instructions::read(std::string_view& text) {
  using enum Operand::Shape;
  Scanner scanner(text);
  Operand operand;
  if (Scanner ahead = scanner;
      isMads_ && ahead.word(operandLabels).size() > 1 && ahead.adjacent() == ':') {
    defineOperandLabel(scanner.word(operandLabels));
    scanner.skip();
    text = trimmed(scanner.rest());
  }
  operand.text = text;
  if (text.empty()) return operand;
  const char first = scanner.peek();
  if (text == "@") {
    operand.shape = Accumulator;
    return operand;
  }
  if (isAnyOf(first, '#', '<', '>') || (first == '^' && isMads_)) {
    readImmediate(scanner, operand);
  } else if (scanner.accept('(')) {
    operand.shape = Indirect;
    operand.value = valueOrBlank(scanner);
    if (scanner.peek() == ',') readIndex(scanner, operand, 'x');
    scanner.expect(')');
    if (scanner.peek() == ',' && operand.index == '\0') readIndex(scanner, operand, 'y');
  } else {
    if (isAnyOf(lowerCase(first), 'a', 'z') && scanner.adjacent(1) == ':') {
      operand.size = lowerCase(first) == 'a' ? Size::Word : Size::Byte;
      scanner.skip(2);
    }
    operand.shape = Direct;
    operand.value = valueOrBlank(scanner);
    if (scanner.peek() == ',') readIndex(scanner, operand, '\0');
  }
  scanner.expectEnd();
  return operand;
}

/// `<`, `>` and `^` take a byte of the whole expression after them.
void Mos6502Instructions::readImmediate(Scanner& scanner, Operand& operand) {
  const char mark = scanner.peek();
  scanner.skip();
  operand.shape = Operand::Shape::Immediate;
  if (scanner.atEnd() && mark == '#' && isMads_) return;
  operand.value = valueOrBlank(scanner);
  if (mark == '#') return;
  operand.value.number = operand.value.number >> 8 * std::string_view("<>^").find(mark) & 0xFF;
}

/// `only` is the one index register that may stand here, if there is such a rule.
void Mos6502Instructions::readIndex(Scanner& scanner, Operand& operand, char only) {
  scanner.skip();
  operand.clearsIndex = !isMads_ && only != '\0' && scanner.peek() == '0';
  operand.index = operand.clearsIndex ? only : lowerCase(scanner.peek());
  if (only != '\0' ? operand.index != only : !isAnyOf(operand.index, 'x', 'y')) {
    scanner.missing(only != '\0' ? fmt::format("`{}`", only) : "`x` or `y`");
  }
  scanner.skip();
  if (!isAnyOf(scanner.peek(), '+', '-')) return;
  if (scanner.adjacent(1) == '\0' || !isMads_) {
    operand.step = scanner.peek() == '+' ? 1 : -1;
    scanner.skip();
  } else {
    const Value offset = pass_.expression(scanner);  // `table,x+1` is `table+1,x`.
    operand.value.number += offset.number;
    operand.value.isUnknown = operand.value.isUnknown || offset.isUnknown;
  }
}

Value Mos6502Instructions::valueOrBlank(Scanner& scanner) {
  if (allowsBlanks_ && isAnyOf(scanner.peek(), '\0', ',', ')')) return {};
  return pass_.expression(scanner);
}

Mos6502Instructions::Operand Mos6502Instructions::readByte(std::string_view& text, int number) {
  Operand operand = read(text);
  if (operand.shape == Operand::Shape::Immediate) {
    operand.value.number = operand.value.number >> 8 * number & 0xFF;
  } else if (number > 0) {
    operand.value.number += number;
    operand.step = 0;
  }
  return operand;
}

mos6502::Encoding Mos6502Instructions::choose(Mnemonic mnemonic, const Operand& operand) const {
  using enum mos6502::Mode;
  using Shape = Operand::Shape;
  const int index = operand.index == 'x' ? 1 : operand.index == 'y' ? 2 : 0;
  const auto firstOf = [&](std::initializer_list<Mode> modes) {
    for (const Mode mode : modes) {
      if (const auto& found = encode(mnemonic, mode)) return *found;
    }
    refuseMode(mnemonic, operand.text);
  };
  switch (operand.shape) {
    case Shape::None: return firstOf({Implied, isMads_ ? Accumulator : Implied});
    case Shape::Accumulator: return firstOf({Accumulator});
    case Shape::Immediate: return firstOf({Immediate});
    case Shape::Indirect: return firstOf({std::array{Indirect, IndirectX, IndirectY}[index]});
    default: break;
  }
  const Value& value = operand.value;
  // xasm has only two passes, so what is defined further down gets a whole address.
  const bool fitsByte = isMads_ ? value.isUnknown || (value.number > -256 && value.number < 256)
                                : !value.isForward && value.number < 256;
  const bool wantsByte = operand.size == Size::Any ? fitsByte : operand.size == Size::Byte;
  const Mode zeroPage = std::array{ZeroPage, ZeroPageX, ZeroPageY}[index];
  const Mode absolute = std::array{Absolute, AbsoluteX, AbsoluteY}[index];
  return firstOf({wantsByte ? zeroPage : absolute, absolute, index == 0 ? Relative : zeroPage});
}

int Mos6502Instructions::branchDistance(Mnemonic mnemonic, const Operand& operand) {
  const std::string_view name = nameOf(mnemonic);
  auto cure = std::to_array("j?? reaches it, for 3 bytes more");
  name.copy(&cure[1], 2, 1);
  return pass_.distanceTo(operand.value, operand.text, name, {cure.data(), cure.size() - 1});
}

void Mos6502Instructions::emit(Mnemonic mnemonic, const Operand& operand) {
  using enum mos6502::Mnemonic;
  const mos6502::Encoding encoding = choose(mnemonic, operand);
  const Mode mode = encoding.instruction.mode;
  if (operand.clearsIndex) emitBytes(*encode(operand.index == 'x' ? Ldx : Ldy, Mode::Immediate), 0);
  int value = static_cast<int>(operand.value.number);
  if (mode == Mode::Relative) {
    value = branchDistance(mnemonic, operand);
  } else if (encoding.size() == 3) {
    pass_.checkRange(operand.value, -0xFFFF, 0xFFFF, "an address", operand.text);
  } else if (encoding.size() == 2) {
    pass_.checkRange(operand.value, -0xFF, 0xFF,
                     mode == Mode::Immediate ? "a byte" : "an address in zero page",
                     operand.text.substr(operand.text.starts_with('#')));
  }
  if (mode == Mode::Indirect && lowByte(value) == 0xFF && !operand.value.isUnknown) {
    pass_.reporter.warn(
        {operand.text, "the 6502 takes this jump's high byte from the start of the same page"});
  }
  emitBytes(encoding, value);
  if (operand.step > 0) emit(operand.index == 'x' ? Inx : Iny);
  if (operand.step < 0) emit(operand.index == 'x' ? Dex : Dey);
}

void Mos6502Instructions::emitBytes(const mos6502::Encoding& encoding, int value) {
  if (!isMovingNumber_) forgetRegisters();
  pass_.output.emitNumber(int64_t{value} << 8 | encoding.opcode, encoding.size(),
                          Output::Kind::Instruction);
}

Mos6502Instructions::ForwardBranch Mos6502Instructions::branchForward(Mnemonic mnemonic) {
  Output& output = pass_.output;
  const size_t keptBefore = output.bytesKept();
  emitBytes(*encode(mnemonic, Mode::Relative), 0);
  ForwardBranch branch{output.address()};
  if (output.bytesKept() == keptBefore) return branch;
  branch.byte = {output.pieces.size() - 1, output.pieces.back().segment.bytes.size() - 1};
  return branch;
}

void Mos6502Instructions::land(const ForwardBranch& branch) {
  const int distance = pass_.output.address() - branch.from;
  pass_.checkRange({distance}, 0, 127, "the length of what a branch skips", {});
  if (branch.byte) {
    pass_.output.pieces[branch.byte->first].segment.bytes[branch.byte->second] = distance;
  }
}

}  // namespace sizelab::assembler
