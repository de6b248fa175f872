#include "assembler/symbols.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <utility>

#include "assembler/limits.hpp"

namespace sizelab::assembler {
namespace {

/// The same whatever the letter case.
uint32_t hashOfLetters(std::string_view word) {
  uint64_t hash = 0;
  uint64_t eight = 0;
  for (; word.size() >= sizeof eight; word.remove_prefix(sizeof eight)) {
    std::memcpy(&eight, word.data(), sizeof eight);
    hash = std::rotl((hash ^ (eight | caseBits)) * goldenRatio, 32);
  }
  for (const uint8_t character : word) {
    eight = eight << 8 | character;
  }
  hash = (hash ^ (eight | caseBits)) * goldenRatio;
  return (hash ^ hash >> 32) * goldenRatio >> 32;
}

}  // namespace

void Symbols::beginPass() {
  ++pass_;
  definitions_ = 0;
  missedAny_ = false;
  wantsAnotherPass_ = false;
  newcomer_ = nullptr;
  thoughtUnused_.clear();
}

Symbols::Entry* Symbols::find(std::string_view name) {
  const uint32_t number = numberOf(name);
  if (number != 0 && isVisible(entries_[number - 1])) return &entries_[number - 1];
  missedAny_ = true;
  return nullptr;
}

Symbols::Entry* Symbols::findWithin(std::string_view scope, std::string_view name) {
  for (; !scope.empty(); scope = outerScope(scope)) {
    if (Entry* entry = find(joined(scope, name))) return entry;
  }
  return find(name);
}

Symbols::Entry* Symbols::findAboveWithin(std::string_view scope, std::string_view name) {
  for (;; scope = outerScope(scope)) {
    if (const std::string_view full = joined(scope, name); isDefinedAbove(full)) return find(full);
    if (scope.empty()) return nullptr;
  }
}

void Symbols::noteUse(std::string_view scope, std::string_view name) {
  for (;; scope = outerScope(scope)) {
    obtain(joined(scope, name)).isUsed = true;
    if (scope.empty()) return;
  }
}

bool Symbols::isUsed(std::string_view name) {
  const Entry& entry = obtain(name);
  if (!entry.isUsed) thoughtUnused_.push_back(&entry);
  return entry.isUsed;
}

bool Symbols::isDefinedAbove(std::string_view name) const {
  const uint32_t number = numberOf(name);
  return number != 0 && isDefinedAbove(entries_[number - 1]);
}

Value Symbols::read(Entry& entry) const {
  entry.isUsed = true;
  Value value = entry.value;
  if (!isDefinedAbove(entry)) {
    entry.guessedInPass = pass_;
    entry.guess = value;
    value.isForward = true;
  }
  return value;
}

Symbols::Entry* Symbols::define(std::string_view name, Value value, Kind kind,
                                const SourcePlace& place) {
  Entry* entry = &obtain(name);
  if (isDefinedAbove(*entry)) {
    if (kind != Kind::Variable || entry->kind != Kind::Variable) return nullptr;
  } else {
    if (missedAny_ && newcomer_ == nullptr && !isVisible(*entry)) newcomer_ = entry;
    entry->order = definitions_++;
    entry->place = place;
  }
  entry->value = value;
  entry->kind = kind;
  entry->definedInPass = pass_;
  return entry;
}

const Symbols::Entry* Symbols::unsettled() const {
  if (newcomer_ != nullptr) return newcomer_;
  const auto used = std::ranges::find_if(thoughtUnused_, &Entry::isUsed);
  if (used != thoughtUnused_.end()) return *used;
  const auto wrong = std::ranges::find_if(entries_, [&](const Entry& entry) {
    if (entry.guessedInPass != pass_) return false;
    if (!outlivesPass(entry) && !isDefinedAbove(entry)) return true;
    return entry.guess.number != entry.value.number ||
           entry.guess.isUnknown != entry.value.isUnknown;
  });
  return wrong == entries_.end() ? nullptr : &*wrong;
}

void Symbols::suggest(Speller& speller) const {
  for (const Entry& entry : entries_) {
    const std::string_view name = entry.name;
    if (!isVisible(entry) || entry.isPrivate) continue;
    speller.consider(name);
    if (const size_t dot = name.rfind('.'); dot != std::string::npos) {
      speller.consider(name.substr(dot), name);
      speller.consider(name.substr(dot + 1), name);
    }
  }
}

std::vector<Symbol> Symbols::list() const {
  std::vector<const Entry*> ordered(definitions_);
  for (const Entry& entry : entries_) {
    if (isDefinedAbove(entry) && !entry.isPrivate && entry.kind != Kind::Macro)
      ordered[entry.order] = &entry;
  }
  std::vector<Symbol> symbols;
  symbols.reserve(ordered.size());
  for (const Entry* entry : ordered) {
    if (entry == nullptr) continue;
    symbols.push_back({entry->name, entry->value.number, entry->kind == Kind::Label, entry->place});
  }
  return symbols;
}

bool Symbols::isVisible(const Entry& entry) const {
  return entry.definedInPass > 0 && (outlivesPass(entry) || entry.definedInPass >= pass_ - 1);
}

uint32_t Symbols::numberOf(std::string_view name) const {
  return slots_[slotOf(name, hashOfLetters(name))].number;
}

inline size_t Symbols::slotOf(std::string_view name, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  const auto matches = [&](const std::string& other) {
    return other == name || (!caseSensitive_ && sameLetters(other, name));
  };
  for (size_t place = hash & mask;; place = (place + 1) & mask) {
    const Slot slot = slots_[place];
    if (slot.number == 0 || (slot.hash == hash && matches(entries_[slot.number - 1].name)))
      return place;
  }
}

void Symbols::doubleSlots() {
  const size_t mask = 2 * slots_.size() - 1;
  for (const Slot slot : std::exchange(slots_, std::vector<Slot>(mask + 1))) {
    if (slot.number == 0) continue;
    size_t place = slot.hash & mask;
    while (slots_[place].number != 0) {
      place = (place + 1) & mask;
    }
    slots_[place] = slot;
  }
}

std::string_view Symbols::joined(std::string_view scope, std::string_view name) {
  return scope.empty() ? name : joined_.assign(scope).append(name);
}

Symbols::Entry& Symbols::obtain(std::string_view name) {
  const uint32_t hash = hashOfLetters(name);
  if (entries_.size() * 2 >= slots_.size()) doubleSlots();
  Slot& slot = slots_[slotOf(name, hash)];
  if (slot.number != 0) return entries_[slot.number - 1];
  nameBytes_ += name.size();
  if (entries_.size() >= limits::symbols || nameBytes_ > limits::nameBytes) {
    throw Refusal{{.message = fmt::format("there may be {} symbols at most, with {} MB of names",
                                          limits::symbols, limits::nameBytes >> 20)}};
  }
  Entry& entry = entries_.emplace_back(Entry{std::string(name)});
  entry.isPrivate = name.find(privateMark) != std::string::npos;
  slot = {hash, static_cast<uint32_t>(entries_.size())};
  return entry;
}

}  // namespace sizelab::assembler
