/// The pseudo commands of MADS and xasm, such as `mwa`: each stands for a few real instructions.

#include "assembler/dialects/atari/mos6502_instructions.hpp"
#include "cpu/mos6502/table.hpp"

namespace sizelab::assembler {
namespace {

mos6502::Mnemonic oppositeOf(mos6502::Mnemonic branch) {
  const int first = static_cast<int>(mos6502::Mnemonic::Bpl);
  return static_cast<mos6502::Mnemonic>(first + ((static_cast<int>(branch) - first) ^ 1));
}

/// 0 for lda, 1 for ldx and 2 for ldy.
size_t registerOf(mos6502::Mnemonic loading) {
  return static_cast<size_t>(loading) - static_cast<size_t>(mos6502::Mnemonic::Lda);
}

mos6502::Mnemonic storeFor(mos6502::Mnemonic loading) {
  using enum mos6502::Mnemonic;
  return std::array{Sta, Stx, Sty}[registerOf(loading)];
}

}  // namespace

const Keywords<Mos6502Instructions::Command>& Mos6502Instructions::commands() {
  using enum mos6502::Mnemonic;
  using enum Command::Kind;
  static const auto all = [] {
    constexpr bool mads = true;
    // clang-format off
    Keywords<Command> table{
        {"add", {Sum, Adc, 1}}, {"adb", {SumByte, Adc, 2, 1, mads}}, {"adw", {SumWord, Adc, 2, 2, mads}},
        {"sub", {Sum, Sbc, 1}}, {"sbb", {SumByte, Sbc, 2, 1, mads}}, {"sbw", {SumWord, Sbc, 2, 2, mads}},
        {"mva", {MoveByte, Lda, 2}}, {"mvx", {MoveByte, Ldx, 2}}, {"mvy", {MoveByte, Ldy, 2}},
        {"mwa", {MoveWord, Lda, 2}}, {"mwx", {MoveWord, Ldx, 2}}, {"mwy", {MoveWord, Ldy, 2}},
        {"inw", {Increment, Inc, 1, 2}}, {"inl", {Increment, Inc, 1, 3, mads}}, {"ind", {Increment, Inc, 1, 4, mads}},
        {"dew", {Decrement, Dec, 1, 2, mads}}, {"del", {Decrement, Dec, 1, 3, mads}}, {"ded", {Decrement, Dec, 1, 4, mads}},
        {"cpb", {Compare, Cmp, 2, 1, mads}}, {"cpw", {Compare, Cmp, 2, 2, mads}},
        {"cpl", {Compare, Cmp, 2, 3, mads}}, {"cpd", {Compare, Cmp, 2, 4, mads}},
        {"phr", {PushAll, Pha, 0, 1, mads}}, {"plr", {PullAll, Pla, 0, 1, mads}},
        {"rpl", {Repeat, Bpl}}, {"spl", {Skip, Bpl}}, {"jpl", {Jump, Bpl, 1}},
        {"rmi", {Repeat, Bmi}}, {"smi", {Skip, Bmi}}, {"jmi", {Jump, Bmi, 1}},
        {"rvc", {Repeat, Bvc}}, {"svc", {Skip, Bvc}}, {"jvc", {Jump, Bvc, 1}},
        {"rvs", {Repeat, Bvs}}, {"svs", {Skip, Bvs}}, {"jvs", {Jump, Bvs, 1}},
        {"rcc", {Repeat, Bcc}}, {"scc", {Skip, Bcc}}, {"jcc", {Jump, Bcc, 1}},
        {"rcs", {Repeat, Bcs}}, {"scs", {Skip, Bcs}}, {"jcs", {Jump, Bcs, 1}},
        {"rne", {Repeat, Bne}}, {"sne", {Skip, Bne}}, {"jne", {Jump, Bne, 1}},
        {"req", {Repeat, Beq}}, {"seq", {Skip, Beq}}, {"jeq", {Jump, Beq, 1}},
        // MADS's names for undocumented instructions.
        {"aso", {Plain, Slo, 1, 1, mads}}, {"rln", {Plain, Rla, 1, 1, mads}}, {"lse", {Plain, Sre, 1, 1, mads}},
        {"rrd", {Plain, Rra, 1, 1, mads}}, {"anx", {Plain, Lax, 1, 1, mads}}, {"cim", {Plain, Jam, 0, 1, mads}},
        {"npo", {ShortNop, Nop, 0, 1, mads}}, {"dop", {LongNop, Nop, 1, 1, mads}}, {"top", {LongNop, Nop, 1, 2, mads}}};
    // clang-format on
    for (int code = 0; code <= static_cast<int>(Jam); ++code) {
      const auto mnemonic = static_cast<Mnemonic>(code);
      const int operands = encode(mnemonic, mos6502::Mode::Implied) ? 0 : 1;
      table.add(nameOf(mnemonic), {Plain, mnemonic, operands, 1, mnemonic >= Lax,
                                   isAnyOf(mnemonic, Slo, Rla, Sre, Rra, Jam)});
    }
    return table;
  }();
  return all;
}

void Mos6502Instructions::assemblePseudo(const Command& command, Scanner& scanner) {
  using enum mos6502::Mnemonic;
  using enum Command::Kind;
  std::array<std::string_view, 3> operands;
  const bool mayHaveThird = isAnyOf(command.kind, SumByte, SumWord);
  for (int index = 0; index < command.operands + mayHaveThird; ++index) {
    operands[index] = scanner.field(" ");
    if (operands[index].empty() && index < command.operands) scanner.missing("an operand");
  }
  const Mnemonic mnemonic = command.mnemonic;
  const bool isMove = isAnyOf(command.kind, MoveByte, MoveWord);
  const Scoped movingNumber(isMovingNumber_, isMove && operands[0].starts_with('#'));
  switch (command.kind) {
    case Repeat:
      if (!previousUnit_) throw Mistake{{}, "there is no instruction before this to repeat"};
      emit(mnemonic, {.shape = Operand::Shape::Direct, .value = {*previousUnit_}});
      break;
    case Skip: newSkip_ = branchForward(mnemonic); break;
    case Jump: jumpIf(mnemonic, read(operands[0])); break;
    case Sum:
      prepareCarry(mnemonic);
      emit(mnemonic, read(operands[0]));
      break;
    case SumByte: sumByte(mnemonic, operands); break;
    case SumWord: sumWord(mnemonic, operands); break;
    case Increment: increment(operands[0], command.bytes); break;
    case Decrement: decrement(operands[0], command.bytes); break;
    case Compare: compare(operands[0], operands[1], command.bytes, false); break;
    case MoveByte:
      load(mnemonic, read(operands[0]));
      emit(storeFor(mnemonic), read(operands[1]));
      break;
    case MoveWord: moveWord(mnemonic, operands[0], operands[1]); break;
    case ShortNop:
    case LongNop: emitIdle(command, operands[0]); break;
    default:
      for (const Mnemonic each : command.kind == PushAll ? std::array{Pha, Txa, Pha, Tya, Pha}
                                                         : std::array{Pla, Tay, Pla, Tax, Pla}) {
        emit(each);
      }
  }
  followsMove_ = isMove;
}

/// Of the many undocumented opcodes that do nothing, MADS takes the first of its kind, and for
/// zero page the one from the row of the shifts to the right.
void Mos6502Instructions::emitIdle(const Command& command, std::string_view text) {
  Operand operand = read(text);
  operand.size = command.bytes == 1 ? Size::Byte : Size::Word;
  mos6502::Encoding encoding = choose(Mnemonic::Nop, operand);
  const mos6502::Instruction wanted{Mnemonic::Nop, encoding.instruction.mode,
                                    mos6502::Status::Undocumented};
  const bool isZeroPage = encoding.size() == 2 && operand.shape == Operand::Shape::Direct;
  encoding.opcode = isZeroPage ? 0x40 : 0;
  while (mos6502::decode(encoding.opcode) != wanted) {
    ++encoding.opcode;
  }
  emitBytes(encoding, operand.value.number);
}

void Mos6502Instructions::jump(const Value& target) {
  emit(Mnemonic::Jmp, {.shape = Operand::Shape::Direct, .value = target});
}

void Mos6502Instructions::call(const Value& target) {
  emit(Mnemonic::Jsr, {.shape = Operand::Shape::Direct, .value = target});
}

void Mos6502Instructions::jumpIf(Mnemonic branch, const Value& target) {
  jumpIf(branch, Operand{.shape = Operand::Shape::Direct, .value = target});
}

/// MADS makes it a plain branch where that reaches, and xasm never does.
void Mos6502Instructions::jumpIf(Mnemonic branch, const Operand& target) {
  const int64_t distance = target.value.number - (pass_.output.address() + 2);
  if (isMads_ && target.shape == Operand::Shape::Direct && !target.value.isUnknown &&
      distance == static_cast<int8_t>(distance)) {
    return emit(branch, target);
  }
  const ForwardBranch around = branchForward(oppositeOf(branch));
  std::string_view text = target.text;  // In MADS, `*` has moved on.
  emit(Mnemonic::Jmp, text.empty() ? target : read(text));
  land(around);
}

void Mos6502Instructions::increment(std::string_view text, int bytes) {
  std::vector<ForwardBranch> toEnd;
  for (int number = 0; number < bytes; ++number) {
    if (number > 0) toEnd.push_back(branchForward(Mnemonic::Bne));
    emit(Mnemonic::Inc, readByte(text, number));
  }
  for (const ForwardBranch& branch : toEnd) {
    land(branch);
  }
}

void Mos6502Instructions::decrement(std::string_view text, int bytes) {
  std::vector<ForwardBranch> toByte;
  for (int number = 0; number < bytes - 1; ++number) {
    emit(Mnemonic::Lda, readByte(text, number));
    toByte.push_back(branchForward(Mnemonic::Bne));
  }
  for (int number = bytes - 1; number >= 0; --number) {
    if (number < bytes - 1) land(toByte[number]);
    emit(Mnemonic::Dec, readByte(text, number));
  }
}

void Mos6502Instructions::compare(std::string_view left, std::string_view right, int bytes,
                                  bool omitsZero) {
  std::vector<ForwardBranch> toEnd;
  for (int number = bytes - 1; number >= 0; --number) {
    if (left != "@") emit(Mnemonic::Lda, readByte(left, number));
    const Operand other = bytes == 1 ? read(right) : readByte(right, number);
    const bool isZero = other.shape == Operand::Shape::Immediate && other.value.number == 0;
    if (!omitsZero || !isZero || other.value.isAddress) emit(Mnemonic::Cmp, other);
    if (number > 0) toEnd.push_back(branchForward(Mnemonic::Bne));
  }
  for (const ForwardBranch& branch : toEnd) {
    land(branch);
  }
}

void Mos6502Instructions::prepareCarry(Mnemonic mnemonic) {
  emit(mnemonic == Mnemonic::Adc ? Mnemonic::Clc : Mnemonic::Sec);
}

void Mos6502Instructions::sumByte(Mnemonic mnemonic, std::array<std::string_view, 3>& operands) {
  auto& [left, right, result] = operands;
  if (left != "@") emit(Mnemonic::Lda, read(left));
  prepareCarry(mnemonic);
  emit(mnemonic, read(right));
  if (result.empty()) result = left.starts_with('#') ? right : left;
  if (result != "@") emit(Mnemonic::Sta, read(result));
}

/// A word behind `(zp),y` is reached with iny, which then serves any other `,y` operand too.
void Mos6502Instructions::sumWord(Mnemonic mnemonic, std::array<std::string_view, 3>& operands) {
  using enum mos6502::Mnemonic;
  auto& [left, right, result] = operands;
  prepareCarry(mnemonic);
  const Operand first = read(left);
  emit(Lda, first);
  const Operand second = read(right);
  emit(mnemonic, readByte(right, 0));
  const bool isInPlace = result.empty();
  if (isInPlace) result = left;
  const Operand target = read(result);
  emit(Sta, target);

  const bool addsByte = second.shape == Operand::Shape::Immediate && second.value.number < 256;
  if (isInPlace && addsByte && first.shape == Operand::Shape::Direct && first.index != 'y') {
    const ForwardBranch done = branchForward(mnemonic == Adc ? Bcc : Bcs);
    emit(mnemonic == Adc ? Inc : Dec, readByte(left, 1));
    return land(done);
  }
  const bool stepsY = first.isIndirectY() || second.isIndirectY();
  if (stepsY) emit(Iny);
  const auto highByteOf = [&](std::string_view& text, const Operand& low) {
    return readByte(text, stepsY && low.index == 'y' ? 0 : 1);
  };
  emit(Lda, highByteOf(left, first));
  emit(mnemonic, highByteOf(right, second));
  if (target.isIndirectY() && !stepsY) {
    throw Mistake{result, "this result needs an operand in `(zp),y` too"};
  }
  emit(Sta, highByteOf(result, target));
  if (target.step != 0) emit(target.step > 0 ? Iny : Dey);
}

void Mos6502Instructions::load(Mnemonic mnemonic, const Operand& operand) {
  if (!reusesLoads || !isMovingNumber_) return emit(mnemonic, operand);
  std::optional<uint8_t>& loaded = loaded_[registerOf(mnemonic)];
  const uint8_t value = operand.value.number;
  if (!followsMove_ || loaded != value) emit(mnemonic, operand);
  loaded = value;
}

void Mos6502Instructions::moveWord(Mnemonic loading, std::string_view source,
                                   std::string_view target) {
  const Operand whole = read(source);
  const bool isNumber = whole.shape == Operand::Shape::Immediate;
  if (isNumber) pass_.checkRange(whole.value, -0xFFFF, 0xFFFF, "a word", source.substr(1));
  load(loading, readByte(source, 0));
  const Operand first = read(target);
  emit(storeFor(loading), first);

  const bool stepsY = whole.isIndirectY() || first.isIndirectY();
  const auto highByteOf = [&](std::string_view& text, const Operand& low) {
    return readByte(text, stepsY && low.index == 'y' ? 0 : 1);
  };
  if (whole.isIndirectY() || (stepsY && first.step <= 0)) emit(Mnemonic::Iny);
  if (!isNumber || !reachesHighByte(loading, whole.value)) load(loading, highByteOf(source, whole));
  emit(storeFor(loading), highByteOf(target, first));
}

/// Gets from a number's low byte to its high byte without a load, if the dialect would.
bool Mos6502Instructions::reachesHighByte(Mnemonic loading, const Value& word) {
  using enum mos6502::Mnemonic;
  if (word.isUnknown || (isMads_ ? word.isAddress : word.isForward)) return false;
  const auto difference = static_cast<int8_t>(highByte(word.number) - lowByte(word.number));
  if (difference == 0) return true;
  if (isMads_ || loading == Lda || std::abs(difference) != 1) return false;
  emit(loading == Ldx ? (difference > 0 ? Inx : Dex) : (difference > 0 ? Iny : Dey));
  return true;
}

}  // namespace sizelab::assembler
