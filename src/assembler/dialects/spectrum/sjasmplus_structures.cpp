/// sjasmplus's STRUCT.

#include <fmt/format.h>

#include "assembler/dialects/spectrum/sjasmplus.hpp"

namespace sizelab::assembler {
namespace {

int openBraces(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (isQuote(text[at])) at += lengthOfString(text.substr(at), true) - 1;
    depth += (text[at] == '{') - (text[at] == '}');
  }
  return depth;
}

}  // namespace

void Sjasmplus::beginStructure(Scanner& scanner) {
  const std::string_view name = scanner.name(names);
  openStructure_ = Field{.name = name.starts_with('@') ? std::string(name.substr(1))
                                                       : module_ + std::string(name)};
  hasStructures_ = true;
  structurePlace_ = reporter.operation;
  if (!scanner.accept(',')) return;
  openStructure_->size = addressIn(scanner);
  openStructure_->members.push_back({.kind = Field::Kind::Space, .size = openStructure_->size});
}

void Sjasmplus::addMember(Scanner& scanner) {
  Scanner start = scanner;
  const std::string_view type = scanner.word(names);
  const Directive* directive = directiveNamed(type);
  if (directive != nullptr && isAnyOf(directive->role, Role::If, Role::Else, Role::EndIf)) {
    scanner = start;
    return operation(scanner);
  }
  if (!pendingLabel.empty() || !sameLetters(type.substr(type.starts_with('.')), "ends")) {
    Field field = member(type, scanner);
    field.name = pendingLabel;
    checkRange({openStructure_->size + field.size}, 0, 0xFFFF, "a structure's size", type);
    openStructure_->size = std::min(openStructure_->size + field.size, 0xFFFF);
    openStructure_->members.push_back(std::move(field));
    return;
  }
  const Field structure = *std::exchange(openStructure_, std::nullopt);
  defineMembers(structure, structure.name, {});
  if (auto* entry = define(structure.name, {structure.size}, Symbols::Kind::Constant)) {
    entry->detail = structure;
  }
}

Sjasmplus::Field Sjasmplus::member(std::string_view type, Scanner& scanner) {
  enum Type { Space = 5, Align, Text };
  static const Keywords<int> types{
      {"byte db defb", 1},        {"word dw defw", 2}, {"d24", 3},    {"dword dd defd", 4},
      {"block ds defs #", Space}, {"align ##", Align}, {"text", Text}};
  const int* known = types.find(type.substr(type.starts_with('.')));
  if (type.empty()) return {.kind = Field::Kind::Space};
  if (known == nullptr) {
    const Field* inner = structureNamed(type);
    if (inner == nullptr) {
      throw Mistake{type, fmt::format("`{}` is not a type for a structure's member", type),
                    Speller(type).considerAll(types.words()).help()};
    }
    Field field = *inner;
    initialiseFromLines(field, scanner);
    return field;
  }
  if (*known < Space) {
    Field field{.kind = Field::Kind::Number, .bytes = Bytes(*known), .size = *known};
    initialise(field, scanner);
    return field;
  }
  Field field{.kind = *known == Text ? Field::Kind::Text : Field::Kind::Space};
  field.size = *known == Align ? paddingToAlign(scanner, openStructure_->size) : addressIn(scanner);
  if (scanner.accept(',')) {
    const bool isBraced = scanner.accept('{');
    if (scanner.peek() != '}') field.bytes = items(scanner);
    if (isBraced) scanner.expect('}');
  }
  spend(field.size / 32);
  field.bytes.resize(field.size, field.bytes.empty() ? 0 : field.bytes.back());
  return field;
}

const Sjasmplus::Field* Sjasmplus::structureNamed(std::string_view name) {
  const Symbols::Entry* entry = lookUp(name);
  return entry != nullptr ? std::any_cast<Field>(&entry->detail) : nullptr;
}

void Sjasmplus::useStructure(Field structure, Scanner& scanner) {
  const bool isOverlay = scanner.accept('=');
  const Value start = isOverlay ? expression(scanner) : here();
  if (!pendingLabel.empty() || isOverlay) {
    if (const Symbols::Entry* entry = defineLabel(start, Symbols::Kind::Label)) {
      defineMembers(structure, entry->name, start);
    }
  }
  if (isOverlay) return;
  initialiseFromLines(structure, scanner);
  emitField(structure);
}

/// Values in braces may go on over several lines, where a line's end does for a comma.
void Sjasmplus::initialiseFromLines(Field& structure, Scanner& scanner) {
  std::string text(scanner.takeRest());
  for (int depth = openBraces(text); depth > 0;) {
    const std::string line = takeStatement();
    if (line.empty()) break;
    if (!isAnyOf(text.back(), ',', '{') && line.front() != '}') text += ',';
    text += line;
    depth += openBraces(line);
  }
  Scanner values(text);
  initialise(structure, values);
  if (!values.atEnd())
    throw Mistake{{}, "there are more values here than the structure has members"};
}

void Sjasmplus::initialise(Field& field, Scanner& scanner) {
  spend(1 + std::ssize(field.bytes) / 32);
  if (field.kind == Field::Kind::Space) return;
  if (field.kind == Field::Kind::Number) {
    if (scanner.peek() == '{') return;
    if (!scanner.atEndOfItem() && scanner.peek() != '}') {
      const int64_t value = numberOfSize(scanner, field.size);
      for (int index = 0; index < field.size; ++index) {
        field.bytes[index] = value >> (8 * index);
      }
    }
    scanner.accept(',');
    return;
  }
  const Deeper deeper(*this);
  const bool isBraced = scanner.accept('{');
  for (Field& inner : field.members) {
    initialise(inner, scanner);
  }
  if (field.kind == Field::Kind::Text && isBraced && scanner.peek() != '}') {
    const Bytes text = items(scanner);
    checkRange({std::ssize(text)}, 0, field.size, "the length of this text", {});
    std::copy_n(text.begin(), std::min(text.size(), field.bytes.size()), field.bytes.begin());
  }
  if (isBraced) scanner.expect('}');
  if (isBraced || field.kind == Field::Kind::Text) scanner.accept(',');
}

void Sjasmplus::defineMembers(const Field& structure, const std::string& prefix, Value start) {
  for (const Field& field : structure.members) {
    spend(1);
    if (!field.name.empty()) {
      const std::string name = prefix + "." + field.name;
      define(name, start, start.isAddress ? Symbols::Kind::Label : Symbols::Kind::Constant);
      defineMembers(field, name, start);
    }
    start.number += field.size;
  }
}

void Sjasmplus::emitField(const Field& field) {
  output.emit(Output::Kind::Data, field.bytes);
  if (field.members.empty())
    output.fill(Output::Kind::Data, field.size - std::ssize(field.bytes), 0);
  for (const Field& inner : field.members) {
    emitField(inner);
  }
}

}  // namespace sizelab::assembler
