#pragma once

#include <random>

#include "assembler/dialects/atari/mos6502_instructions.hpp"

namespace sizelab::assembler {

/// What MADS and xasm share: MADS grew out of xasm's syntax.
class AtariPass : public Pass {
 public:
  explicit AtariPass(Job& ofJob);

  void layOut(Program& program) override;

 protected:
  /// A piece of output has an XEX header unless its mode is this.
  static constexpr int bareMode = 1;

  /// Carries out `word`, which is not part of a pair.
  virtual void operation(std::string_view word, Scanner& scanner) = 0;

  /// One operation, or several joined by `:` that share their operand.
  void operations(std::string_view first, Scanner& scanner) {
    const bool isPaired = scanner.adjacent() == ':' && isLetter(scanner.adjacent(1));
    isPaired ? pairedOperations(first, scanner) : operation(first, scanner);
  }
  /// Carries out `work` as something that a skip or a repeat can refer to.
  void unit(const auto& work) {
    const int start = output.address();
    work();
    instructions.endUnit(start);
    if (!hasOrigin_) requireNoOutput();
  }
  [[noreturn]] void unknownOperation(std::string_view word, Speller speller);

  /// A primary other than a number, a character, `*`, `#` or `{opcode}`.
  virtual Value namedValue(Scanner& scanner) = 0;

  void setOrigin(int loadAddress, int runAddress);
  void setVector(uint16_t vector, Scanner& scanner);
  void setOptions(Scanner& scanner);
  virtual bool setOption(char letter, bool isOn);
  void include(Scanner& scanner, std::string_view extension);
  Bytes binaryFile(Scanner& scanner);
  void failIf(Scanner& scanner);
  std::string message(Scanner& scanner);

  // atari_data.cpp
  /// The items of `dta`. A number with no type of its own has `type`.
  void appendData(Scanner& scanner, char type, Bytes& bytes);
  void emitData(Scanner& scanner, char type);
  void appendNumber(const Value& value, char type, std::string_view text, Bytes& bytes);
  void appendString(Scanner& scanner, bool isScreenCode, Bytes& bytes);
  static void appendReal(std::string_view text, Bytes& bytes);
  static uint8_t screenCode(uint8_t atascii);

  const bool isMads;
  Mos6502Instructions instructions;
  /// What `#` stands for within a repeat.
  std::optional<int> counter;
  /// xasm reads all of a command's operands before it writes any of it.
  std::optional<int> commandAddress;
  bool hasHeaders = true;
  /// Set by any value that is not a plain number or character.
  bool mayVary = false;

 private:
  void pairedOperations(std::string_view first, Scanner& scanner);
  void requireNoOutput();
  void appendItem(Scanner& scanner, char type, Bytes& bytes);
  void appendComposite(Scanner& scanner, char type, Bytes& bytes);
  void appendExpression(Scanner& scanner, char type, Bytes& bytes);
  void appendSeries(std::string_view function, Scanner& scanner, char type, Bytes& bytes);
  int stringOffset(Scanner& scanner);
  Value primary(Scanner& scanner) final;
  Value binaryNumber(Scanner& scanner) const;
  Value counterValue(Scanner& scanner) const;
  Value opcode(Scanner& scanner);
  Value character(Scanner& scanner) const;

  bool hasOrigin_ = false;
  bool mayJoinNextOrigin_ = false;
  Bytes item_;               ///< What appendData adds to this is emitted at once.
  std::minstd_rand random_;  ///< Never seeded, so that a source always gives the same bytes.
};

}  // namespace sizelab::assembler
