#include "assembler/expression.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/scoped.hpp"

namespace sizelab::assembler {
namespace {

[[noreturn]] void refuseNesting() {
  throw Mistake{{}, fmt::format("an expression may nest {} deep at most", limits::nesting)};
}

/// Sums and products wrap around, so they are done without sign.
int64_t calculate(Operation operation, int64_t left, int64_t right, const Arithmetic& arithmetic) {
  using enum Operation;
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(right);
  const int truth = arithmetic.truth;
  const bool isWide = arithmetic.width == Width::Signed64;
  const uint64_t shift = b % (isWide ? 64 : 32);
  switch (operation) {
    case Identity: return right;
    case Negate: return -b;
    case Complement: return ~b;
    case Not: return truth * (right == 0);
    case Low: return b & 0xFF;
    case High: return b >> 8 & 0xFF;
    case Bank: return b >> 16 & 0xFF;
    case LowWord: return b & 0xFFFF;
    case Absolute: return right < 0 ? -b : b;
    case Add:
    case AddNegated: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case Divide: return right == -1 ? -a : left / right;
    case Remainder: return right == -1 ? 0 : left % right;
    case ShiftLeft: return a << shift;
    case ShiftRight: return left >> shift;
    case ShiftRightUnsigned: return (isWide ? a : a & UINT32_MAX) >> shift;
    case Minimum: return std::min(left, right);
    case Maximum: return std::max(left, right);
    case And: return left & right;
    case Or: return left | right;
    case Xor: return left ^ right;
    default: break;
  }
  // Where numbers are wide, comparisons still look at 32 bits.
  const auto order = static_cast<int32_t>(left) <=> static_cast<int32_t>(right);
  switch (operation) {
    case Equal: return truth * std::is_eq(order);
    case Unequal: return truth * std::is_neq(order);
    case Less: return truth * std::is_lt(order);
    case Greater: return truth * std::is_gt(order);
    case LessOrEqual: return truth * std::is_lteq(order);
    case GreaterOrEqual: return truth * std::is_gteq(order);
    case Both: return truth * (left != 0 && right != 0);
    default: return truth * (left != 0 || right != 0);
  }
}

}  // namespace

const Operator* Operators::search(Scanner& scanner, int precedence) const {
  const char first = lowerCase(scanner.adjacent());
  for (const Operator& candidate : all_) {
    if (candidate.spelling.front() != first) continue;
    Scanner ahead = scanner;
    if (!(candidate.spelling.size() == 1 ? ahead.accept(first) : ahead.accept(candidate.spelling)))
      continue;
    if (candidate.precedence < precedence) return nullptr;
    if (candidate.operation != Operation::AddNegated) scanner = ahead;
    return &candidate;
  }
  return nullptr;
}

Value Evaluator::evaluate(std::string_view text) {
  Scanner scanner(text);
  const Value value = expression(scanner);
  scanner.expectEnd();
  return value;
}

[[gnu::always_inline]] inline Value Evaluator::readOperand(Scanner& scanner, int precedence) {
  if (depth_ == limits::nesting) refuseNesting();
  const Scoped deeper(depth_, depth_ + 1);
  if (const Operator* prefix = arithmetic_.prefix.accept(scanner, precedence)) {
    return combine(prefix->operation, {}, climb(scanner, prefix->precedence), {});
  }
  const char first = scanner.adjacent();
  if (isAnyOf(first, '(', '[') && arithmetic_.brackets.find(first) != std::string::npos) {
    return bracketed(scanner);
  }
  Value value = primary(scanner);
  value.number = narrowed(value.number);
  return value;
}

Value Evaluator::operand(Scanner& scanner, int precedence) {
  return readOperand(scanner, precedence);
}

Value Evaluator::bracketed(Scanner& scanner) {
  const char closer = scanner.adjacent() == '(' ? ')' : ']';
  scanner.skip();
  const Value value = expression(scanner);
  scanner.expect(closer);
  return value;
}

Value Evaluator::climb(Scanner& scanner, int precedence) {
  Value value = readOperand(scanner, precedence);
  while (const Operator* infix = arithmetic_.infix.accept(scanner, precedence)) {
    value = continueWith(*infix, value, scanner);
  }
  return value;
}

Value Evaluator::climbIgnoringIf(bool ignores, Scanner& scanner, int precedence) {
  const Scoped ignoring(ignoring_, ignoring_ + (ignores && arithmetic_.shortCircuits));
  const Scoped deeper(depth_, std::min(depth_ + 1, limits::nesting));
  return climb(scanner, precedence);
}

Value Evaluator::continueWith(const Operator& infix, Value left, Scanner& scanner) {
  using enum Operation;
  const bool holds = left.number != 0;
  if (infix.operation == Choose) {
    const Value yes = climbIgnoringIf(!holds, scanner, infix.precedence);
    scanner.expect(':');
    const Value no = climbIgnoringIf(holds, scanner, infix.precedence);
    return combine(Identity, left, holds ? yes : no, {});
  }
  if (arithmetic_.multipliesInPairs && infix.operation >= Multiply &&
      infix.operation <= Remainder) {
    return multiplyInPairs(infix, left, scanner);
  }
  const char* start = scanner.position();
  const bool isDecided = infix.operation == (holds ? Either : Both);
  const Value right = climbIgnoringIf(isDecided, scanner, infix.precedence + 1);
  return combine(infix.operation, left, right, trimmed(scanner.since(start)));
}

Value Evaluator::multiplyInPairs(const Operator& first, Value left, Scanner& scanner) {
  const Value second = climb(scanner, first.precedence + 1);
  const Operator* infix = arithmetic_.infix.accept(scanner, first.precedence);
  if (infix == nullptr) return combine(first.operation, left, second, {});
  std::vector<std::pair<Operation, Value>> terms{{Operation::Identity, left},
                                                 {first.operation, second}};
  while (infix != nullptr) {
    terms.emplace_back(infix->operation, climb(scanner, first.precedence + 1));
    infix = arithmetic_.infix.accept(scanner, first.precedence);
  }
  for (size_t gap = 1; gap < terms.size(); gap *= 2) {
    for (size_t index = 0; index + gap < terms.size(); index += 2 * gap) {
      const auto& [operation, right] = terms[index + gap];
      terms[index].second = combine(operation, terms[index].second, right, {});
    }
  }
  return terms.front().second;
}

Value Evaluator::combine(Operation operation, Value left, Value right, std::string_view rightText) {
  const Value result{0, left.isUnknown || right.isUnknown, left.isForward || right.isForward,
                     left.isAddress || right.isAddress};
  if (right.number == 0 && (operation == Operation::Divide || operation == Operation::Remainder)) {
    if (!right.isUnknown && !isIgnoring()) divisionByZero(rightText);
    return result;
  }
  return result.with(narrowed(calculate(operation, left.number, right.number, arithmetic_)));
}

int64_t Evaluator::narrowed(int64_t number) const {
  switch (arithmetic_.width) {
    case Width::Unsigned16: return static_cast<uint16_t>(number);
    case Width::Signed32: return static_cast<int32_t>(number);
    default: return number;
  }
}

}  // namespace sizelab::assembler
