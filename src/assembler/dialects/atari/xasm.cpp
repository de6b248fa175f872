#include <fmt/format.h>

#include "assembler/dialects/atari/atari_pass.hpp"
#include "assembler/dialects/dialects.hpp"
#include "formats/atari/xex.hpp"

namespace sizelab::assembler {
namespace {

constexpr Alphabet xasmNames("_?");

/// An operand ends at the first blank, and whatever follows it is a comment.
class Xasm final : public AtariPass {
 public:
  using AtariPass::AtariPass;

 private:
  struct Directive {
    void (*carryOut)(Xasm&, Scanner&);
    Role role = Role::None;
    bool hasOperand = true;
  };

  static const Keywords<Directive>& directives();

  Role roleOf(const Statement& statement) const override {
    Scanner scanner(statement.text);
    if (statement.inFirstColumn) scanner.word(xasmNames);
    const Directive* directive = directives().find(scanner.word(xasmNames));
    return directive != nullptr ? directive->role : Role::None;
  }

  void statement(Scanner& scanner, bool inFirstColumn) override {
    const bool hasLabel = inFirstColumn && scanner.peek() != ':';
    const std::string label = hasLabel ? nameToDefine(scanner.name(xasmNames)) : "";
    if (hasLabel && !isAnyOf(scanner.adjacent(), '\0', ' ', '\t')) scanner.missing("a blank");
    markOperation(scanner);
    if (hasLabel && scanner.accept("equ")) {
      define(label, evaluate(scanner.field(" ")), Symbols::Kind::Constant);
    } else {
      if (hasLabel) define(label, here(), Symbols::Kind::Label);
      if (scanner.atEnd() || isAnyOf(scanner.peek(), '*', '|')) return;
      scanner.accept(':') ? repeat(scanner) : operations(scanner.word(xasmNames), scanner);
    }
    if (scanner.atEnd()) return;
    hasBareComments = true;
    const bool looksLikeOperand = isAnyOf(scanner.peek(), '+', '-', '/', '&', ',') &&
                                  scanner.rest().size() > 1 &&
                                  scanner.adjacent(1) != scanner.peek();
    if (looksLikeOperand && !cutOperand_) cutOperand_ = reporter.placeOf(scanner.rest());
    hasProse_ = hasProse_ || !looksLikeOperand;
  }

  /// An author who writes other comments without `;` knows the rule.
  void finish() override {
    if (!cutOperand_ || hasProse_) return;
    doubt(*cutOperand_, "the operand ends at the blank, so xasm takes this for a comment");
  }

  void repeat(Scanner& scanner) {
    Scanner countText(scanner.field(" "));
    const int count = countIn(countText);
    countText.expectEnd();
    const Scanner start = scanner;
    scanner.takeRest();
    for (int turn = 0; turn < count; ++turn) {
      spendOn(start.rest());
      const Scoped counting(counter, turn);
      scanner = start;
      operations(scanner.word(xasmNames), scanner);
    }
  }

  void operation(std::string_view word, Scanner& scanner) override {
    if (word.empty()) scanner.missing("an instruction");
    if (!isAnyOf(scanner.adjacent(), '\0', ' ', '\t')) scanner.missing("a blank");
    if (const auto* command = instructions.commandNamed(word)) {
      const Scoped star(commandAddress, output.address());
      return unit([&] { instructions.assemble(*command, scanner); });
    }
    const Directive* directive = directives().find(word);
    if (directive == nullptr)
      unknownOperation(word, Speller(word).considerAll(directives().words()));
    Scanner operand(directive->hasOperand ? scanner.field(" ") : "");
    directive->carryOut(*this, operand);
    operand.expectEnd();
  }

  /// `?loop` belongs to the last label with no `?` in it.
  std::string fullName(std::string_view name) const {
    return (name.starts_with('?') ? mainLabel_ : "") + std::string(name);
  }

  std::string nameToDefine(std::string_view label) {
    if (label.find('?') == std::string::npos) mainLabel_ = label;
    return fullName(label);
  }

  Value namedValue(Scanner& scanner) override {
    if (scanner.accept('^')) return hardwareRegister(scanner.adjacentWord(alphanumerics));
    const std::string_view name = scanner.word(xasmNames);
    if (name.empty()) scanner.missing("a value");
    return valueOf(name.starts_with('?') ? symbols.find(fullName(name)) : symbols.find(name), name);
  }

  /// `^4b` is $D40B.
  static Value hardwareRegister(std::string_view digits) {
    const int64_t number = parseDigits(digits, 16, digits);
    if (digits.size() != 2 || number > 0x4F) {
      throw Mistake{digits, "a hardware register is ^00..^4f"};
    }
    return {0xD000 + (number < 0x20 ? number : (number & 0xF0) << 4 | (number & 0x0F))};
  }

  /// Takes `a:`, which forces a header, or `f:`, which also repeats $FF $FF.
  void acceptHeaderRequest(Scanner& scanner) {
    const bool marks = scanner.accept("f:");
    if (marks || scanner.accept("a:")) output.endPiece(marks);
  }

  void origin(Scanner& scanner) {
    if (scanner.accept("r:")) return output.runAt(addressIn(scanner));
    acceptHeaderRequest(scanner);
    const int address = addressIn(scanner);
    setOrigin(address, address);
  }

  bool setOption(char letter, bool isOn) override {
    if (letter == 'g' && isOn) unsupported("the Atari 5200");
    return AtariPass::setOption(letter, isOn) || isAnyOf(letter, 'g', 'u', '?');
  }

  std::string mainLabel_;
  std::optional<SourcePlace> cutOperand_;
  bool hasProse_ = false;
};

const Keywords<Xasm::Directive>& Xasm::directives() {
  using P = Xasm&;
  using In = Scanner&;
  // clang-format off
  static const Keywords<Directive> all{
      {"dta", {[](P p, In in) { p.emitData(in, 'b'); }}},
      {"org", {[](P p, In in) { p.origin(in); }}},
      {"run", {[](P p, In in) { p.acceptHeaderRequest(in); p.setVector(xex::runVector, in); }}},
      {"ini", {[](P p, In in) { p.acceptHeaderRequest(in); p.setVector(xex::initVector, in); }}},
      {"opt", {[](P p, In in) { p.setOptions(in); }}},
      {"icl", {[](P p, In in) { p.include(in, ".asx"); }}},
      {"ins", {[](P p, In in) { p.unit([&] { p.output.emit(Output::Kind::Data, p.binaryFile(in)); }); }}},
      {"ert", {[](P p, In in) { p.failIf(in); }}},
      {"equ", {[](P, In) { throw Mistake{{}, "this needs a label before it, in the first column"}; }}},
      {"end", {[](P p, In) { p.leave(Exit::File); }, Role::None, false}},
      {"ift", {[](P p, In in) { p.beginIf([&] { return p.holds(in); }); }, Role::If}},
      {"eli", {[](P p, In in) { p.beginElse([&] { return p.holds(in); }); in.takeRest(); }, Role::Else}},
      {"els", {[](P p, In) { p.beginElse([] { return true; }); }, Role::Else, false}},
      {"eif", {[](P p, In) { p.endIf(); }, Role::EndIf, false}},
  };
  // clang-format on
  return all;
}

// clang-format off
constexpr auto xasmPrefixes = std::to_array<Operator>({
    {"<", Operation::Low, 7}, {">", Operation::High, 7}, {"-", Operation::Negate, 7},
    {"+", Operation::Identity, 7}, {"~", Operation::Complement, 7}, {"!", Operation::Not, 3}});

constexpr auto xasmInfixes = std::to_array<Operator>({
    {"+", Operation::Add, 5}, {"-", Operation::Subtract, 5},
    {"&&", Operation::Both, 2}, {"||", Operation::Either, 1},
    {"*", Operation::Multiply, 6}, {"/", Operation::Divide, 6}, {"%", Operation::Remainder, 6},
    {"&", Operation::And, 6}, {"<<", Operation::ShiftLeft, 6}, {">>", Operation::ShiftRight, 6},
    {"|", Operation::Or, 5}, {"^", Operation::Xor, 5},
    {"==", Operation::Equal, 4}, {"=", Operation::Equal, 4},
    {"<>", Operation::Unequal, 4}, {"!=", Operation::Unequal, 4},
    {"<=", Operation::LessOrEqual, 4}, {">=", Operation::GreaterOrEqual, 4},
    {"<", Operation::Less, 4}, {">", Operation::Greater, 4}});
// clang-format on

}  // namespace

constinit const Syntax xasmSyntax{
    .dialect = Dialect::Xasm,
    .lines = {.starComments = true},
    .arithmetic = {.prefix = xasmPrefixes, .infix = xasmInfixes, .brackets = "["},
    .caseSensitive = false,
    .makePass = newPass<Xasm>};

}  // namespace sizelab::assembler
