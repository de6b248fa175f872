#include <fmt/format.h>

#include <map>
#include <set>

#include "assembler/dialects/dialects.hpp"
#include "assembler/dialects/spectrum/z80_pass.hpp"

namespace sizelab::assembler {
namespace {

constexpr Alphabet pasmoNames("_?@.$");

bool startsPasmoName(char character) {
  return pasmoNames.has(character) && !isDigit(character) && character != '$';
}

/// Takes what follows a backslash in double quotes.
char pasmoEscape(Scanner& scanner) {
  const char letter = scanner.adjacent();
  const int base = lowerCase(letter) == 'x' ? 16 : isDigit(letter) ? 8 : 0;
  if (base != 8) scanner.skip(letter != '\0');
  if (base == 0) {
    const size_t known = std::string_view("nrta").find(letter);
    return known == std::string_view::npos ? letter : "\n\r\t\a"[known];
  }
  const std::string_view longest = scanner.rest().substr(0, base == 16 ? 2 : 3);
  const std::string_view digits = longest.substr(
      0, longest.find_first_not_of(base == 16 ? "0123456789abcdefABCDEF" : "01234567"));
  scanner.skip(digits.size());
  return static_cast<char>(parseDigits(digits, base, longest));
}

class Pasmo final : public Z80Pass {
 public:
  explicit Pasmo(Job& ofJob) : Z80Pass(ofJob) { blocksCloseConditionals = true; }

 private:
  struct Directive {
    void (*carryOut)(Pasmo&, Scanner&);
    Role role = Role::None;
    bool ownsLabel = false;
  };

  /// A PROC, or one run through a macro or a repeat.
  struct Scope {
    int number = 0;
    bool isProcedure = false;
    std::set<std::string, std::less<>> locals;
    std::span<const std::string> parameters;
    std::vector<std::string> arguments;
  };

  static const Keywords<Directive>& directives();

  /// Any word that is not reserved is a label, wherever it stands.
  std::string_view takeLabel(Scanner& scanner) const {
    if (isDigit(scanner.peek())) scanner.word(alphanumerics);  // A line number.
    Scanner ahead = scanner;
    const std::string_view word = ahead.word(pasmoNames);
    if (Z80Instructions::mnemonics().find(word) != nullptr || directives().find(word) != nullptr ||
        macros_.contains(word)) {
      return {};
    }
    ahead.accept(':');
    scanner = ahead;
    return word;
  }

  Role roleOf(const Statement& statement) const override {
    Scanner scanner(statement.text);
    takeLabel(scanner);
    const Directive* directive = directives().find(scanner.word(pasmoNames));
    return directive != nullptr ? directive->role : Role::None;
  }

  void statement(Scanner& scanner, bool inFirstColumn) override {
    instructions.start = output.address();
    pendingLabel = takeLabel(scanner);
    if (!inFirstColumn && pendingLabel == reporter.statement->text) {
      loneWords_.emplace_back(fullName(pendingLabel), reporter.operation);
    }
    markOperation(scanner);
    const std::string_view word = scanner.word(pasmoNames);
    const Directive* directive = directives().find(word);
    if (!pendingLabel.empty() && (directive == nullptr || !directive->ownsLabel)) {
      defineLabel(here(), Symbols::Kind::Label);
    }
    if (directive != nullptr) {
      directive->carryOut(*this, scanner);
    } else if (const auto macro = macros_.find(word); macro != macros_.end()) {
      const Macro called = macro->second;
      const size_t outside = enter(called.parameters, arguments(scanner));
      runMacro(macro->first, called.body);
      scopes_.resize(outside);
    } else if (!instructions.assemble(word, scanner) && !word.empty()) {
      blameWord(word);
    }
    if (word.empty() && !scanner.atEnd() && !pendingLabel.empty()) blameWord(pendingLabel);
    scanner.expectEnd();
  }

  void finish() override {
    for (const auto& [name, place] : loneWords_) {
      if (!symbols.isUsed(name)) {
        doubt(place, "this is not an instruction, so pasmo takes it for a label");
      }
    }
  }

  /// In `lf a,1` the label is the likelier mistake.
  [[noreturn]] void blameWord(std::string_view word) {
    const std::string_view blamed =
        pendingLabel.empty() || reporter.statement->inFirstColumn ? word : pendingLabel;
    unknownOperation(blamed, Speller(blamed).considerAll(directives().words()));
  }

  std::string fullName(std::string_view written) const {
    std::string name(written);
    std::erase(name, '$');
    for (size_t index = scopes_.size(); index-- > 0;) {
      const Scope& scope = scopes_[index];
      if (scope.locals.contains(name)) {
        return fmt::format("{}{}{}", scope.number, privateMark, name);
      }
    }
    return name;
  }

  void defineLabel(Value value, Symbols::Kind kind) {
    if (pendingLabel.empty()) throw Mistake{{}, "this directive needs a label before it"};
    define(fullName(pendingLabel), value, kind);
  }

  bool isDefined(Scanner& scanner) {
    return symbols.isDefinedAbove(fullName(scanner.name(pasmoNames)));
  }

  Value primary(Scanner& scanner) override {
    const char first = scanner.peek();
    const char* start = scanner.position();
    if (isDigit(first)) return {parseNumber(scanner.word(pasmoNames), false)};
    if (isQuote(first)) {
      const std::string text = string(scanner);
      if (text.size() == 1) return {static_cast<uint8_t>(text[0])};
      throw Mistake{scanner.since(start), "only a single character can be a number"};
    }
    if (isAnyOf(first, '$', '#', '%', '&')) {
      scanner.skip();
      int base = first == '%' ? 2 : 16;
      if (first == '&' && isAnyOf(lowerCase(scanner.adjacent()), 'h', 'o', 'x')) {
        base = lowerCase(scanner.adjacent()) == 'o'   ? 8
               : lowerCase(scanner.adjacent()) == 'x' ? 2
                                                      : 16;
        scanner.skip();
      }
      const std::string_view digits = scanner.adjacentWord(pasmoNames);
      if (first == '$' && digits.empty()) return here().with(instructions.start);
      return {parseDigits(digits, base, scanner.since(start))};
    }
    if (scanner.accept("defined")) return {-isDefined(scanner)};
    if (scanner.accept("nul")) return {-scanner.takeRest().empty()};
    if (!startsPasmoName(first)) scanner.missing("a value");
    const std::string_view name = scanner.word(pasmoNames);
    return valueOf(symbols.find(fullName(name)), name);
  }

  std::string string(Scanner& scanner) override {
    if (scanner.peek() == '\'') return scanner.plainString();
    std::string text;
    for (Scanner inside(scanner.quoted(true)); inside.adjacent() != '\0';) {
      const char character = inside.adjacent();
      inside.skip();
      text += character == '\\' ? pasmoEscape(inside) : character;
    }
    return text;
  }

  static std::string_view fileName(Scanner& scanner) {
    return isQuote(scanner.peek()) ? scanner.quoted() : scanner.field(" ");
  }

  bool expand(std::string_view text, std::string& expanded) override {
    if (std::ranges::all_of(scopes_, [](const Scope& scope) { return scope.parameters.empty(); })) {
      return false;
    }
    const auto startsWord = [](char character) {
      return pasmoNames.has(character) || character == '#';
    };
    rewriteNames(text, expanded, startsWord, [&](Scanner& scanner) {
      if (scanner.accept("##")) {
        expanded.resize(expanded.find_last_not_of(" \t") + 1);
        scanner.peek();
        return;
      }
      const char* start = scanner.position();
      scanner.acceptAdjacent('#');
      scanner.adjacentWord(pasmoNames);
      expanded += argumentFor(scanner.since(start));
    });
    return expanded != text;
  }

  std::string_view argumentFor(std::string_view name) {
    spend(std::ssize(scopes_) / 16);
    for (size_t index = scopes_.size(); index-- > 0;) {
      const Scope& scope = scopes_[index];
      const size_t place = std::ranges::find(scope.parameters, name) - scope.parameters.begin();
      if (place == scope.parameters.size()) continue;
      return place < scope.arguments.size() ? scope.arguments[place] : std::string_view();
    }
    return name;
  }

  static std::vector<std::string> arguments(Scanner& scanner) {
    std::vector<std::string> all;
    all.reserve(4);
    while (all.empty() ? !scanner.atEnd() : scanner.accept(',')) {
      all.emplace_back(scanner.field(",", true));
    }
    return all;
  }

  /// Returns how many scopes there were before.
  size_t enter(std::span<const std::string> parameters = {}, std::vector<std::string> given = {}) {
    spend(std::ssize(scopes_) / 16);
    scopes_.push_back({++scopeCount_, false, {}, parameters, std::move(given)});
    return scopes_.size() - 1;
  }

  void endProcedure() {
    if (!innermostScope().isProcedure) throw Mistake{{}, "there is no PROC to end here"};
    scopes_.pop_back();
  }

  Scope& innermostScope() {
    if (scopes_.empty()) throw Mistake{{}, "this belongs in a PROC, a macro or a repeat"};
    return scopes_.back();
  }

  void defineMacro(Scanner& scanner) {
    const Block body = takeBlock("ENDM");
    const std::string name(pendingLabel.empty() ? scanner.name(pasmoNames) : pendingLabel);
    scanner.accept(',');
    macros_[name] = {arguments(scanner), body};
  }

  void repeat(Scanner& scanner) {
    const Block body = takeBlock("ENDM");
    const int count = countIn(scanner);
    const std::string counter(scanner.accept(',') ? scanner.name(pasmoNames) : "");
    int64_t value = scanner.accept(',') ? expression(scanner).number : 0;
    const int64_t step = scanner.accept(',') ? expression(scanner).number : 1;
    bool goesOn = true;
    for (int turn = 0; turn < count && goesOn; ++turn, value += step) {
      const size_t outside = enter();
      if (!counter.empty()) {
        scopes_.back().locals.insert(counter);
        define(fullName(counter), {value}, Symbols::Kind::Variable);
      }
      goesOn = runBlock(body);
      scopes_.resize(outside);
    }
  }

  void repeatForEach(Scanner& scanner) {
    const Block body = takeBlock("ENDM");
    const std::string parameter(scanner.name(pasmoNames));
    scanner.expect(',');
    for (const std::string& argument : arguments(scanner)) {
      const size_t outside = enter({&parameter, 1}, {argument});
      const bool goesOn = runBlock(body);
      scopes_.resize(outside);
      if (!goesOn) break;
    }
  }

  void declareLocals(Scanner& scanner) {
    do {
      innermostScope().locals.emplace(scanner.name(pasmoNames));
    } while (scanner.accept(','));
  }

  void shiftArguments() {
    std::vector<std::string>& given = innermostScope().arguments;
    if (!given.empty()) given.erase(given.begin());
  }

  void reserve(Scanner& scanner) {
    const int count = countIn(scanner);
    output.fill(Output::Kind::Padding, count, scanner.accept(',') ? expression(scanner).number : 0);
  }

  void setOrigin(Scanner& scanner) {
    output.moveTo(addressIn(scanner));
    if (!pendingLabel.empty()) defineLabel(here(), Symbols::Kind::Label);
  }

  std::map<std::string, Macro, std::less<>> macros_;
  std::vector<Scope> scopes_;
  int scopeCount_ = 0;
  std::vector<std::pair<std::string, SourcePlace>> loneWords_;  ///< Indented, and with no colon.
};

const Keywords<Pasmo::Directive>& Pasmo::directives() {
  using enum Symbols::Kind;
  using enum Output::Kind;
  using In = Scanner&;
  // clang-format off
  static const Keywords<Directive> all{
      {"org", {[](Pasmo& p, In in) { p.setOrigin(in); }, Role::None, true}},
      {"equ", {[](Pasmo& p, In in) { p.defineLabel(p.expression(in), Constant); }, Role::None, true}},
      {"defl", {[](Pasmo& p, In in) { p.defineLabel(p.expression(in), Variable); }, Role::None, true}},
      {"db defb defm", {[](Pasmo& p, In in) { p.output.emit(Data, p.items(in)); }}},
      {"dw defw", {[](Pasmo& p, In in) { p.emitNumbers(in, 2); }}},
      {"ds defs", {[](Pasmo& p, In in) { p.reserve(in); }}},
      {"incbin", {[](Pasmo& p, In in) { p.output.emit(Data, p.job.sources.binary(fileName(in), p.currentFile())); }}},
      {"include", {[](Pasmo& p, In in) { p.runFile(p.job.sources.source(fileName(in), p.currentFile())); }}},
      {"end", {[](Pasmo& p, In in) { p.end(in); }}},
      {"if", {[](Pasmo& p, In in) { p.beginIf([&] { return p.holds(in); }); }, Role::If}},
      {"ifdef", {[](Pasmo& p, In in) { p.beginIf([&] { return p.isDefined(in); }); }, Role::If}},
      {"ifndef", {[](Pasmo& p, In in) { p.beginIf([&] { return !p.isDefined(in); }); }, Role::If}},
      {"else", {[](Pasmo& p, In) { p.beginElse([] { return true; }); }, Role::Else}},
      {"endif", {[](Pasmo& p, In) { p.endIf(); }, Role::EndIf}},
      {"macro", {[](Pasmo& p, In in) { p.defineMacro(in); }, Role::Open, true}},
      {"rept", {[](Pasmo& p, In in) { p.repeat(in); }, Role::Open}},
      {"irp", {[](Pasmo& p, In in) { p.repeatForEach(in); }, Role::Open}},
      {"endm", {[](Pasmo&, In) { throw Mistake{{}, "there is no macro or repeat to end here"}; }, Role::Close}},
      {"exitm", {[](Pasmo& p, In) { p.leave(Exit::Innermost); }}},
      {".shift", {[](Pasmo& p, In) { p.shiftArguments(); }}},
      {"proc", {[](Pasmo& p, In) { p.scopes_[p.enter()].isProcedure = true; }}},
      {"endp", {[](Pasmo& p, In) { p.endProcedure(); }}},
      {"local", {[](Pasmo& p, In in) { p.declareLocals(in); }}},
      {"public", {[](Pasmo&, In in) { in.takeRest(); }}},
      {".error", {[](Pasmo&, In in) { throw Mistake{{}, excerpt(in.rest())}; }}},
      {".warning", {[](Pasmo& p, In in) { p.reporter.warn({{}, excerpt(in.takeRest())}); }}},
  };
  // clang-format on
  return all;
}

// A sign binds less tightly than a sum, and HIGH and LOW hardly at all: -1+2 is -3.
// clang-format off
constexpr auto pasmoPrefixes = std::to_array<Operator>({
    {"high", Operation::High, 2}, {"low", Operation::Low, 2},
    {"not", Operation::Complement, 7}, {"~", Operation::Complement, 7}, {"!", Operation::Not, 7},
    {"+", Operation::Identity, 7}, {"-", Operation::Negate, 7}});

constexpr auto pasmoInfixes = std::to_array<Operator>({
    {"+", Operation::Add, 9}, {"-", Operation::Subtract, 9},
    {"*", Operation::Multiply, 10}, {"/", Operation::Divide, 10},
    {"%", Operation::Remainder, 10}, {"mod", Operation::Remainder, 10},
    {"<<", Operation::ShiftLeft, 10}, {"shl", Operation::ShiftLeft, 10},
    {">>", Operation::ShiftRight, 10}, {"shr", Operation::ShiftRight, 10},
    {"=", Operation::Equal, 8}, {"eq", Operation::Equal, 8},
    {"!=", Operation::Unequal, 8}, {"ne", Operation::Unequal, 8},
    {"<=", Operation::LessOrEqual, 8}, {"le", Operation::LessOrEqual, 8},
    {">=", Operation::GreaterOrEqual, 8}, {"ge", Operation::GreaterOrEqual, 8},
    {"<", Operation::Less, 8}, {"lt", Operation::Less, 8},
    {">", Operation::Greater, 8}, {"gt", Operation::Greater, 8},
    {"&&", Operation::Both, 4}, {"||", Operation::Either, 3},
    {"&", Operation::And, 6}, {"and", Operation::And, 6},
    {"|", Operation::Or, 5}, {"or", Operation::Or, 5}, {"xor", Operation::Xor, 5},
    {"?", Operation::Choose, 1}});
// clang-format on

}  // namespace

constinit const Syntax pasmoSyntax{.dialect = Dialect::Pasmo,
                                   .lines = {.z80Quotes = true},
                                   .arithmetic = {.prefix = pasmoPrefixes,
                                                  .infix = pasmoInfixes,
                                                  .width = Width::Unsigned16,
                                                  .truth = -1,
                                                  .shortCircuits = true},
                                   .makePass = newPass<Pasmo>};

}  // namespace sizelab::assembler
