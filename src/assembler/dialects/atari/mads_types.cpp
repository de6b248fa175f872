/// MADS's .struct, .enum and .array.

#include <fmt/format.h>

#include "assembler/dialects/atari/mads.hpp"

namespace sizelab::assembler {
namespace {

/// The letter by which `dta` knows numbers of this size.
char dataTypeOfSize(int size) { return "batf"[std::clamp(size, 1, 4) - 1]; }

}  // namespace

std::optional<Mads::Type> Mads::acceptType(Scanner& scanner) {
  static const Keywords<int> sizes{{".byte", 1}, {".word", 2}, {".long", 3}, {".dword", 4}};
  Scanner ahead = scanner;
  const std::string_view name = ahead.word(names);
  std::optional<Type> type;
  if (const int* size = sizes.find(name)) {
    type = Type{*size};
  } else if (Symbols::Entry* entry = name.empty() ? nullptr : lookUp(name)) {
    if (const Type* defined = std::any_cast<Type>(&entry->detail)) type = *defined;
    if (type) symbols.read(*entry);
  }
  if (type) scanner = ahead;
  if (type) spend(std::ssize(type->members) / 4);
  return type;
}

/// Names with their type before or after them, and perhaps `:count`.
std::pair<Mads::Type, int> Mads::declaration(
    Scanner& scanner, const std::function<void(std::string_view)>& takeName) {
  std::optional<Type> type = acceptType(scanner);
  const bool isTypeFirst = type.has_value();
  int count = 1;
  while (!scanner.atEnd() && scanner.peek() != '=' &&
         (isTypeFirst ? scanner.peek() != '.' : !type)) {
    if (scanner.accept(':')) {
      Scanner text(scanner.field(" ,"));
      count = addressIn(text);
    } else {
      takeName(scanner.name(names));
      if (scanner.adjacent() == ':' && isBlank(scanner.adjacent(1))) scanner.skip();
    }
    scanner.accept(',');
    if (!isTypeFirst) type = acceptType(scanner);
  }
  if (scanner.accept(':')) count = addressIn(scanner);
  if (!type && symbols.pass() > 1) scanner.missing("a type, such as .byte");
  if (!type) symbols.askForAnotherPass();
  return {type.value_or(Type{}), count};
}

/// Within .struct, .enum and .array, statements other than ends and conditionals are their content.
bool Mads::takesAsContent(Scanner& scanner) {
  using enum Region::Kind;
  const Region::Kind kind = regions_.back().kind;
  if (!isAnyOf(kind, Structure, Enumeration, Array) || isAnyOf(scanner.peek(), '{', '}')) {
    return false;
  }
  Scanner ahead = scanner;
  const std::string_view word = ahead.word(names);
  const Directive* directive = directives().find(word);
  if (Scanner type = scanner;
      directive != nullptr &&
      (word[0] == '.' ? !acceptType(type) : directive->role != Role::None)) {
    return false;
  }
  if (kind == Structure) addMembers(scanner);
  if (kind == Enumeration) addEnumerators(scanner);
  if (kind == Array) fillTable(scanner, array_, arrayShape_.strides);
  return true;
}

void Mads::addMembers(Scanner& scanner) {
  std::vector<std::string> declared;
  const auto [type, count] =
      declaration(scanner, [&](std::string_view name) { declared.emplace_back(name); });
  Type& whole = regions_.back().type;
  const auto add = [&](const Type::Member& member) {
    define(scope_ + member.name, {member.offset}, Symbols::Kind::Constant);
    whole.members.push_back(member);
  };
  for (const std::string& name : declared) {
    add({name, whole.size, type.members.empty() ? type.size : 0, count});
    for (const Type::Member& inner : type.members) {
      spend(1);
      add({name + "." + inner.name, whole.size + inner.offset, inner.size, inner.count});
    }
    whole.size = std::min<int64_t>(whole.size + int64_t{type.size} * count, addressSpaceSize);
  }
}

void Mads::addEnumerators(Scanner& scanner) {
  Region& region = regions_.back();
  while (!scanner.atEnd()) {
    const std::string_view name = scanner.name(names);
    if (scanner.accept('=')) region.count = static_cast<int>(evaluate(scanner.field(" ,")).number);
    define(scope_ + std::string(name), {region.count}, Symbols::Kind::Constant);
    while (region.type.size < 4 && region.count >> 8 * region.type.size > 0) {
      ++region.type.size;
    }
    region.count += region.count < INT32_MAX;
    scanner.accept(',');
  }
}

/// `dta`, which MADS also lets make a table of structures.
void Mads::data(Scanner& scanner) {
  Symbols::Entry* label = placeLabel();
  Scanner ahead = scanner;
  const bool mayBeType = isLetter(ahead.peek()) || isAnyOf(ahead.peek(), '_', '@');
  const auto type = mayBeType && label != nullptr ? acceptType(ahead) : std::nullopt;
  if (!type || type->isEnumeration) return emitData(scanner, 'b');
  scanner = ahead;
  label->detail = Table{{type->size}, type->members};
  const int start = output.address();
  emitStructures(*type, scanner);
  noteProperty(label->name, "length", {output.address() - start});
}

/// `[last] (values) (values)...`, where the last values serve for the rest.
void Mads::emitStructures(const Type& type, Scanner& scanner) {
  const int count = (scanner.peek() == '[' ? subscriptIn(scanner) : 0) + 1;
  if (scanner.peek() != '(') return skipTo(output.address() + int64_t{count} * type.size);
  Bytes bytes;
  for (int index = 0; index < count; ++index) {
    if (scanner.accept('(')) {
      bytes.clear();
      for (const Type::Member& member : type.members) {
        if (member.size == 0) continue;
        if (!bytes.empty()) scanner.expect(',');
        Scanner item(scanner.field(",)"));
        appendData(item, dataTypeOfSize(member.size), bytes);
        bytes.resize(
            std::min<int64_t>(member.offset + int64_t{member.size} * member.count, type.size));
      }
      scanner.expect(')');
    }
    spend(1);
    output.emit(Output::Kind::Data, bytes);
  }
}

/// `.array name [rows][columns] .byte [= filler]`
void Mads::beginArray(Scanner& scanner) {
  const std::string_view name = blockName(scanner);
  if (!regions_.empty() && regions_.back().kind == Region::Kind::Structure) {
    unsupported("an array in a structure");
  }
  open(Region::Kind::Array).name += name;
  std::vector<int> counts;
  while (scanner.peek() == '[') {
    counts.push_back(subscriptIn(scanner));
  }
  int64_t size = acceptType(scanner).value_or(Type{}).size;
  arrayFiller_.clear();
  appendNumber(scanner.accept('=') ? expression(scanner) : Value{}, dataTypeOfSize(size), {},
               arrayFiller_);
  arrayShape_.strides.assign(std::max<size_t>(counts.size(), 1), size);
  for (size_t index = counts.size(); index-- > 0;) {
    arrayShape_.strides[index] = size;
    size = std::min<int64_t>(size * counts[index], addressSpaceSize);
  }

  arraySize_ = counts.empty() ? std::nullopt : std::optional(size);
  array_.clear();
  tableEnd_ = 0;
  if (auto* entry = defineIn(scope_, name, here(), Symbols::Kind::Label)) {
    entry->detail = arrayShape_;
  }
  scanner.accept('{');
}

void Mads::endArray() {
  const size_t size = arraySize_.value_or(array_.size());
  checkRange({std::ssize(array_)}, 0, static_cast<int64_t>(size),
             "the size of this array's content", {});
  growTable(array_, size);
  unit([&] { output.emit(Output::Kind::Data, array_); });
}

void Mads::growTable(Bytes& table, size_t size) {
  spend(static_cast<int64_t>(size - std::min(size, table.size())) / 64);
  while (table.size() < size) {
    const bool hasFiller = &table == &array_ && !arrayFiller_.empty();
    table.push_back(hasFiller ? arrayFiller_[table.size() % arrayFiller_.size()] : 0);
  }
}

/// `[3]:[7] = values`, or values alone, which follow on.
void Mads::fillTable(Scanner& scanner, Bytes& table, std::span<const int> strides) {
  std::vector<size_t> starts;
  while (scanner.peek() == '[') {
    starts.push_back(subscripted({}, {{strides.begin(), strides.end()}}, scanner).number);
    if (strides.empty() || !scanner.accept(':')) break;
  }
  if (starts.empty()) starts.push_back(tableEnd_);
  scanner.accept('=');
  Bytes bytes;
  appendData(scanner, dataTypeOfSize(strides.empty() ? 1 : strides.back()), bytes);
  for (const size_t start : starts) {
    const size_t end = start + bytes.size();
    if (!checkRange({static_cast<int64_t>(end)}, 0, addressSpaceSize, "the end of a table", {})) {
      return;
    }
    growTable(table, end);
    std::ranges::copy(bytes, table.begin() + start);
    tableEnd_ = std::max(tableEnd_, end);
  }
}

int Mads::subscriptIn(Scanner& scanner) {
  const Value value = operand(scanner, 0);
  return checkRange(value, 0, 0xFFFF, "a subscript", {}) ? value.number : 0;
}

}  // namespace sizelab::assembler
