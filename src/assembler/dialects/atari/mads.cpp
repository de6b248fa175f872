#include "assembler/dialects/atari/mads.hpp"

#include <fmt/format.h>

#include "assembler/dialects/dialects.hpp"
#include "formats/atari/xex.hpp"

namespace sizelab::assembler {

Mads::Mads(Job& ofJob) : AtariPass(ofJob) {
  instructions.defineOperandLabel = [this](std::string_view name) {
    mayVary = true;
    defineIn(plainScope_, name, here().with(output.address() + 1), Symbols::Kind::Label);
  };
}

const Keywords<Mads::Directive>& Mads::directives() {
  using enum Region::Kind;
  using P = Mads&;
  using In = Scanner&;
  constexpr bool named = true;
  // clang-format off
  static const Keywords<Directive> all{
      {"org .or", {[](P p, In in) { p.origin(in); }}},
      {"run", {[](P p, In in) { p.placeVariables(p.variables_); p.setVector(xex::runVector, in); }}},
      {"ini", {[](P p, In in) { p.placeVariables(p.variables_); p.setVector(xex::initVector, in); }}},
      {".ds", {[](P p, In in) { p.skipTo(p.output.address() + p.numberIn(in, -0xFFFF, 0xFFFF, "a size")); }}},
      {".align", {[](P p, In in) { p.align(in); }}},
      {".segdef", {[](P p, In in) { p.defineSegment(in); }}},
      {".segment", {[](P p, In in) { p.switchSegment(in.name(names)); }}},
      {".endseg", {[](P p, In) { p.switchSegment({}); }}},
      {"opt", {[](P p, In in) { p.setOptions(in); }}},
      {"icl", {[](P p, In in) { p.includeSource(in); }}},
      {"end .en", {[](P p, In in) { p.leave(Exit::File); in.takeRest(); }}},
      {"ert .error", {[](P p, In in) { p.failIf(in); }}},
      {".print .echo", {[](P p, In in) { p.reporter.print(p.message(in)); }}},
      {".nowarn", {[](P p, In in) { const Deeper deeper(p); p.labelledOperation(in); }, Role::None, named}},

      {"dta", {[](P p, In in) { p.data(in); }, Role::None, named}},
      {".byte .db", {[](P p, In in) { p.emitDataOrZero(in, 'b'); }}},
      {".word .dw", {[](P p, In in) { p.emitDataOrZero(in, 'a'); }}},
      {".long", {[](P p, In in) { p.emitDataOrZero(in, 't'); }}},
      {".dword", {[](P p, In in) { p.emitDataOrZero(in, 'f'); }}},
      {".by", {[](P p, In in) { p.emitSpaced(in, 'b'); }}},
      {".wo", {[](P p, In in) { p.emitSpaced(in, 'w'); }}},
      {".he", {[](P p, In in) { p.emitSpaced(in, 'h'); }}},
      {".sb", {[](P p, In in) { p.emitSpaced(in, 's'); }}},
      {".cb", {[](P p, In in) { p.emitSpaced(in, 'c'); }}},
      {".fl", {[](P p, In in) { p.emitSpaced(in, 'f'); }}},
      {".dbyte", {[](P p, In in) { p.emitSpaced(in, 'd'); }}},
      {".bi", {[](P p, In in) { p.emitBits(in); }}},
      {"ins", {[](P p, In in) { p.unit([&] { p.output.emit(Output::Kind::Data, p.binaryFile(in)); }); }}},
      {".get", {[](P p, In in) { p.get(in); }}},
      {".put", {[](P p, In in) { p.tableEnd_ = 0; p.fillTable(in, p.buffer_, std::array{1}); }}},
      {".sav", {[](P p, In in) { p.save(in); }}},

      {"ift .if", {[](P p, In in) { p.beginIf([&] { return p.holds(in); }); }, Role::If}},
      {".ifdef", {[](P p, In in) { p.beginIf([&] { return p.definednessHolds(in, true); }); }, Role::If}},
      {".ifndef", {[](P p, In in) { p.beginIf([&] { return p.definednessHolds(in, false); }); }, Role::If}},
      {"eli .elseif .elif", {[](P p, In in) { p.beginElse([&] { return p.holds(in); }); in.takeRest(); }, Role::Else}},
      {"els .else", {[](P p, In in) { p.beginElse([] { return true; }); in.takeRest(); }, Role::Else}},
      {"eif .endif .fi", {[](P p, In in) { p.endIf(); in.takeRest(); }, Role::EndIf}},

      {".macro", {[](P p, In in) { p.defineMacro(in); }, Role::Open, named}},
      {".rept", {[](P p, In in) { p.repeatBlock(in); }, Role::Open}},
      {".endm .mend .endr .rend", {[](P, In) { throw Mistake{{}, "there is no macro or repeat to end here"}; }, Role::Close}},
      {".exitm .exit", {[](P p, In) { p.leave(Exit::Macro); }}},
      {".define", {[](P p, In in) { const auto name = lowerCase(p.blockName(in)); p.defines_[name] = in.takeRest(); }, Role::None, named}},
      {".undef", {[](P p, In in) { p.defines_.erase(lowerCase(p.blockName(in))); }, Role::None, named}},

      {".def", {[](P p, In in) { p.defineOutsideMacro(in); }}},
      {".use .using", {[](P p, In in) { p.use(in); }}},
      {".var", {[](P p, In in) { p.declareVariables(in, false); }}},
      {".zpvar", {[](P p, In in) { p.declareVariables(in, true); }}},
      {".local", {[](P p, In in) { p.beginScope(Local, in); }, Role::None, named}},
      {".proc", {[](P p, In in) { p.beginScope(Routine, in); }, Role::None, named}},
      {".struct", {[](P p, In in) { p.open(Structure, p.blockName(in)).type.size = 0; }, Role::None, named}},
      {".enum", {[](P p, In in) { p.open(Enumeration, p.blockName(in)).type.isEnumeration = true; }, Role::None, named}},
      {".array", {[](P p, In in) { p.beginArray(in); }, Role::None, named}},
      {".pages", {[](P p, In in) { p.open(Pages).count = in.atEnd() ? 1 : p.addressIn(in); }}},
      {"#if .test", {[](P p, In in) { p.beginTest(Test, in); }}},
      {"#while .while", {[](P p, In in) { p.beginTest(Loop, in); }}},
      {"#else", {[](P p, In) { p.beginOtherwise(); }}},
      {".endl .lend", {[](P p, In in) { p.close(Local, in); }}},
      {".endp .pend", {[](P p, In in) { p.close(Routine, in); }}},
      {".ends .send", {[](P p, In in) { p.close(Structure, in); }}},
      {".ende .eend", {[](P p, In in) { p.close(Enumeration, in); }}},
      {".enda .aend", {[](P p, In in) { p.close(Array, in); }}},
      {".endpg .pgend", {[](P p, In in) { p.close(Pages, in); }}},
      {".end #end .endt .tend .endw .wend", {[](P p, In in) { p.close(std::nullopt, in); }}},

      {"equ set", {[](P, In) { throw Mistake{{}, "this needs a label before it"}; }}},
      {".public .global .globl", {[](P, In in) { in.takeRest(); }}},
      {".reloc .link .extrn ext blk smb .symbol", {[](P, In) { unsupported("relocatable or SpartaDOS code"); }}},
      {"lmb nmb rmb", {[](P, In) { unsupported("bank switching by the assembler"); }}},
      {"#cycle .xget .cbm", {[](P, In) { unsupported("this directive"); }}},
  };
  // clang-format on
  return all;
}

/// A label stands in the first column, or else has a colon.
[[gnu::always_inline]] inline std::string_view Mads::takeLabel(Scanner& scanner,
                                                               bool inFirstColumn) {
  Scanner ahead = scanner;
  const std::string_view word = ahead.adjacentWord(names);
  if (word.empty() || word.front() == '.' || isDigit(word.front())) return {};
  const bool hasColon = ahead.adjacent() == ':' && isAnyOf(ahead.adjacent(1), '\0', ' ', '\t');
  if (!inFirstColumn && !hasColon) return {};
  ahead.skip(hasColon);
  scanner = ahead;
  return word;
}

Role Mads::roleOf(const Statement& statement) const {
  Scanner scanner(statement.text);
  if (!takeLabel(scanner, statement.inFirstColumn).empty() &&
      isAnyOf(scanner.adjacent(), ':', '%')) {
    scanner.field(" ");  // The rest of a label that has a macro's parameter in it.
  }
  const Directive* directive = directives().find(scanner.word(names));
  return directive != nullptr ? directive->role : Role::None;
}

void Mads::statement(Scanner& scanner, bool inFirstColumn) {
  if (!regions_.empty() && takesAsContent(scanner)) return scanner.expectEnd();
  if (reporter.statement->constant != 0 && isAsWritten()) return emitConstant();
  pendingLabel = takeLabel(scanner, inFirstColumn);
  mayVary = !pendingLabel.empty();
  const size_t placementsBefore = output.placements.size();
  markOperation(scanner);
  labelledOperation(scanner);
  scanner.expectEnd();
  if (!mayVary && output.placements.size() == placementsBefore + 1) noteIfConstant();
}

/// Only a plain instruction or plain data means the same wherever it stands.
void Mads::noteIfConstant() {
  using enum mos6502::Mnemonic;
  static const Keywords<bool> plainData{{"dta .byte .db .word .dw", true}};
  if (!isAsWritten() || reporter.errorCount() != 0) return;
  Scanner scanner(reporter.statement->text);
  const std::string_view word = scanner.adjacentWord(names);
  const auto* command = instructions.commandNamed(word);
  const bool isPlain = command == nullptr
                           ? plainData.find(word) != nullptr
                           : command->kind == Mos6502Instructions::Command::Kind::Plain &&
                                 !command->isAlias &&
                                 (command->mnemonic < Bpl || command->mnemonic > Jmp);
  if (!isPlain || scanner.adjacent() == ':') return;
  const Placement& placement = output.placements.back();
  job.constants.push_back(
      {placement.kind, static_cast<uint32_t>(job.constantBytes.size()), placement.size});
  append(job.constantBytes, ByteView(output.pieces.back().segment.bytes).last(placement.size));
  reporter.statement->constant = job.constants.size();
}

void Mads::emitConstant() {
  const Job::Constant& constant = job.constants[reporter.statement->constant - 1];
  if (constant.kind == Output::Kind::Instruction) instructions.forgetRegisters();
  unit([&] {
    output.emit(constant.kind, ByteView(job.constantBytes).subspan(constant.offset, constant.size));
  });
}

void Mads::labelledOperation(Scanner& scanner) {
  if (!pendingLabel.empty() && assign(pendingLabel, scope_, scanner)) return;
  const char first = scanner.peek();
  if (first == ':') {
    placeLabel();
    return repeatLine(scanner);
  }
  if (isAnyOf(first, '\0', '*', '{', '}')) {
    placeLabel();
    if (first == '}') close(std::nullopt, scanner);
    scanner.takeRest();
    return;
  }
  static constexpr Alphabet testNames("#");
  const std::string_view word = scanner.word(first == '#' ? testNames : names);
  if (word.empty() || first == '.' || !startsAssignment(scanner)) return operations(word, scanner);
  placeLabel();
  assign(word, scope_, scanner);
}

[[gnu::always_inline]] inline bool Mads::assembleInstruction(std::string_view word,
                                                             Scanner& scanner) {
  const bool hasSize = word.size() == 5 && word[3] == '.';
  const auto* command = instructions.commandNamed(hasSize ? word.substr(0, 3) : word);
  if (command == nullptr || (command->isAlias && lookUp(word) != nullptr)) return false;
  const bool hasLabel = placeLabel() != nullptr;
  const auto size =
      hasSize ? instructions.sizeNamed(word.substr(4)) : Mos6502Instructions::Size::Any;
  unit([&] { instructions.assemble(*command, scanner, size); });
  if (hasLabel) instructions.forgetLoads();
  return true;
}

void Mads::operation(std::string_view word, Scanner& scanner) {
  if (word.empty()) scanner.missing("an instruction");
  if (!assembleInstruction(word, scanner)) directiveOrCall(word, scanner);
}

void Mads::directiveOrCall(std::string_view word, Scanner& scanner) {
  const Directive* directive = directives().find(word);
  if (directive == nullptr && word.front() == '.') {
    // A directive may touch its operand, as in `.byte0`.
    const std::string_view letters = word.substr(0, word.find_first_of("0123456789_@?.", 1));
    directive = directives().find(letters);
    if (directive != nullptr) scanner = Scanner({letters.end(), scanner.rest().end()});
  }
  if (directive == nullptr) return callSymbol(word, scanner);
  if (!directive->ownsLabel) placeLabel();
  directive->carryOut(*this, scanner);
}

/// A macro, a procedure or a type, which may all be defined further down.
void Mads::callSymbol(std::string_view word, Scanner& scanner) {
  Symbols::Entry* entry = lookUp(word);
  const std::any none;
  const std::any& detail = entry != nullptr ? entry->detail : none;
  if (const auto* type = std::any_cast<Type>(&detail)) {
    if (pendingLabel.empty()) throw Mistake{{}, "this needs a label before it"};
    return placeVariable({scope_ + std::string(pendingLabel), *type}, std::nullopt);
  }
  placeLabel();
  if (const auto* macro = std::any_cast<Macro>(&detail)) {
    return callMacro(entry->name, Macro(*macro), scanner);
  }
  if (const auto* procedure = std::any_cast<Procedure>(&detail)) {
    return callProcedure(*entry, *procedure, scanner);
  }
  if (symbols.pass() == 1) {
    symbols.askForAnotherPass();
    scanner.takeRest();
    return;
  }
  Speller speller(word);
  if (reporter.showsErrors()) speller.considerAll(directives().words());
  suggestSymbols(speller);
  unknownOperation(word, speller);
}

bool Mads::setOption(char letter, bool isOn) {
  if (letter == 'c' && isOn) unsupported("the 65816");
  if (letter == 'r') instructions.reusesLoads = isOn;
  if (letter == '?') hasLocalQuestionMarks_ = isOn;
  return AtariPass::setOption(letter, isOn) || isAnyOf(letter, 'b', 'c', 'm', 'r', 's', 't', '?');
}

/// `org run[,load]`, `org r:run`, or `org [header bytes],run[,load]`.
void Mads::origin(Scanner& scanner) {
  if (regions_.empty()) placeVariables(variables_);
  if (scanner.accept("r:")) return setOrigin(output.address(), addressIn(scanner));
  if (scanner.accept('[')) {
    const Scoped bare(hasHeaders, false);
    output.setMode(bareMode);
    output.endPiece();
    emitData(scanner, 'b');
    output.endPiece();
    scanner.expect(']');
    if (!scanner.accept(',')) return;
  }
  output.setMode(hasHeaders ? 0 : bareMode);
  const int runAddress = addressIn(scanner);
  setOrigin(scanner.accept(',') ? addressIn(scanner) : runAddress, runAddress);
}

void Mads::includeSource(Scanner& scanner) {
  const Scoped outside(macro_, nullptr);
  include(scanner, ".asm");
  if (regions_.empty()) placeVariables(variables_);
}

void Mads::skipTo(int64_t address) {
  if (!checkRange({address}, 0, addressSpaceSize, "the address after this", {})) return;
  const int target = static_cast<int>(address);
  setOrigin(output.loadAddress() + target - output.address(), target);
}

void Mads::align(Scanner& scanner) {
  const int step = scanner.atEnd() ? 0x100 : addressIn(scanner);
  const int count = step == 0 ? 0 : (step - output.address() % step) % step;
  if (!scanner.accept(',')) return skipTo(output.address() + count);
  output.fill(Output::Kind::Padding, count, numberIn(scanner, -0xFF, 0xFF, "a byte"));
}

void Mads::defineSegment(Scanner& scanner) {
  const std::vector<std::string_view> items = arguments(scanner);
  if (items.size() < 3) scanner.missing("a name, an address and a length");
  Scanner address(items[1]);
  segmentAddresses_[lowerCase(items[0])] = addressIn(address);
}

void Mads::switchSegment(std::string_view name) {
  segmentAddresses_[segment_] = output.address();
  const auto found = segmentAddresses_.find(lowerCase(name));
  if (found == segmentAddresses_.end()) {
    throw Mistake{name, fmt::format("there is no segment `{}`", name)};
  }
  segment_ = found->first;
  setOrigin(found->second, found->second);
}

void Mads::finish() {
  for (const Region& region : regions_) {
    reporter.errorAt(region.place, {.message = "this block never ends"});
  }
  placeVariables(variables_);
}

namespace {

// These are the precedences that MADS has, not the ones that its manual gives.
// clang-format off
constexpr auto madsPrefixes = std::to_array<Operator>({
    {"<", Operation::Low, 20}, {">", Operation::High, 20}, {"^", Operation::Bank, 20},
    {"-", Operation::Negate, 20}, {"+", Operation::Identity, 20}, {"~", Operation::Complement, 20},
    {"!", Operation::Not, 20}, {".not", Operation::Not, 20}});

constexpr auto madsInfixes = std::to_array<Operator>({
    {"+", Operation::Add, 9}, {"-", Operation::AddNegated, 9},
    {"*", Operation::Multiply, 10}, {"/", Operation::Divide, 10}, {"%", Operation::Remainder, 10},
    {"&&", Operation::Both, 2}, {".and", Operation::Both, 2},
    {"||", Operation::Either, 1}, {".or", Operation::Either, 1},
    {"<<", Operation::ShiftLeft, 15}, {">>", Operation::ShiftRightUnsigned, 14},
    {"&", Operation::And, 13}, {"|", Operation::Or, 12},
    {"^", Operation::Xor, 11}, {".xor", Operation::Xor, 11},
    {"==", Operation::Equal, 8}, {"=", Operation::Equal, 8},
    {"<>", Operation::Unequal, 7}, {"!=", Operation::Unequal, 7},
    {"<=", Operation::LessOrEqual, 6}, {"<", Operation::Less, 5},
    {">=", Operation::GreaterOrEqual, 4}, {">", Operation::Greater, 3}});
// clang-format on

}  // namespace

constinit const Syntax madsSyntax{
    .dialect = Dialect::Mads,
    .lines = {.separator = '\\', .slashComments = true, .starComments = true},
    .arithmetic = {.prefix = madsPrefixes,
                   .infix = madsInfixes,
                   .width = Width::Signed64,
                   .brackets = "([",
                   .multipliesInPairs = true},
    .caseSensitive = false,
    .makePass = newPass<Mads>};

}  // namespace sizelab::assembler
