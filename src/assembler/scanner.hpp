#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "assembler/characters.hpp"

namespace sizelab::assembler {

/// Something wrong with a statement. Thrown, it ends that statement but not the pass.
struct Mistake {
  std::string_view at;  ///< The text at fault. If empty, the whole statement is.
  std::string message;
  std::string help;
  /// Nothing after it can be trusted, so the assembly ends.
  bool isFinal = false;
};

/// Thrown when a limit is passed. It ends the assembly, and no other dialect is tried.
struct Refusal {
  Mistake mistake;
};

/// Reads one statement. It works on characters, since what makes a token depends on the dialect
/// and on the place in the line. Copy it to look ahead.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  /// The next character after any blanks, or 0 at the end.
  [[gnu::always_inline]] char peek() {
    for (; at_ != end_; ++at_) {
      if (!isBlank(*at_)) return *at_;
    }
    return '\0';
  }

  /// A character from here on, blank or not, or 0 past the end.
  char adjacent(std::ptrdiff_t ahead = 0) const { return ahead < end_ - at_ ? at_[ahead] : '\0'; }

  bool atEnd() { return peek() == '\0'; }
  bool atEndOfItem() { return atEnd() || *at_ == ','; }
  void skip(size_t count = 1) { at_ += count; }

  [[gnu::always_inline]] bool accept(char character) {
    const bool found = peek() == character;
    at_ += found;
    return found;
  }
  bool acceptAdjacent(char character) {
    const bool found = adjacent() == character;
    at_ += found;
    return found;
  }

  /// Takes `text`, given in lower case and written in any, unless it is only the start of a longer
  /// word.
  [[gnu::always_inline]] bool accept(std::string_view text) {
    return lowerCase(peek()) == text.front() && acceptRest(text);
  }

  /// The run of these characters after any blanks. It may be empty.
  [[gnu::always_inline]] std::string_view word(const Alphabet& alphabet) {
    peek();
    return adjacentWord(alphabet);
  }
  [[gnu::always_inline]] std::string_view adjacentWord(const Alphabet& alphabet) {
    const char* after = at_;
    while (after != end_ && alphabet.has(*after)) {
      ++after;
    }
    return since(std::exchange(at_, after));
  }

  /// A word that has to be there and does not start with a digit.
  std::string_view name(const Alphabet& alphabet);

  /// The text between two quotes, as it stands.
  std::string_view quoted(bool backslashEscapes = false);

  /// The text of a string in which a doubled quote stands for one.
  std::string plainString();

  /// The text up to one of `stops` outside quotes and brackets. A space stands for any blank,
  /// and a letter or a digit cannot be one.
  std::string_view field(std::string_view stops, bool backslashEscapes = false);

  const char* position() const { return at_; }
  std::string_view since(const char* start) const { return {start, at_}; }
  std::string_view rest() const { return {at_, end_}; }
  std::string_view takeRest() { return trimmed({std::exchange(at_, end_), end_}); }

  void expect(char character) {
    if (!accept(character)) missing(character);
  }
  void expectEnd() {
    if (!atEnd()) missing("the end of the statement");
  }
  [[noreturn]] void missing(std::string_view what);

 private:
  [[noreturn]] void missing(char character);
  bool acceptRest(std::string_view text);

  const char* at_;
  const char* end_;
};

/// How long the string at the start of `text` is with its quotes. An open one runs to the end.
size_t lengthOfString(std::string_view text, bool backslashEscapes);

/// The number that `digits` spell. Separators (`_`, `'` and `$`) do not count.
int64_t parseDigits(std::string_view digits, int base, std::string_view literal);

/// With a space for each control character, so that it is safe to show.
std::string withoutControls(std::string_view text);

/// Text from the source, short and free of control characters, to quote in a message.
std::string excerpt(std::string_view text);

}  // namespace sizelab::assembler
