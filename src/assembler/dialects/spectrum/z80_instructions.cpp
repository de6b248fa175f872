#include "assembler/dialects/spectrum/z80_instructions.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "assembler/scoped.hpp"

namespace sizelab::assembler {
namespace {

using Z80Mnemonic = z80::Mnemonic;
using Z80Operand = z80::Operand;

constexpr Alphabet registerCharacters("_.?@'");

template <class Enum>
void addNames(Keywords<Enum>& keywords, Enum first, Enum last) {
  for (int code = static_cast<int>(first); code <= static_cast<int>(last); ++code) {
    keywords.add(nameOf(static_cast<Enum>(code)), static_cast<Enum>(code));
  }
}

const Keywords<Z80Operand>& registerNames(bool relaxed) {
  using enum z80::Operand;
  static const auto strict = [] {
    Keywords<Z80Operand> names;
    addNames(names, B, IY);
    return names;
  }();
  static const auto all = [] {
    Keywords<Z80Operand> names{{"xh hx", IXH}, {"xl lx", IXL}, {"yh hy", IYH}, {"yl ly", IYL}};
    addNames(names, B, IY);
    return names;
  }();
  return relaxed ? all : strict;
}

/// Takes a condition. Before an address it needs its comma, since `p` and `m` may be labels.
Z80Operand acceptCondition(Z80Mnemonic mnemonic, Scanner& scanner) {
  static const auto conditions = [] {
    Keywords<Z80Operand> names{{"ns", Z80Operand::IfP}, {"s", Z80Operand::IfM}};
    addNames(names, Z80Operand::IfNZ, Z80Operand::IfM);
    return names;
  }();
  Scanner ahead = scanner;
  const Z80Operand* condition = conditions.find(ahead.word(registerCharacters));
  if (condition == nullptr || (mnemonic != Z80Mnemonic::Ret && ahead.peek() != ',')) return {};
  scanner = ahead;
  return *condition;
}

/// The kind of Argument that fits an operand of the table.
Z80Operand asWritten(Z80Operand operand) {
  using enum z80::Operand;
  if (operand == Byte || operand == Relative || operand == Number) return Word;
  return operand == AtByte ? AtWord : operand;
}

const z80::Encoding* findEncoding(const z80::Instruction& written) {
  const auto keyOf = [](const z80::Instruction& instruction) {
    uint64_t key = static_cast<uint64_t>(instruction.mnemonic) << 8 | instruction.number;
    for (const Z80Operand operand : {instruction.first, instruction.second, instruction.copy}) {
      key = key << 8 | static_cast<uint64_t>(asWritten(operand));
    }
    return key;
  };
  static const auto byKey = [&] {
    std::unordered_map<uint64_t, const z80::Encoding*> all;
    for (const z80::Encoding& encoding : z80::encodings()) {
      all.emplace(keyOf(encoding.instruction), &encoding);
    }
    return all;
  }();
  const auto found = byKey.find(keyOf(written));
  return found == byKey.end() ? nullptr : found->second;
}

bool isShift(Z80Mnemonic mnemonic) {
  return mnemonic >= Z80Mnemonic::Rlc && mnemonic <= Z80Mnemonic::Srl;
}

/// The operands that may come first or, given the first, second.
std::vector<std::string> possibleOperands(Z80Mnemonic mnemonic, std::optional<Z80Operand> first) {
  std::vector<std::string> names;
  for (const z80::Encoding& encoding : z80::encodings()) {
    const z80::Instruction& form = encoding.instruction;
    if (form.mnemonic != mnemonic || (first && asWritten(form.first) != first)) continue;
    const Z80Operand operand = first ? form.second : form.first;
    std::string name = fmt::format(fmt::runtime(nameOf(operand)), isIndexed(operand) ? "+n" : "n");
    if (name.empty()) name = "nothing";
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace

const Keywords<Z80Mnemonic>& Z80Instructions::mnemonics() {
  static const auto all = [] {
    Keywords<Mnemonic> names{{"sli", Mnemonic::Sll}};
    addNames(names, Mnemonic::Add, Mnemonic::Im);
    return names;
  }();
  return all;
}

bool Z80Instructions::assemble(std::string_view word, Scanner& scanner) {
  using enum z80::Operand;
  const Mnemonic* mnemonic = mnemonics().find(word);
  if (mnemonic == nullptr) {
    static const Keywords<z80::Instruction> shorthands{{"exa", {Mnemonic::Ex, AF, ShadowAF}},
                                                       {"exd", {Mnemonic::Ex, DE, HL}},
                                                       {"inf", {Mnemonic::In, F, AtC}}};
    const z80::Instruction* meant = style.relaxed ? shorthands.find(word) : nullptr;
    if (meant == nullptr) return false;
    emit(meant->mnemonic, meant->first, meant->second);
  } else if (*mnemonic == Mnemonic::Pop && style.reversePop) {
    std::vector<std::string_view> pairs;
    do {
      pairs.push_back(scanner.field(","));
    } while (acceptNextInstruction(*mnemonic, scanner));
    std::for_each(pairs.rbegin(), pairs.rend(), [&](std::string_view text) {
      Scanner pair(text);
      assembleOne(*mnemonic, pair);
    });
  } else {
    do {
      assembleOne(*mnemonic, scanner);
    } while (acceptNextInstruction(*mnemonic, scanner));
  }
  scanner.expectEnd();
  return true;
}

void Z80Instructions::assembleOne(Mnemonic mnemonic, Scanner& scanner) {
  using enum z80::Mnemonic;
  start = pass_.output.address();
  const Scoped jumping(isJump, isAnyOf(mnemonic, Jp, Jr, Djnz, Call));
  Argument first = isJump || mnemonic == Ret ? acceptCondition(mnemonic, scanner) : Operand::None;
  if (first.kind == Operand::None && !scanner.atEnd()) first = argument(scanner);
  Argument second;
  if (takesSecond(mnemonic, first.kind) && acceptComma(scanner)) second = argument(scanner);
  respell(mnemonic, first, second);

  Operand copy = Operand::None;
  const Operand shifted = isShift(mnemonic) ? first.kind : second.kind;
  if (style.relaxed && (isShift(mnemonic) || isAnyOf(mnemonic, Res, Set)) && isIndexed(shifted) &&
      acceptComma(scanner)) {
    copy = argument(scanner).kind;
  }
  if (!emit(mnemonic, first, second, copy) && !emitFake(mnemonic, first, second) &&
      !emitReread(mnemonic, first, second)) {
    refuse(mnemonic, first, second);
  }
  if (isAnyOf(mnemonic, Sub, And, Xor, Or, Cp) && first.kind == Operand::A && style.relaxed &&
      !style.doubleComma && scanner.peek() == ',') {
    const std::string other = excerpt(Scanner(scanner.rest().substr(1)).field(","));
    pass_.reporter.warn(
        {.message = fmt::format("sjasmplus makes two instructions of this: `{0} a` and `{0} {1}`",
                                nameOf(mnemonic), other),
         .help = fmt::format("if you mean one, write `{} {}`", nameOf(mnemonic), other)});
  }
}

bool Z80Instructions::acceptComma(Scanner& scanner) const {
  return scanner.peek() == ',' && scanner.adjacent(1) != ',' && scanner.accept(',');
}

bool Z80Instructions::acceptNextInstruction(Mnemonic mnemonic, Scanner& scanner) const {
  using enum z80::Mnemonic;
  if (!style.relaxed || scanner.atEnd()) return false;
  if (style.doubleComma && scanner.accept(",,")) return true;
  if (style.doubleComma && !isAnyOf(mnemonic, Inc, Dec, Push, Pop)) return false;
  if (!acceptComma(scanner)) return false;
  if (scanner.atEnd()) scanner.missing("an operand");
  return true;
}

bool Z80Instructions::takesSecond(Mnemonic mnemonic, Operand first) const {
  using enum z80::Mnemonic;
  if (isAnyOf(mnemonic, Jp, Jr, Call)) return isCondition(first);
  if (mnemonic > Cp) return isAnyOf(mnemonic, Ld, Ldi, Ldd, Ex, In, Out, Bit, Res, Set);
  if (first != Operand::A) return isPair(first);
  return isAnyOf(mnemonic, Add, Adc, Sbc) || style.doubleComma || !style.relaxed;
}

Z80Instructions::Argument Z80Instructions::argument(Scanner& scanner) {
  const char first = scanner.peek();
  const char* from = scanner.position();
  Argument result;
  if (first == '(' || first == '[') {
    readBracketed(scanner, result);
  } else if (isLetter(first)) {
    Scanner ahead = scanner;
    const Operand named = acceptRegister(ahead);
    if (named != Operand::None && ahead.atEndOfItem()) {
      result.kind = named;
      scanner = ahead;
    }
  }
  if (result.kind == Operand::None) {
    result.kind = Operand::Word;
    result.value = pass_.expression(scanner);
  }
  result.text = trimmed(scanner.since(from));
  return result;
}

Z80Operand Z80Instructions::acceptRegister(Scanner& scanner) const {
  using enum z80::Operand;
  const std::string_view word = scanner.word(registerCharacters);
  if (const Operand* named = registerNames(style.relaxed).find(word)) return *named;
  const bool isHigh = sameLetters(word, "high");
  if (!style.relaxed || (!isHigh && !sameLetters(word, "low"))) return None;
  const Operand* pair = registerNames(true).find(scanner.word(registerCharacters));
  const auto halves = halvesOf(pair != nullptr ? *pair : None);
  return isHigh ? halves.first : halves.second;
}

void Z80Instructions::readBracketed(Scanner& scanner, Argument& argument) {
  using enum z80::Operand;
  const char closer = scanner.peek() == '(' ? ')' : ']';
  Scanner inside = scanner;
  inside.skip();
  Scanner ahead = inside;
  const Operand named = acceptRegister(ahead);
  if (isAnyOf(named, IX, IY) && isAnyOf(ahead.peek(), '+', '-')) {
    ahead.accept('+');
    argument.kind = named == IX ? AtIXOffset : AtIYOffset;
    argument.value = pass_.expression(ahead);
  } else if (isAnyOf(named, BC, DE, HL, SP, IX, IY, C) && ahead.peek() == closer) {
    constexpr std::array pointers{BC, DE, HL, SP, IX, IY, C};
    constexpr std::array pointees{AtBC, AtDE, AtHL, AtSP, AtIX, AtIY, AtC};
    argument.kind = pointees[std::ranges::find(pointers, named) - pointers.begin()];
  } else {
    // `(1+2)*3` is a number, not a place in memory.
    ahead = inside;
    ahead.field(")", true);
    if (closer == ')' && (style.squareBrackets || (ahead.accept(')') && !ahead.atEndOfItem()))) {
      return;
    }
    ahead = inside;
    argument.kind = AtWord;
    argument.value = pass_.expression(ahead);
  }
  ahead.expect(closer);
  scanner = ahead;
}

/// Brings other ways of writing an instruction to Zilog's.
void Z80Instructions::respell(Mnemonic mnemonic, Argument& first, Argument& second) const {
  using enum z80::Mnemonic;
  using enum z80::Operand;
  for (Operand* kind : {&first.kind, &second.kind}) {
    if (mnemonic != Jp && isAnyOf(*kind, AtIX, AtIY))
      *kind = *kind == AtIX ? AtIXOffset : AtIYOffset;
  }
  if (!style.relaxed) return;
  const bool isAlone = second.kind == None;
  if (isAlone && isAnyOf(mnemonic, Add, Adc, Sbc) && first.kind != None) {
    second = std::exchange(first, A);
  } else if (!isAlone && isAnyOf(mnemonic, Sub, And, Xor, Or, Cp) && first.kind == A) {
    first = std::exchange(second, None);
  } else if (isAlone && mnemonic == In && first.kind == AtC) {
    second = std::exchange(first, F);
  } else if (mnemonic == Jp && isAnyOf(first.kind, HL, IX, IY)) {
    first.kind = first.kind == HL ? AtHL : first.kind == IX ? AtIX : AtIY;
  } else if (mnemonic == Ex && first.kind == AF && isAnyOf(second.kind, None, AF)) {
    second.kind = ShadowAF;
  } else if (mnemonic == Ex && isAnyOf(second.kind, DE, AtSP)) {
    std::swap(first, second);
  }
}

bool Z80Instructions::emit(Mnemonic mnemonic, const Argument& first, const Argument& second,
                           Operand copy) {
  const auto number = static_cast<uint8_t>(numberWithin(mnemonic, first, second));
  const z80::Encoding* encoding = findEncoding({mnemonic, first.kind, second.kind, copy, number});
  if (encoding != nullptr) emitEncoding(*encoding, first, second);
  return encoding != nullptr;
}

/// Where nothing else fits, `(5)` is a number, and `i`, `r` and `f` are symbols.
bool Z80Instructions::emitReread(Mnemonic mnemonic, Argument first, Argument second) {
  using enum z80::Operand;
  Argument& last = second.kind == None ? first : second;
  if (last.kind == AtWord && last.text.front() == '(') {
    last.kind = Word;
    return emit(mnemonic, first, second);
  }
  Argument& letter = isAnyOf(first.kind, I, R, F) && mnemonic != Mnemonic::Ld ? first : last;
  if (!style.relaxed || !isAnyOf(letter.kind, I, R, F)) return false;
  letter.kind = Word;
  letter.value = pass_.evaluate(letter.text);
  return emit(mnemonic, first, second);
}

/// The number that is part of the opcode, or 0.
int Z80Instructions::numberWithin(Mnemonic mnemonic, const Argument& first,
                                  const Argument& second) {
  using enum z80::Mnemonic;
  const Argument& argument = mnemonic == Out ? second : first;
  if (argument.kind != Operand::Word || !isAnyOf(mnemonic, Bit, Res, Set, Rst, Im, Out)) return 0;
  const Value& value = argument.value;
  const auto within = [&](int most, std::string_view what) {
    return pass_.checkRange(value, 0, most, what, argument.text) ? value.number : 0;
  };
  if (mnemonic == Im) return within(2, "an interrupt mode");
  if (mnemonic == Out) return within(0, "the number that `out (c)` can send");
  if (mnemonic != Rst) return within(7, "a bit number");
  if ((value.number & ~0x38) == 0) return value.number;
  if (value.isUnknown) return 0;
  pass_.reporter.error(
      {argument.text,
       fmt::format("rst goes to $00, $08 ... $38, but this is ${:02X}", value.number),
       "call goes anywhere, for 2 bytes more"});
  return 0;
}

void Z80Instructions::emitEncoding(const z80::Encoding& encoding, const Argument& first,
                                   const Argument& second) {
  const z80::Instruction& form = encoding.instruction;
  int value = 0;
  int offset = 0;
  for (const auto& [operand, argument] : {std::pair(form.first, &first), {form.second, &second}}) {
    const int size = sizeOf(operand);
    if (size == 0) continue;
    if (isIndexed(operand)) {
      // pasmo has no negative numbers, and takes any byte.
      offset =
          style.relaxed ? argument->value.number : static_cast<int16_t>(argument->value.number);
      pass_.checkRange(argument->value.with(offset), -128, style.relaxed ? 127 : 255,
                       "an index offset", argument->text);
      continue;
    }
    lastOperandAddress = pass_.output.address() + encoding.size() - size;
    value = static_cast<int>(argument->value.number);
    if (operand == Operand::Relative) {
      value = pass_.distanceTo(argument->value, argument->text, nameOf(form.mnemonic),
                               form.mnemonic == Mnemonic::Jr
                                   ? "jp reaches it, for 1 byte more"
                                   : "dec b and jp nz reach it, for 2 bytes more");
    } else if (style.relaxed) {
      warnIfCut(pass_, argument->value, size, argument->text);
    }
  }
  const auto bytes = encoding.bytes(value, offset);
  pass_.output.emit(Output::Kind::Instruction, ByteView(bytes).first(encoding.size()));
}

void Z80Instructions::refuse(Mnemonic mnemonic, const Argument& first,
                             const Argument& second) const {
  const auto shown = [](const Argument& argument) {
    return argument.text.empty() ? std::string(nameOf(argument.kind)) : excerpt(argument.text);
  };
  const std::string opening = fmt::format("{} {}", nameOf(mnemonic), shown(first));
  std::string before = first.kind == Operand::None ? std::string(nameOf(mnemonic)) : opening + ",";
  auto choices = possibleOperands(mnemonic, first.kind);
  if (choices.empty() || choices == std::vector<std::string>{"nothing"}) {
    choices = possibleOperands(mnemonic, std::nullopt);
    before = nameOf(mnemonic);
  }
  const std::string whole = second.kind == Operand::None ? opening : opening + "," + shown(second);
  throw Mistake{{},
                fmt::format("the Z80 has no instruction `{}`", trimmed(whole)),
                fmt::format("after `{}` may come {}", before, fmt::join(choices, " "))};
}

void warnIfCut(Pass& pass, const Value& value, int size, std::string_view text) {
  const int64_t range = int64_t{1} << (8 * size);
  if (value.isUnknown || (value.number >= -range && value.number < range)) return;
  pass.reporter.warn({trimmed(text),
                      fmt::format("{} does not fit in {} bits, so it becomes {}", value.number,
                                  8 * size, value.number & (range - 1)),
                      size == 1 ? "if that is what you mean, put `low` before it" : ""});
}

}  // namespace sizelab::assembler
