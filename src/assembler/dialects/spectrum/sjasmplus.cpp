#include "assembler/dialects/spectrum/sjasmplus.hpp"

#include <fmt/format.h>

#include <ranges>

#include "assembler/dialects/dialects.hpp"

namespace sizelab::assembler {

Sjasmplus::Sjasmplus(Job& ofJob) : Z80Pass(ofJob) {
  instructions.style = switches_.style;
  shipment.dropsBareSpace = true;
}

const Keywords<Sjasmplus::Directive>& Sjasmplus::directives() {
  using enum Symbols::Kind;
  using enum Output::Kind;
  using P = Sjasmplus&;
  using In = Scanner&;
  constexpr int hobetaHeaderSize = 17;
  // clang-format off
  static const Keywords<Directive> all{
      {"equ", {[](P p, In in) { p.defineLabel(p.expression(in), Constant); if (in.accept(',')) p.expression(in); }, Role::None, true}},
      {"defl", {[](P p, In in) { p.defineLabel(p.expression(in), Variable); }, Role::None, true}},
      {"module", {[](P p, In in) { p.beginModule(in); }}},
      {"endmodule endmod", {[](P p, In) { p.endModule(); }}},
      {"struct", {[](P p, In in) { p.beginStructure(in); }}},
      {"opt", {[](P p, In in) { p.setOptions(in); }}},
      {"encoding", {[](P p, In in) { p.convertsToDos_ = sameLetters(p.fileName(in), "dos"); }}},

      {"db defb dm defm byte", {[](P p, In in) { p.output.emit(Data, p.items(in)); }}},
      {"dw defw word", {[](P p, In in) { p.emitNumbers(in, 2); }}},
      {"d24", {[](P p, In in) { p.emitNumbers(in, 3); }}},
      {"dd defd dword", {[](P p, In in) { p.emitNumbers(in, 4); }}},
      {"dz", {[](P p, In in) { p.emitText(in, 0, false, true); }}},
      {"dc", {[](P p, In in) { p.emitText(in, 0, true, false); }}},
      {"abyte", {[](P p, In in) { p.emitText(in, p.numberOfSize(in, 1), false, false); }}},
      {"abytez", {[](P p, In in) { p.emitText(in, p.numberOfSize(in, 1), false, true); }}},
      {"abytec", {[](P p, In in) { p.emitText(in, p.numberOfSize(in, 1), true, false); }}},
      {"dh defh hex", {[](P p, In in) { p.emitHexadecimal(in); }}},
      {"dg defg", {[](P p, In in) { p.emitGraphics(in); }}},
      {"ds defs block", {[](P p, In in) { p.reserve(in); }}},
      {"align", {[](P p, In in) { p.align(in); }}},
      {"incbin binary insert", {[](P p, In in) { p.includeBinary(in, 0); }}},
      {"inchob", {[](P p, In in) { p.includeBinary(in, hobetaHeaderSize); }}},
      {"include", {[](P p, In in) { p.runFile(p.job.sources.source(p.fileName(in), p.currentFile())); }}},

      {"if", {[](P p, In in) { p.beginIf([&] { return p.holds(in); }); }, Role::If}},
      {"ifn", {[](P p, In in) { p.beginIf([&] { return !p.holds(in); }); }, Role::If}},
      {"ifdef", {[](P p, In in) { p.beginIf([&] { return p.isDefined(in); }); }, Role::If}},
      {"ifndef", {[](P p, In in) { p.beginIf([&] { return !p.isDefined(in); }); }, Role::If}},
      {"ifused", {[](P p, In in) { p.beginIf([&] { return p.isUsed(in); }); }, Role::If}},
      {"ifnused", {[](P p, In in) { p.beginIf([&] { return !p.isUsed(in); }); }, Role::If}},
      {"elseif", {[](P p, In in) { p.beginElse([&] { return p.holds(in); }); in.takeRest(); }, Role::Else}},
      {"else", {[](P p, In) { p.beginElse([] { return true; }); }, Role::Else}},
      {"endif", {[](P p, In) { p.endIf(); }, Role::EndIf}},

      {"define", {[](P p, In in) { p.defineText(in); }}},
      {"defarray", {[](P p, In in) { p.defineArray(in); }}},
      {"undefine", {[](P p, In in) { p.undefine(in); }}},
      {"macro", {[](P p, In in) { p.defineMacro(in); }, Role::Open, true}},
      {"dup rept", {[](P p, In in) { p.repeat(in); }, Role::Open}},
      {"while", {[](P p, In in) { p.repeatWhile(in); }, Role::Open}},
      {"lua", {[](P p, In) { p.takeBlock("ENDLUA"); unsupported("Lua"); }, Role::Open}},
      {"includelua", {[](P, In) { unsupported("Lua"); }}},
      {"endm edup endr endw endlua", {[](P, In) { throw Mistake{{}, "there is no block to end here"}; }, Role::Close}},

      {"org", {[](P p, In in) { p.setOrigin(in); }}},
      {"disp phase textarea", {[](P p, In in) { p.displace(in); }}},
      {"ent dephase unphase endt", {[](P p, In) { p.isDisplacing_ = false; p.output.runAt(p.output.loadAddress()); }}},
      {"end", {[](P p, In in) { p.end(in); }}},
      {"assert", {[](P p, In in) { p.check(in); }}},
      {"display", {[](P p, In in) { p.display(in); }}},

      {"device", {[](P p, In in) { p.setDevice(in); }}},
      {"slot", {[](P p, In in) { p.slot_ = p.slotIn(in); }}},
      {"page", {[](P p, In in) { p.selectPage(p.slot_, p.countIn(in)); }}},
      {"mmu", {[](P p, In in) { p.mapPages(in); }}},
      {"savebin save3dos savehex", {[](P p, In in) { p.fileName(in); p.saveBlock(in); }}},
      {"savesna", {[](P p, In in) { p.fileName(in); p.saveSnapshot(in); }}},
      {"savetap", {[](P p, In in) { p.saveTape(in); }}},
      {"savetrd savehob", {[](P p, In in) { p.saveToDisk(in); }}},
      {"output", {[](P p, In in) { p.beginRecording(false, in); }}},
      {"tapout", {[](P p, In in) { p.beginRecording(true, in); }}},
      {"size", {[](P p, In in) { p.fileSize_ = p.addressIn(in); }}},
      {"outend tapend", {[](P p, In) { p.endRecording(); }}},

      // These write files for other tools, or run them.
      {"emptytap emptytrd savedev labelslist cspectmap bplist setbp setbreakpoint sldopt export "
       "shellexec hexout hexend", {[](P, In in) { in.takeRest(); }}},
      {"savenex savecdt savecpcsna savecpr saveamsdos defdevice", {[](P, In) { unsupported("a machine other than the Spectrum"); }}},
      {"relocate_start relocate_end relocate_table", {[](P, In) { unsupported("relocation"); }}},
      {"inctrd fpos", {[](P, In) { unsupported("this directive"); }}},
  };
  // clang-format on
  return all;
}

const Sjasmplus::Directive* Sjasmplus::directiveNamed(std::string_view word) {
  return directives().find(word.substr(word.starts_with('.')));
}

std::string_view Sjasmplus::takeLabel(Scanner& scanner, bool inFirstColumn) const {
  if (!scanner.accept('>') && !inFirstColumn) return {};
  Scanner ahead = scanner;
  const std::string_view word = ahead.adjacentWord(names);
  const bool isDirective = switches_.directivesInFirstColumn && ahead.adjacent() != ':' &&
                           directiveNamed(word) != nullptr && !sameLetters(word, "end");
  if (isDirective) return {};
  scanner = ahead;
  return word;
}

Role Sjasmplus::roleOf(const Statement& statement) const {
  Scanner scanner(statement.text);
  takeLabel(scanner, statement.inFirstColumn);
  scanner.accept(':');
  const Directive* directive = directiveNamed(scanner.word(names));
  return directive != nullptr ? directive->role : Role::None;
}

void Sjasmplus::statement(Scanner& scanner, bool inFirstColumn) {
  pendingLabel = takeLabel(scanner, inFirstColumn);
  labelOffset_ = 0;
  bool labelsOperand = false;
  if (!pendingLabel.empty() && scanner.acceptAdjacent('+')) {
    labelsOperand = scanner.acceptAdjacent('*');
    if (!labelsOperand) labelOffset_ = number(scanner).number;
  }
  if (!pendingLabel.empty()) scanner.acceptAdjacent(':');
  markOperation(scanner);
  if (openStructure_) {
    addMember(scanner);
  } else if (labelsOperand) {
    const std::string name = nameToDefine(std::exchange(pendingLabel, {}));
    instructions.lastOperandAddress.reset();
    operation(scanner);
    if (!instructions.lastOperandAddress)
      throw Mistake{{}, "`+*` needs an instruction with a number"};
    define(name, here().with(*instructions.lastOperandAddress), Symbols::Kind::Label);
  } else {
    operation(scanner);
  }
  scanner.expectEnd();
}

void Sjasmplus::operation(Scanner& scanner) {
  instructions.start = output.address();
  if (scanner.accept('=')) {
    defineLabel(expression(scanner), Symbols::Kind::Variable);
    return;
  }
  if (scanner.peek() == '.' && (isDigit(scanner.adjacent(1)) || scanner.adjacent(1) == '(')) {
    return repeatOperation(scanner);
  }
  const bool allowsMacros = !scanner.accept('@');
  const std::string_view word = scanner.word(names);
  if (word.empty()) return placeLabel();
  if (const auto macro = macros_.find(word); allowsMacros && macro != macros_.end()) {
    placeLabel();
    return callMacro(macro->first, macro->second, scanner);
  }
  if (const Directive* directive = directiveNamed(word)) {
    if (!directive->ownsLabel) placeLabel();
    return directive->carryOut(*this, scanner);
  }
  const bool isMnemonic = !hasStructures_ || Z80Instructions::mnemonics().find(word) != nullptr;
  if (const Field* structure = isMnemonic ? nullptr : structureNamed(word)) {
    return useStructure(*structure, scanner);
  }
  placeLabel();
  if (!instructions.assemble(word, scanner)) blameOperation(word, scanner);
}

/// `.3 inc a`
void Sjasmplus::repeatOperation(Scanner& scanner) {
  placeLabel();
  pendingLabel = {};
  scanner.skip();
  const int64_t count = operand(scanner, 0).number;
  const std::string_view text = scanner.takeRest();
  const Deeper deeper(*this);
  for (int64_t turn = 0; turn < count; ++turn) {
    spendOn(text);
    Scanner again(text);
    operation(again);
    again.expectEnd();
  }
}

void Sjasmplus::blameOperation(std::string_view word, Scanner& scanner) {
  if (directiveNamed(pendingLabel) != nullptr ||
      Z80Instructions::mnemonics().find(pendingLabel) != nullptr) {
    throw Mistake{pendingLabel, fmt::format("in the first column, `{}` is a label", pendingLabel),
                  "put a space before it"};
  }
  Speller speller(word);
  if (reporter.showsErrors()) {
    spend(std::ssize(macros_) / 4);
    speller.considerAll(directives().words()).considerAll(std::views::keys(macros_));
  }
  const bool looksLikeLabel = scanner.atEnd() || scanner.peek() == '=' || scanner.accept("equ");
  unknownOperation(word, speller, looksLikeLabel ? "a label starts in the first column" : "");
}

void Sjasmplus::placeLabel() {
  if (pendingLabel.empty()) return;
  const Value address = here().with(output.address() + labelOffset_);
  if (isDigit(pendingLabel.front())) {
    const int64_t label = parseDigits(pendingLabel, 10, pendingLabel);
    define(temporaryLabel(label, 1), address, Symbols::Kind::Label);
    ++temporaryCounts_[label];
  } else if (Symbols::Entry* entry = defineLabel(address, Symbols::Kind::Label)) {
    entry->detail = pageAt(output.address());
  }
}

Symbols::Entry* Sjasmplus::defineLabel(Value value, Symbols::Kind kind) {
  if (pendingLabel.empty()) throw Mistake{{}, "this needs a label before it, in the first column"};
  return define(nameToDefine(pendingLabel), value, kind);
}

std::string Sjasmplus::nameToDefine(std::string_view label) {
  if (label.starts_with("@.")) return mainLabel_ + std::string(label.substr(1));
  if (label.starts_with('.')) {
    if (macroCalls_.empty()) return mainLabel_ + std::string(label);
    return fmt::format("{}{}{}", macroCalls_.back(), privateMark, label);
  }
  const char mark = label.front();
  const std::string_view bare = label.substr(isAnyOf(mark, '@', '!'));
  if (bare.empty() || (!isLetter(bare.front()) && bare.front() != '_')) {
    throw Mistake{label, fmt::format("`{}` is not a name for a label", excerpt(label))};
  }
  std::string name = (mark == '@' ? "" : module_) + std::string(bare);
  if (mark != '!') mainLabel_ = name;
  return name;
}

Symbols::Entry* Sjasmplus::lookUp(std::string_view name) {
  if (name.starts_with("@.")) return symbols.find(mainLabel_ + std::string(name.substr(1)));
  if (name.starts_with('@')) return symbols.find(name.substr(1));
  if (!name.starts_with('.')) {
    Symbols::Entry* own = module_.empty() ? nullptr : symbols.find(module_ + std::string(name));
    return own != nullptr ? own : symbols.find(name);
  }
  for (size_t depth = macroCalls_.size(); depth-- > 0;) {
    spend(1);
    auto* entry = symbols.find(fmt::format("{}{}{}", macroCalls_[depth], privateMark, name));
    if (entry != nullptr) return entry;
  }
  return symbols.find(mainLabel_ + std::string(name));
}

bool Sjasmplus::isUsed(Scanner& scanner) {
  if (scanner.atEnd()) return symbols.isUsed(mainLabel_);
  const std::string_view name = scanner.word(names);
  if (name.starts_with('@')) return symbols.isUsed(name.substr(1));
  const std::string& scope = name.starts_with('.') ? mainLabel_ : module_;
  return symbols.isUsed(scope + std::string(name));
}

void Sjasmplus::beginModule(Scanner& scanner) {
  module_ += fmt::format("{}.", scanner.name(names));
  limitExpansion(module_);
  mainLabel_ = module_ + "_";
}

void Sjasmplus::endModule() {
  if (module_.empty()) throw Mistake{{}, "there is no module to end here"};
  module_.resize(outerScope(module_).size());
  mainLabel_ = module_ + "_";
}

void Sjasmplus::setOptions(Scanner& scanner) {
  while (!scanner.atEnd()) {
    const std::string_view option = scanner.field(" ");
    if (sameLetters(option, "push")) {
      pushedSwitches_.push_back(switches_);
    } else if (sameLetters(option, "pop") && !pushedSwitches_.empty()) {
      switches_ = pushedSwitches_.back();
      pushedSwitches_.pop_back();
    } else if (sameLetters(option, "reset")) {
      switches_ = {};
    } else if (option.starts_with("--syntax=")) {
      setSyntax(option.substr(option.find('=')));
    } else if (option == "--reversepop") {
      switches_.style.reversePop = true;
    } else if (option == "--dirbol") {
      switches_.directivesInFirstColumn = true;
    } else if (option == "--nofakes") {
      setSyntax("F");
    } else if (!option.starts_with("-W") && !sameLetters(option.substr(0, 4), "list")) {
      unsupported(fmt::format("the option `{}`", excerpt(option)));
    }
  }
  instructions.style = switches_.style;
}

void Sjasmplus::setSyntax(std::string_view letters) {
  for (const char letter : letters) {
    if (letter == 'a') switches_.style.doubleComma = true;
    if (letter == 'B') switches_.style.squareBrackets = true;
    if (letter == 'F') switches_.style.fakes = false;
    if (letter == 's') switches_.substitutesWholeWords = true;
    if (letter == 'M') unsupported("`m` for `(hl)`");
  }
}

void Sjasmplus::finish() {
  endRecording();
  if (openStructure_) reporter.errorAt(structurePlace_, {.message = "this structure has no ENDS"});
}

namespace {

// clang-format off
constexpr auto sjasmplusPrefixes = std::to_array<Operator>({
    {"-", Operation::Negate, 20}, {"+", Operation::Identity, 20}, {"~", Operation::Complement, 20},
    {"!", Operation::Not, 20}, {"not", Operation::Not, 20},
    {"low", Operation::Low, 20}, {"high", Operation::High, 20},
    {"abs", Operation::Absolute, 20}, {"u16", Operation::LowWord, 20}, {"norel", Operation::Identity, 20}});

constexpr auto sjasmplusInfixes = std::to_array<Operator>({
    {"+", Operation::Add, 10}, {"-", Operation::Subtract, 10},
    {"*", Operation::Multiply, 11}, {"/", Operation::Divide, 11},
    {"%", Operation::Remainder, 11}, {"mod", Operation::Remainder, 11},
    {"<<", Operation::ShiftLeft, 9}, {"shl", Operation::ShiftLeft, 9},
    {">>>", Operation::ShiftRightUnsigned, 9},
    {">>", Operation::ShiftRight, 9}, {"shr", Operation::ShiftRight, 9},
    {"<?", Operation::Minimum, 8}, {">?", Operation::Maximum, 8},
    {"<=", Operation::LessOrEqual, 7}, {">=", Operation::GreaterOrEqual, 7},
    {"<", Operation::Less, 7}, {">", Operation::Greater, 7},
    {"==", Operation::Equal, 6}, {"=", Operation::Equal, 6}, {"!=", Operation::Unequal, 6},
    {"&&", Operation::Both, 2}, {"||", Operation::Either, 1},
    {"&", Operation::And, 5}, {"and", Operation::And, 5},
    {"^", Operation::Xor, 4}, {"xor", Operation::Xor, 4},
    {"|", Operation::Or, 3}, {"or", Operation::Or, 3}});
// clang-format on

}  // namespace

constinit const Syntax sjasmplusSyntax{
    .dialect = Dialect::Sjasmplus,
    .lines = {.separator = ':', .slashComments = true, .nestedComments = true, .z80Quotes = true},
    .arithmetic = {.prefix = sjasmplusPrefixes, .infix = sjasmplusInfixes, .truth = -1},
    .makePass = newPass<Sjasmplus>};

}  // namespace sizelab::assembler
