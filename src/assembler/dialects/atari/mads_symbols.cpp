/// MADS's labels and scopes, and what stands between its operators.

#include <fmt/format.h>

#include "assembler/dialects/atari/mads.hpp"

namespace sizelab::assembler {
namespace {

std::string anonymousLabel(int number) { return fmt::format("{}{}@", number, privateMark); }

std::string withoutBlanks(std::string_view text) {
  std::string joined(text);
  std::erase_if(joined, isBlank);
  return joined;
}

/// Takes what a function such as `.len` applies to, with or without brackets.
std::string_view subjectOf(Scanner& scanner) {
  static constexpr Alphabet subjects("_@?.:");
  if (!isAnyOf(scanner.peek(), '(', '[')) {
    const char* start = scanner.position();
    isQuote(scanner.peek()) ? scanner.quoted() : scanner.word(subjects);
    return scanner.since(start);
  }
  const char closer = scanner.peek() == '(' ? ')' : ']';
  scanner.skip();
  const std::string_view subject = scanner.field({&closer, 1});
  scanner.expect(closer);
  return subject;
}

}  // namespace

Value Mads::namedValue(Scanner& scanner) {
  if (scanner.peek() == '.') return function(scanner);
  const char* start = scanner.position();
  scanner.acceptAdjacent(':');
  if (isDigit(scanner.adjacent()) || scanner.adjacentWord(names).empty()) {
    Scanner({start, scanner.rest().end()}).missing("a value");
  }
  if (scanner.since(start) == "@" && isAnyOf(scanner.adjacent(), '+', '-')) {
    const bool isAhead = scanner.adjacent() == '+';
    scanner.skip();
    const int further = isDigit(scanner.adjacent()) ? scanner.adjacent() - '0' : 0;
    scanner.skip(isDigit(scanner.adjacent()));
    const int number = isAhead ? anonymousCount_ + further : anonymousCount_ - 1 - further;
    return valueOf(symbols.find(anonymousLabel(number)), scanner.since(start));
  }
  // MADS drops the blanks in an operand, even within a name.
  const size_t firstWord = scanner.since(start).size();
  while (wordCharacters.has(scanner.peek())) {
    scanner.word(names);
  }
  const std::string_view name = trimmed(scanner.since(start));
  Symbols::Entry* entry = name.size() == firstWord ? lookUp(name) : lookUp(withoutBlanks(name));
  const Value value = valueOf(entry, name);
  if (!isAnyOf(scanner.peek(), '[', '(')) return value;
  if (entry == nullptr) {
    scanner.field(" ,+-)]");
    return value;
  }
  if (const auto* table = std::any_cast<Table>(&entry->detail)) {
    return subscripted(value, Table(*table), scanner);
  }
  if (entry->detail.type() != typeid(Type)) return value;
  const Scoped within(scope_, entry->name + ".");  // An enumeration's `colour(red|green)`.
  return operand(scanner, 0);
}

Value Mads::subscripted(Value address, const Table& table, Scanner& scanner) {
  for (const int stride : table.strides) {
    if (scanner.peek() == '[') address.number += int64_t{stride} * subscriptIn(scanner);
  }
  if (!scanner.acceptAdjacent('.')) return address;
  const std::string_view name = scanner.name(names);
  for (const Type::Member& member : table.members) {
    if (sameLetters(member.name, name)) return address.with(address.number + member.offset);
  }
  throw Mistake{name, fmt::format("this structure has no member `{}`", name)};
}

Value Mads::function(Scanner& scanner) {
  enum Function { Counter, Low, High, Defined, Length, Address, Exists, NextInZeroPage, Get };
  static const Keywords<int> functions{{"r", Counter},         {"lo", Low},
                                       {"hi", High},           {"def", Defined},
                                       {"adr", Address},       {"len sizeof filesize", Length},
                                       {"fileexists", Exists}, {"zpvar", NextInZeroPage},
                                       {"get", Get},           {"wget", Get + 1},
                                       {"lget", Get + 2},      {"dget", Get + 3}};
  const char* start = scanner.position();
  scanner.skip();
  const int* which = functions.find(scanner.adjacentWord(alphanumerics));
  if (which == nullptr) {
    throw Mistake{scanner.since(start),
                  fmt::format("there is no function `{}`", scanner.since(start))};
  }
  switch (*which) {
    case Counter: return evaluate("#");
    case Low:
    case High: {
      const Value value = operand(scanner, 0);
      return value.with(*which == Low ? lowByte(value.number) : highByte(value.number));
    }
    case Defined: return {isDefined(scanner)};
    case Length: return lengthOf(subjectOf(scanner));
    case Address: return property(subjectOf(scanner), "address");
    case Exists: return {job.sources.exists(Scanner(subjectOf(scanner)).quoted(), currentFile())};
    case NextInZeroPage: return {nextInZeroPage_};
    default: break;
  }
  const size_t index = isAnyOf(scanner.peek(), '[', '(') ? subscriptIn(scanner) : 0;
  int64_t number = 0;
  for (size_t at = index + (*which - Get) + 1; at-- > index;) {
    number = number << 8 | (at < buffer_.size() ? buffer_[at] : 0);
  }
  return {number};
}

Value Mads::lengthOf(std::string_view subject) {
  Scanner scanner(subject);
  if (isQuote(scanner.peek())) {
    return {std::ssize(job.sources.binary(scanner.quoted(), currentFile()))};
  }
  if (const auto type = acceptType(scanner)) return {type->size};
  return property(subject, "length");
}

/// A label's length, or the address where it loads. They are symbols too, so that passes settle
/// them.
Value Mads::property(std::string_view name, std::string_view which) {
  Symbols::Entry* entry = lookUp(name);
  const Value own = valueOf(entry, name);
  if (entry == nullptr) return own;
  Symbols::Entry* noted = symbols.find(fmt::format("{}{}{}", entry->name, privateMark, which));
  if (noted != nullptr) return symbols.read(*noted);
  return which == "length" ? Value{} : own;
}

void Mads::noteProperty(std::string_view name, std::string_view which, Value value) {
  define(fmt::format("{}{}{}", name, privateMark, which), value, Symbols::Kind::Variable);
}

Symbols::Entry* Mads::lookUp(std::string_view name) {
  if (name.starts_with(':')) return symbols.find(name.substr(1));
  const bool isUnscoped = scope_.empty() && plainScope_.empty() && usedScopes_.empty();
  if (isUnscoped && !name.starts_with('?')) return symbols.find(name);
  if (hasLocalQuestionMarks_ && name.starts_with('?')) {
    return symbols.findWithin(scope_, fmt::format("{}.{}", mainLabel_, name));
  }
  spend(std::ssize(scope_) * std::ssize(scope_) / 1024 + std::ssize(usedScopes_) / 4);
  // `?count=?count+1` in a macro means the caller's variable, and then makes one of its own.
  Symbols::Entry* entry = name.starts_with('?') ? symbols.findAboveWithin(scope_, name) : nullptr;
  if (entry == nullptr) entry = symbols.findWithin(scope_, name);
  if (entry == nullptr && plainScope_ != scope_) entry = symbols.findWithin(plainScope_, name);
  for (const std::string& used : usedScopes_) {
    if (entry == nullptr) entry = symbols.findWithin(scope_, used + std::string(name));
  }
  return entry;
}

bool Mads::isDefined(Scanner& scanner) {
  const std::string_view name = subjectOf(scanner);
  if (name.empty()) scanner.missing("a name");
  Symbols::Entry* entry = lookUp(name);
  if (entry != nullptr) symbols.read(*entry);
  return entry != nullptr || defines_.contains(lowerCase(name));
}

/// `.ifdef a .or b` reads as `.if .def a .or b`.
bool Mads::definednessHolds(Scanner& scanner, bool isWanted) {
  const bool holdsSoFar = isDefined(scanner) == isWanted;
  return evaluate(fmt::format("{:d} {}", holdsSoFar, scanner.takeRest())).number != 0;
}

Symbols::Entry* Mads::defineIn(const std::string& scope, std::string_view name, Value value,
                               Symbols::Kind kind) {
  instructions.forgetLoads();
  if (name == "@") return define(anonymousLabel(anonymousCount_++), value, kind);
  const bool isTemporary = name.starts_with('?');
  const bool isLocal = isTemporary && hasLocalQuestionMarks_;
  if (!isTemporary && hasLocalQuestionMarks_) mainLabel_ = name;
  const std::string scoped = isLocal         ? fmt::format("{}{}.{}", scope, mainLabel_, name)
                             : scope.empty() ? ""
                                             : scope + std::string(name);
  const std::string_view full = scoped.empty() ? name : scoped;
  if (output.isDisplaced()) {
    noteProperty(full, "address",
                 value.with(value.number - output.address() + output.loadAddress()));
  }
  return define(full, value, isTemporary && !isLocal ? Symbols::Kind::Variable : kind);
}

void Mads::warnIfShadowing(std::string_view name, const std::string& scope, Scanner assignment) {
  if (!name.starts_with('?') || scope.empty() ||
      symbols.isDefinedAbove(scope + std::string(name))) {
    return;
  }
  if (!isAnyOf(assignment.peek(), '+', '-') && assignment.rest().find(name) == std::string::npos) {
    return;
  }
  reporter.warn(
      {name,
       fmt::format("this makes a local `{}`, whose value in MADS depends on its number of passes",
                   name),
       fmt::format("`.def :{}` changes the global one", name)});
}

/// Takes `= n`, `equ n`, `set n`, `+= n`, `++` or the like, if one follows.
bool Mads::assign(std::string_view name, const std::string& scope, Scanner& scanner) {
  if (!startsAssignment(scanner)) return false;
  warnIfShadowing(name, scope, scanner);
  if (scanner.accept('=') || scanner.accept("equ")) {
    defineIn(scope, name, expression(scanner), Symbols::Kind::Constant);
  } else if (scanner.accept("set")) {
    const Value value = expression(scanner);
    Symbols::Entry* entry = lookUp(name);
    const bool exists = entry != nullptr && symbols.isDefinedAbove(*entry);
    if (exists) entry->kind = Symbols::Kind::Variable;
    defineIn(exists ? "" : scope, exists ? entry->name : name, value, Symbols::Kind::Variable);
  } else {
    const char sign = scanner.peek();
    const bool isStep = scanner.adjacent(1) == sign;
    scanner.skip(2);
    const std::string_view amount = isStep ? "1" : scanner.takeRest();
    defineIn(scope, name, evaluate(fmt::format("{}{}{}", name, sign, amount)),
             Symbols::Kind::Constant);
  }
  return true;
}

/// `.def name[=value]`, or `.def :name` for a global one.
void Mads::defineOutsideMacro(Scanner& scanner) {
  const std::string scope = scanner.accept(':') ? "" : plainScope_;
  const std::string_view name = scanner.name(names);
  if (!assign(name, scope, scanner)) defineIn(scope, name, here(), Symbols::Kind::Constant);
}

void Mads::use(Scanner& scanner) {
  for (const std::string_view name : arguments(scanner)) {
    usedScopes_.push_back(fmt::format("{}.", name));
  }
}

/// A block's name stands before its directive or after it.
std::string_view Mads::blockName(Scanner& scanner) {
  return pendingLabel.empty() ? scanner.name(names) : std::exchange(pendingLabel, {});
}

}  // namespace sizelab::assembler
