#pragma once

#include <span>
#include <vector>

#include "assembler/scanner.hpp"

namespace sizelab::assembler {

struct Value {
  int64_t number = 0;
  /// Rests on a symbol that has no value yet, so the number means nothing.
  bool isUnknown = false;
  /// Rests on a symbol that is defined further down.
  bool isForward = false;
  /// Rests on a label.
  bool isAddress = false;

  /// Another number that rests on the same.
  Value with(int64_t other) const { return {other, isUnknown, isForward, isAddress}; }
};

// clang-format off
enum class Operation : uint8_t {
  Identity, Negate, Complement, Not, Low, High, Bank, LowWord, Absolute,
  Add, Subtract, Multiply, Divide, Remainder,
  AddNegated,  ///< MADS reads `a-b&c` as `a+((-b)&c)`.
  ShiftLeft, ShiftRight, ShiftRightUnsigned, Minimum, Maximum, And, Or, Xor,
  Equal, Unequal, Less, Greater, LessOrEqual, GreaterOrEqual, Both, Either,
  Choose,  ///< `a ? b : c`
};
// clang-format on

struct Operator {
  std::string_view spelling;
  Operation operation;
  int precedence;  ///< Higher binds tighter.
};

/// Of two operators that start alike, the longer comes first.
class Operators {
 public:
  template <size_t Count>
  constexpr Operators(const std::array<Operator, Count>& all) : all_(all) {
    for (const Operator& each : all) {
      const char first = each.spelling.front();
      starts_[first] = starts_[isLetter(first) ? first - 'a' + 'A' : first] = true;
    }
  }

  /// Takes the operator at the scanner, unless it binds less tightly than `precedence`.
  [[gnu::always_inline]] const Operator* accept(Scanner& scanner, int precedence) const {
    return starts_[static_cast<uint8_t>(scanner.peek())] ? search(scanner, precedence) : nullptr;
  }

 private:
  const Operator* search(Scanner& scanner, int precedence) const;

  std::span<const Operator> all_;
  std::array<bool, 256> starts_{};
};

enum class Width : uint8_t { Unsigned16, Signed32, Signed64 };

/// A dialect's expressions.
struct Arithmetic {
  Operators prefix;
  Operators infix;
  Width width = Width::Signed32;
  int truth = 1;
  std::string_view brackets = "(";
  /// `&&`, `||` and `?` do not look at an operand that cannot change the result.
  bool shortCircuits = false;
  /// MADS works through a run of `*`, `/` and `%` in pairs, so that `a*b/c*d` is `(a*b)/(c*d)`.
  bool multipliesInPairs = false;
};

/// Parses and evaluates in one go. The dialect supplies what stands between the operators.
class Evaluator {
 public:
  explicit Evaluator(const Arithmetic& arithmetic) : arithmetic_(arithmetic) {}
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  Value expression(Scanner& scanner) { return climb(scanner, 0); }

  /// An expression that is all of `text`.
  Value evaluate(std::string_view text);

 protected:
  /// A number, a string, a symbol or whatever else the dialect has.
  virtual Value primary(Scanner& scanner) = 0;
  virtual void divisionByZero(std::string_view divisor) = 0;

  /// A primary, or an expression in brackets or after a prefix operator.
  Value operand(Scanner& scanner, int precedence);

  /// Within an operand that short-circuiting leaves out.
  bool isIgnoring() const { return ignoring_ > 0; }

 private:
  Value readOperand(Scanner& scanner, int precedence);
  Value bracketed(Scanner& scanner);
  Value climb(Scanner& scanner, int precedence);
  Value climbIgnoringIf(bool ignores, Scanner& scanner, int precedence);
  Value continueWith(const Operator& infix, Value left, Scanner& scanner);
  Value multiplyInPairs(const Operator& first, Value left, Scanner& scanner);
  Value combine(Operation operation, Value left, Value right, std::string_view rightText);
  int64_t narrowed(int64_t number) const;

  const Arithmetic& arithmetic_;
  int depth_ = 0;
  int ignoring_ = 0;
};

}  // namespace sizelab::assembler
