/// MADS's .local and .proc, its variables, and the code that #if and #while make.

#include <fmt/format.h>

#include "assembler/dialects/atari/mads.hpp"

namespace sizelab::assembler {

/// A region with a name is a scope.
Mads::Region& Mads::open(Region::Kind kind, std::string_view name) {
  spend(std::ssize(scope_) / 8 + std::ssize(regions_) / 16);
  regions_.push_back({.kind = kind,
                      .place = reporter.operation,
                      .name = scope_ + std::string(name),
                      .outerScope = scope_,
                      .outerPlainScope = plainScope_,
                      .start = output.loadAddress(),
                      .displacement = output.address() - output.loadAddress(),
                      .usedScopes = usedScopes_.size()});
  if (!name.empty()) {
    scope_ += fmt::format("{}.", name);
    plainScope_ += fmt::format("{}.", name);
  }
  return regions_.back();
}

void Mads::close(std::optional<Region::Kind> kind, Scanner& scanner) {
  using enum Region::Kind;
  scanner.takeRest();
  if (regions_.empty() || kind.value_or(regions_.back().kind) != regions_.back().kind) {
    throw Mistake{{}, "there is no block of this kind to end here"};
  }
  placeVariables(regions_.back().variables);
  if (regions_.back().kind == Array) endArray();
  Region region = std::move(regions_.back());
  regions_.pop_back();
  scope_ = region.outerScope;
  plainScope_ = region.outerPlainScope;
  if (isAnyOf(region.kind, Local, Routine, Array)) {
    noteProperty(region.name, "length", {output.loadAddress() - region.start});
    if (region.isDisplaced) output.runAt(output.loadAddress() + region.displacement);
    usedScopes_.resize(std::min(region.usedScopes, usedScopes_.size()));
  } else if (isAnyOf(region.kind, Structure, Enumeration)) {
    if (auto* entry = define(region.name, {region.type.size}, Symbols::Kind::Constant)) {
      entry->detail = std::move(region.type);
    }
  } else if (region.kind == Pages) {
    const int last = output.address() - 1;
    if ((last >> 8) - ((region.start + region.displacement) >> 8) >= region.count) {
      reporter.warn({.message = fmt::format(
                         "this block crosses into another page: it ends at ${:04X}", last)});
    }
  } else {
    if (region.kind == Loop) instructions.jump({region.start + region.displacement});
    if (region.count == 0) define(region.name + "else", here(), Symbols::Kind::Label);
    define(region.name + "end", here(), Symbols::Kind::Label);
  }
}

/// `.local [name][,address]` or `.proc name[,address] [(parameters) .reg|.var]`.
void Mads::beginScope(Region::Kind kind, Scanner& scanner) {
  const bool isRoutine = kind == Region::Kind::Routine;
  const bool continues = !isRoutine && scanner.accept('+');
  const bool isNamed =
      isRoutine || !pendingLabel.empty() || (!scanner.atEndOfItem() && scanner.peek() != '{');
  const std::string name =
      isNamed ? std::string(blockName(scanner)) : fmt::format("{}{}", ++hiddenCount_, privateMark);
  const std::string outside = scope_;
  Region& region = open(kind, name);
  if (continues) {
    scope_ = plainScope_ = name + ".";
    return;
  }
  if (scanner.accept(',')) {
    Scanner address(scanner.field("("));
    output.runAt(addressIn(address));
    region.isDisplaced = true;
  }
  if (output.isDisplaced()) noteProperty(region.name, "address", here().with(output.loadAddress()));
  // A .local may come again, and goes on with the same scope.
  if (!isRoutine && symbols.isDefinedAbove(region.name)) return;
  Symbols::Entry* entry = defineIn(outside, name, here(), Symbols::Kind::Label);
  if (isRoutine && entry != nullptr) entry->detail = signature(scanner);
  scanner.accept('{');
}

Mads::Procedure Mads::signature(Scanner& scanner) {
  Procedure procedure;
  if (!scanner.accept('(')) return procedure;
  Scanner list(scanner.field(")"));
  scanner.expect(')');
  int size = 1;
  for (const std::string_view item : arguments(list)) {
    Scanner typeName(item);
    if (const auto type = item.starts_with('.') ? acceptType(typeName) : std::nullopt) {
      size = type->size;
    } else {
      procedure.parameters.push_back({std::string(item), size});
    }
  }
  procedure.takesRegisters = scanner.accept(".reg");
  if (!procedure.takesRegisters && !scanner.accept(".var")) {
    unsupported("passing parameters on a software stack");
  }
  return procedure;
}

void Mads::callProcedure(Symbols::Entry& entry, const Procedure& procedure, Scanner& scanner) {
  const std::vector<std::string_view> given = arguments(scanner);
  if (given.size() > procedure.parameters.size()) {
    throw Mistake{
        {},
        fmt::format("`{}` takes {} arguments at most", entry.name, procedure.parameters.size())};
  }
  unit([&] {
    for (size_t index = 0; index < given.size(); ++index) {
      const std::string_view argument = unquoted(given[index]);
      const Procedure::Parameter& parameter = procedure.parameters[index];
      if (procedure.takesRegisters) {
        passInRegisters(argument, lowerCase(parameter.name));
        continue;
      }
      if (parameter.size > 2) unsupported("a parameter of more than two bytes");
      // The variable is the procedure's own if it has one of that name.
      const std::string own = fmt::format("{}.{}", entry.name, parameter.name);
      const bool isOwn = symbols.find(Scanner(own).word(names)) != nullptr;
      const std::string_view move = argument == "@" ? "sta" : parameter.size == 1 ? "mva" : "mwa";
      instructions.assembleText(fmt::format("{} {} {}", move, argument == "@" ? "" : argument,
                                            isOwn ? ":" + own : parameter.name));
    }
    instructions.call(symbols.read(entry));
  });
}

/// The registers are named from the highest byte down.
void Mads::passInRegisters(std::string_view argument, const std::string& registers) {
  if (registers.size() > 3 || registers.find_first_not_of("axy") != std::string::npos) {
    throw Mistake{{}, fmt::format("the parameter `{}` is not made of A, X and Y", registers)};
  }
  for (size_t index = 0; index < registers.size(); ++index) {
    const char name = registers[index];
    const size_t byte = registers.size() - 1 - index;
    if (argument == "@") {
      if (name != 'a') instructions.assembleText(fmt::format("ta{}", name));
    } else if (argument.starts_with('#')) {
      instructions.assembleText(fmt::format("ld{} {}{}", name, "<>^"[byte], argument.substr(1)));
    } else {
      instructions.assembleText(fmt::format("ld{} {}+{}", name, argument, byte));
    }
  }
}

/// `.var a,b=1 [:count] .byte [=address]`, where the type may also come first, and then a last `=`
/// gives a value too.
void Mads::declareVariables(Scanner& scanner, bool inZeroPage) {
  std::vector<Variable> declared;
  while (!scanner.atEnd() && scanner.peek() != '=') {
    const size_t first = declared.size();
    const auto [type, count] = declaration(scanner, [&](std::string_view name) {
      const Value value = scanner.accept('=') ? evaluate(scanner.field(" ,")) : Value{};
      declared.push_back(
          {.name = plainScope_ + std::string(name), .value = value, .place = reporter.operation});
    });
    for (Variable& variable : std::span(declared).subspan(first)) {
      variable.type = type;
      variable.count = count;
    }
  }
  std::optional<int> address =
      scanner.accept('=') ? std::optional(addressIn(scanner)) : std::nullopt;
  if (inZeroPage) address = address.value_or(nextInZeroPage_);
  if (!address) {
    // They come at the end of the procedure, or else of the innermost .local.
    auto owner =
        std::ranges::find(regions_.rbegin(), regions_.rend(), Region::Kind::Routine, &Region::kind);
    if (owner == regions_.rend()) {
      owner = std::ranges::find(regions_.rbegin(), owner, Region::Kind::Local, &Region::kind);
    }
    std::ranges::move(declared,
                      std::back_inserter(owner == regions_.rend() ? variables_ : owner->variables));
    return;
  }
  for (const Variable& variable : declared) {
    placeVariable(variable, address);
    address = std::min<int64_t>(*address + int64_t{variable.type.size} * variable.count,
                                addressSpaceSize);
  }
  if (inZeroPage && checkRange({*address}, 0, 0x100, "the end of zero page variables", {})) {
    nextInZeroPage_ = *address;
  }
}

void Mads::placeVariables(std::vector<Variable>& variables) {
  for (const Variable& variable : std::exchange(variables, {})) {
    const Scoped declaredAt(reporter.operation, variable.place);
    output.endPlacement();
    placeVariable(variable, std::nullopt);
    output.endPlacement();
  }
}

/// With no address it goes here, and a number is filled in but a structure is only skipped.
void Mads::placeVariable(const Variable& variable, std::optional<int> address) {
  const Type& type = variable.type;
  const Value start = here().with(address.value_or(output.address()));
  Symbols::Entry* entry = define(variable.name, start, Symbols::Kind::Label);
  if (entry != nullptr && !type.members.empty()) entry->detail = Table{{type.size}, type.members};
  noteProperty(variable.name, "length", {type.size});
  for (const Type::Member& member : type.members) {
    spend(1);
    define(variable.name + "." + member.name, start.with(start.number + member.offset),
           Symbols::Kind::Label);
  }
  if (address) return;
  if (!type.members.empty()) return skipTo(start.number + int64_t{type.size} * variable.count);
  spend(variable.count / 8);
  for (int index = 0; index < variable.count; ++index) {
    output.emitNumber(variable.value.number, type.size);
  }
}

/// `#if .byte left<right`: compares, and jumps past the block unless that holds.
void Mads::beginTest(Region::Kind kind, Scanner& scanner) {
  using enum mos6502::Mnemonic;
  const std::string name = open(kind).name = fmt::format("{}{}", ++hiddenCount_, privateMark);
  const auto type = scanner.peek() == '.' ? acceptType(scanner) : std::nullopt;
  const std::string_view left = scanner.field("<>=! ");
  std::string relation;
  while (isAnyOf(scanner.peek(), '<', '>', '=', '!') && relation.size() < 2) {
    relation += scanner.peek();
    scanner.skip();
  }
  const std::string_view right = relation.empty() ? "#0" : scanner.field(" ");
  if (scanner.accept(".or") || scanner.accept(".and")) unsupported("`.or` or `.and` in a test");
  const bool isEqual = isAnyOf(relation, "=", "==");
  const bool isUnequal = isAnyOf(relation, "", "<>", "!=");
  if (!isEqual && !isUnequal && !isAnyOf(relation, "<", ">", "<=", ">=")) {
    throw Mistake{{}, fmt::format("`{}` is not a comparison", relation)};
  }
  const int64_t known = type                      ? type->size
                        : lookUp(left) != nullptr ? property(left, "length").number
                                                  : 0;
  instructions.compare(left, right, known >= 1 && known <= 4 ? known : 2, isEqual || isUnequal);
  const Value past = hiddenLabel(name + "else");
  if (relation == "<=") unit([&] { instructions.assembleText("seq"); });
  unit([&] {
    if (relation.starts_with('>')) instructions.jumpIf(Bcc, past);
    if (isAnyOf(relation, "<", "<=")) instructions.jumpIf(Bcs, past);
    if (isEqual || isUnequal || relation == ">") instructions.jumpIf(isEqual ? Bne : Beq, past);
  });
}

void Mads::beginOtherwise() {
  if (regions_.empty() || regions_.back().kind != Region::Kind::Test ||
      regions_.back().count++ != 0) {
    throw Mistake{{}, "this #else belongs to no #if"};
  }
  instructions.jump(hiddenLabel(regions_.back().name + "end"));
  define(regions_.back().name + "else", here(), Symbols::Kind::Label);
}

Value Mads::hiddenLabel(const std::string& name) {
  Symbols::Entry* entry = symbols.find(name);
  return entry != nullptr ? symbols.read(*entry) : Value{.isUnknown = true};
}

}  // namespace sizelab::assembler
