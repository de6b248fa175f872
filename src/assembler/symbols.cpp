#include "assembler/symbols.hpp"

namespace sizelab::assembler {
namespace {

/// The same whatever the letter case.
constexpr uint32_t hashOfLetters(std::string_view word) {
  uint32_t hash = 0;
  for (const char character : word) {
    hash = hash * 33 + (character | 0x20);
  }
  return uint64_t{hash} * 0x9E3779B97F4A7C15 >> 32;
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
  Entry* entry = slots_[slotOf(name)];
  if (entry != nullptr && isVisible(*entry)) return entry;
  missedAny_ = true;
  return nullptr;
}

Symbols::Entry* Symbols::findWithin(std::string_view scope, std::string_view name) {
  for (;; scope = outerScope(scope)) {
    Entry* entry = find(joined(scope, name));
    if (entry != nullptr || scope.empty()) return entry;
  }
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
  const Entry* entry = slots_[slotOf(name)];
  return entry != nullptr && isDefinedAbove(*entry);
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

size_t Symbols::slotOf(std::string_view name) const {
  const size_t mask = slots_.size() - 1;
  const uint32_t hash = hashOfLetters(name);
  size_t slot = hash & mask;
  const auto matches = [&](const Entry& entry) {
    return entry.hash == hash &&
           (caseSensitive_ ? entry.name == name : sameLetters(entry.name, name));
  };
  while (slots_[slot] != nullptr && !matches(*slots_[slot])) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

std::string_view Symbols::joined(std::string_view scope, std::string_view name) {
  return scope.empty() ? name : joined_.assign(scope).append(name);
}

Symbols::Entry& Symbols::obtain(std::string_view name) {
  if (Entry* known = slots_[slotOf(name)]) return *known;
  if (entries_.size() * 2 >= slots_.size()) {
    slots_.assign(slots_.size() * 4, nullptr);
    for (Entry& entry : entries_) {
      slots_[slotOf(entry.name)] = &entry;
    }
  }
  Entry& entry =
      entries_.emplace_back(Entry{.name = std::string(name),
                                  .hash = hashOfLetters(name),
                                  .isPrivate = name.find(privateMark) != std::string::npos});
  slots_[slotOf(name)] = &entry;
  return entry;
}

}  // namespace sizelab::assembler
