#pragma once

#include "assembler/pass.hpp"
#include "cpu/mos6502/encoding.hpp"

namespace sizelab::assembler {

/// Turns 6502 mnemonics, and the pseudo commands of MADS and xasm, into bytes.
class Mos6502Instructions {
 public:
  using Mnemonic = mos6502::Mnemonic;

  /// What a mnemonic or pseudo command stands for.
  struct Command {
    // clang-format off
    enum class Kind : uint8_t {
      Plain, Repeat, Skip, Jump, Sum, SumByte, SumWord, Increment, Decrement, Compare,
      MoveByte, MoveWord, PushAll, PullAll, ShortNop, LongNop,
    };
    // clang-format on

    Kind kind = Kind::Plain;
    Mnemonic mnemonic = Mnemonic::Nop;  ///< The instruction at its heart.
    int operands = 0;                   ///< At least.
    int bytes = 1;                      ///< How wide its operands are.
    bool isMadsOnly = false;
    /// A usual name that MADS lacks, so a macro may have it.
    bool isAlias = false;
  };

  enum class Size : uint8_t { Any, Byte, Word };

  Mos6502Instructions(Pass& pass, bool isMads) : pass_(pass), isMads_(isMads) {}

  static const Keywords<Command>& commands();
  static Size sizeNamed(std::string_view suffix);
  [[gnu::always_inline]] const Command* commandNamed(std::string_view word) const {
    const Command* command = commands_.find(word);
    return command != nullptr && (isMads_ || !command->isMadsOnly) ? command : nullptr;
  }

  /// Defines MADS's label within an operand, as in `lda speed:#0`.
  std::function<void(std::string_view)> defineOperandLabel;
  /// MADS's `opt r+`: moves do not load what an earlier move has loaded.
  bool reusesLoads = false;
  void forgetRegisters() { loaded_ = {}; }
  void forgetLoads() { followsMove_ = false; }

  /// Takes the operands that the command needs from the scanner.
  void assemble(const Command& command, Scanner& scanner, Size size = Size::Any);

  /// What `{lda #}` stands for.
  uint8_t opcodeOf(std::string_view instruction);

  bool isSkipping() const { return skip_.has_value(); }

  /// Call after anything that a skip may skip or a repeat repeat, with the address it began at.
  void endUnit(int start) {
    if (pass_.output.address() == start) return;
    previousUnit_ = start;
    if (skip_) land(*skip_);
    if (skip_ || newSkip_) skip_ = std::exchange(newSkip_, std::nullopt);
  }

  // For the code that MADS's directives make.
  void compare(std::string_view left, std::string_view right, int bytes, bool omitsZero);
  void jumpIf(Mnemonic branch, const Value& target);
  void jump(const Value& target);
  void call(const Value& target);
  void assembleText(std::string_view instruction);

 private:
  struct Operand {
    enum class Shape : uint8_t { None, Accumulator, Immediate, Direct, Indirect };

    Shape shape = Shape::None;
    Value value;
    std::string_view text;
    char index = '\0';         ///< 'x' or 'y'.
    int step = 0;              ///< `,x+` is followed by inx.
    bool clearsIndex = false;  ///< xasm's `(zp),0`.
    Size size = Size::Any;

    bool isIndirectY() const { return shape == Shape::Indirect && index == 'y'; }
  };

  /// A branch whose distance is filled in when its target is reached.
  struct ForwardBranch {
    int from = 0;                                   ///< The address after it.
    std::optional<std::pair<size_t, size_t>> byte;  ///< Its piece, and its offset in that.
  };

  // mos6502_instructions.cpp
  /// Takes any label off `text`, so that it can be read again.
  Operand read(std::string_view& text);
  void readImmediate(Scanner& scanner, Operand& operand);
  void readIndex(Scanner& scanner, Operand& operand, char only);
  Value valueOrBlank(Scanner& scanner);
  /// Byte `number` of a wider operand.
  Operand readByte(std::string_view& text, int number);
  mos6502::Encoding choose(Mnemonic mnemonic, const Operand& operand) const;
  int branchDistance(Mnemonic mnemonic, const Operand& operand);
  void emit(Mnemonic mnemonic, const Operand& operand);
  void emit(Mnemonic mnemonic) { emit(mnemonic, Operand()); }
  void emitBytes(const mos6502::Encoding& encoding, int value);
  ForwardBranch branchForward(Mnemonic mnemonic);
  void land(const ForwardBranch& branch);

  // mos6502_commands.cpp
  void assemblePseudo(const Command& command, Scanner& scanner);
  void emitIdle(const Command& command, std::string_view text);
  void jumpIf(Mnemonic branch, const Operand& target);
  void increment(std::string_view text, int bytes);
  void decrement(std::string_view text, int bytes);
  void sumByte(Mnemonic mnemonic, std::array<std::string_view, 3>& operands);
  void sumWord(Mnemonic mnemonic, std::array<std::string_view, 3>& operands);
  void prepareCarry(Mnemonic mnemonic);
  void load(Mnemonic mnemonic, const Operand& operand);
  void moveWord(Mnemonic loading, std::string_view source, std::string_view target);
  bool reachesHighByte(Mnemonic loading, const Value& word);

  Pass& pass_;
  const Keywords<Command>& commands_ = commands();
  const bool isMads_;
  bool allowsBlanks_ = false;  ///< Within `{ }`, where an operand's value may be left out.
  std::optional<int> previousUnit_;
  std::optional<ForwardBranch> skip_;     ///< Over the current unit.
  std::optional<ForwardBranch> newSkip_;  ///< The current unit, if it is a skip.

  bool followsMove_ = false;
  bool isMovingNumber_ = false;
  std::array<std::optional<uint8_t>, 3> loaded_;  ///< A, X and Y.
};

}  // namespace sizelab::assembler
