#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program/source_map.hpp"

namespace sizelab::assembler {

/// How a dialect's lines fall into statements and comments. `;` starts a comment in all of them.
struct LineRules {
  /// Stands between two statements on one line.
  char separator = '\0';
  /// `//` and `/* */`. Dialects that have them also join a line that ends in `\` to the next.
  bool slashComments = false;
  bool nestedComments = false;
  /// A line that starts with `*` or `|` is a comment.
  bool starComments = false;
  /// `\` escapes within double quotes, and an apostrophe after a word (`af'`) opens no string.
  bool z80Quotes = false;
};

struct Statement {
  std::string_view text;  ///< Without comments and outer blanks. Never empty.
  SourcePlace place;
  bool inFirstColumn = false;
  bool isSetting = false;  ///< The text is what follows `; sizelab:`.
  /// Its place in `Job::constants`, from 1, once it is known always to give the same bytes.
  mutable uint32_t constant = 0;
};

using Block = std::span<const Statement>;

/// Throws InputError if a file is too large or is not 8-bit text.
void requireSourceText(std::string_view text);

/// Cuts up a file. The statements point into `text`, where block comments are overwritten with
/// blanks so that every offset stays true.
std::vector<Statement> splitIntoStatements(std::string& text, int file, const LineRules& rules);

}  // namespace sizelab::assembler
