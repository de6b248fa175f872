#pragma once

#include "assembler/pass.hpp"
#include "cpu/z80/encoding.hpp"

namespace sizelab::assembler {

/// What a dialect allows beyond Zilog's syntax.
struct Z80Style {
  /// sjasmplus's freedoms: `add b`, `jp hl`, `ld a,xh`, `push af,bc`, undocumented instructions.
  bool relaxed = false;
  bool fakes = false;
  /// `,,` stands between the operands of one instruction and the next.
  bool doubleComma = false;
  bool reversePop = false;
  /// Round brackets only group, and memory needs square ones.
  bool squareBrackets = false;
};

/// Turns Z80 mnemonics and their operands into bytes.
class Z80Instructions {
 public:
  using Mnemonic = z80::Mnemonic;
  using Operand = z80::Operand;

  struct Argument {
    Argument(Operand ofKind = Operand::None) : kind(ofKind) {}

    Operand kind;  ///< Any number is Word, and any number in brackets is AtWord.
    Value value;
    std::string_view text;
  };

  explicit Z80Instructions(Pass& pass) : pass_(pass) {}

  static const Keywords<Mnemonic>& mnemonics();

  Z80Style style;
  /// Where the instruction being read starts.
  int start = 0;
  /// Where the last instruction's number or address lies, if it had one.
  std::optional<int> lastOperandAddress;
  /// While the operand of a jump or call is being read.
  bool isJump = false;

  /// False if `word` is not a mnemonic.
  bool assemble(std::string_view word, Scanner& scanner);

 private:
  void assembleOne(Mnemonic mnemonic, Scanner& scanner);
  bool acceptComma(Scanner& scanner) const;
  bool acceptNextInstruction(Mnemonic mnemonic, Scanner& scanner) const;
  bool takesSecond(Mnemonic mnemonic, Operand first) const;

  Argument argument(Scanner& scanner);
  Operand acceptRegister(Scanner& scanner) const;
  void readBracketed(Scanner& scanner, Argument& argument);

  void respell(Mnemonic mnemonic, Argument& first, Argument& second) const;
  bool emit(Mnemonic mnemonic, const Argument& first = {}, const Argument& second = {},
            Operand copy = Operand::None);
  bool emitReread(Mnemonic mnemonic, Argument first, Argument second);
  int numberWithin(Mnemonic mnemonic, const Argument& first, const Argument& second);
  void emitEncoding(const z80::Encoding& encoding, const Argument& first, const Argument& second);
  [[noreturn]] void refuse(Mnemonic mnemonic, const Argument& first, const Argument& second) const;

  // sjasmplus's fake instructions.
  bool emitFake(Mnemonic mnemonic, const Argument& first, const Argument& second);
  bool fakeShift(Mnemonic mnemonic, Operand pair);
  bool fakeArithmetic(Mnemonic mnemonic, Operand target, Operand source);
  bool fakePairLoad(Operand target, Operand source);
  bool fakeMemoryLoad(Mnemonic mnemonic, const Argument& first, const Argument& second);

  /// The high and low registers of a pair, or None twice.
  static std::pair<Operand, Operand> halvesOf(Operand pair);

  Pass& pass_;
};

/// Warns, as sjasmplus does, if a number does not fit in `size` bytes with or without sign.
void warnIfCut(Pass& pass, const Value& value, int size, std::string_view text);

}  // namespace sizelab::assembler
