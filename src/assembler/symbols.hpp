#pragma once

#include <any>
#include <deque>

#include "assembler/expression.hpp"
#include "assembler/speller.hpp"
#include "program/source_map.hpp"

namespace sizelab::assembler {

/// A name with this character in it is the assembler's own, or belongs to one call of a macro.
inline constexpr char privateMark = '>';

/// "outer." for "outer.inner.".
constexpr std::string_view outerScope(std::string_view scope) {
  return scope.substr(0, scope.substr(0, scope.size() - 1).rfind('.') + 1);
}

/// The symbols, kept from pass to pass so that a pass can use what is defined further down.
class Symbols {
 public:
  enum class Kind : uint8_t {
    Label,
    Constant,  ///< Outlives a pass that skips it, as in "define it unless it exists".
    Variable,  ///< May be defined again.
    Macro,
  };

  struct Entry {
    std::string name;
    Kind kind = Kind::Label;
    bool isPrivate = false;
    bool isUsed = false;
    uint8_t definedInPass = 0;
    Value value;
    SourcePlace place;
    /// What a dialect knows of a macro, a structure or a procedure.
    std::any detail;

    int order = 0;
    /// The last pass to use it before its definition, and the value that it had then.
    int guessedInPass = 0;
    Value guess;
  };

  explicit Symbols(bool caseSensitive) : caseSensitive_(caseSensitive) {}

  void beginPass();
  int pass() const { return pass_; }
  size_t size() const { return entries_.size(); }

  /// Null if this pass cannot see the name, so far.
  Entry* find(std::string_view name);
  /// As findWithin, but passes over what is defined further down.
  Entry* findAboveWithin(std::string_view scope, std::string_view name);
  /// Tries each scope from the innermost outwards. `scope` is like "outer.inner.".
  Entry* findWithin(std::string_view scope, std::string_view name);
  bool isDefinedAbove(const Entry& entry) const { return entry.definedInPass == pass_; }
  bool isDefinedAbove(std::string_view name) const;
  Value read(Entry& entry) const;

  /// Counts a name that was not found as used, in each scope where it might be defined.
  void noteUse(std::string_view scope, std::string_view name);
  bool isUsed(std::string_view name);

  /// Null if the name is taken.
  Entry* define(std::string_view name, Value value, Kind kind, const SourcePlace& place);

  /// At the end of a pass: a symbol that the pass was wrong about, so that another is needed.
  const Entry* unsettled() const;

  void askForAnotherPass() { wantsAnotherPass_ = true; }
  bool needsAnotherPass() const { return wantsAnotherPass_ || unsettled() != nullptr; }

  /// Offers the symbols, both whole and without their scopes.
  void suggest(Speller& speller) const;

  /// What the user defined in this pass, in order.
  std::vector<Symbol> list() const;

 private:
  /// It holds the hash, so that a search looks at no entry but the one that it finds.
  struct Slot {
    uint32_t hash = 0;
    uint32_t number = 0;  ///< In `entries_`, from 1.
  };

  static bool outlivesPass(const Entry& entry) {
    return entry.kind != Kind::Label && !entry.isPrivate;
  }
  bool isVisible(const Entry& entry) const;
  uint32_t numberOf(std::string_view name) const;
  void doubleSlots();
  size_t slotOf(std::string_view name, uint32_t hash) const;
  Entry& obtain(std::string_view name);
  std::string_view joined(std::string_view scope, std::string_view name);

  const bool caseSensitive_;
  std::deque<Entry> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::string joined_;
  std::vector<const Entry*> thoughtUnused_;
  size_t nameBytes_ = 0;
  int pass_ = 0;
  int definitions_ = 0;
  bool missedAny_ = false;
  bool wantsAnotherPass_ = false;
  const Entry* newcomer_ = nullptr;  ///< First defined after some search had failed.
};

}  // namespace sizelab::assembler
