#include "assembler/statements.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/scanner.hpp"

namespace sizelab::assembler {
namespace {

constexpr char atasciiEndOfLine = '\x9B';
constexpr char atasciiTab = '\x7F';
constexpr char endOfFile = '\x1A';

/// Leaves LF as the only line end, with every offset as it was.
void normaliseLineEnds(std::string& text) {
  if (lineEndsOf(text).front() == atasciiEndOfLine) {
    std::ranges::replace(text, atasciiEndOfLine, '\n');
    std::ranges::replace(text, atasciiTab, '\t');
  }
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    text[at] = text[at + 1] == '\n' ? ' ' : '\n';
  }
  // CP/M and DOS editors end a file with ^Z, often followed by the rest of a sector.
  for (size_t at = text.find(endOfFile); at != std::string::npos;) {
    const char next = text[at + 1];
    if (at == 0 || text[at - 1] == '\n' || next == '\0' || next == endOfFile) text.resize(at);
    at = text.find(endOfFile, at + 1);
  }
}

class Splitter {
 public:
  Splitter(std::string& text, int file, const LineRules& rules)
      : text_(text), rules_(rules), file_(file) {
    for (const char character : {';', '"', '\'', '/', '\\', '\f', '\n', '\0', rules.separator}) {
      matters_[static_cast<uint8_t>(character)] = true;
    }
  }

  std::vector<Statement> split() && {
    at_ = text_.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    statements_.reserve(std::min<size_t>(text_.size() / 8, limits::statementsPerPass));
    for (; at_ < text_.size(); at_ = lineEnd_ + 1) {
      enterLine();
      splitLine();
    }
    return std::move(statements_);
  }

 private:
  void enterLine() {
    lineEnd_ = std::min(text_.find('\n', at_), text_.size());
    ++line_;
  }

  std::string_view between(size_t start, size_t end) const {
    return std::string_view(text_).substr(start, end - start);
  }

  void splitLine() {
    begin(true);
    if (commentDepth_ > 0) {
      blankOutComment();
      begin(true);
    }
    skipBlanks();
    if (rules_.starComments && isAnyOf(text_[at_], '*', '|')) return;
    while (skipOrdinary() && step()) {
    }
    const std::string_view setting = settingInComment();
    if (setting.empty()) return finish();
    const bool followsCode = sameLetters(setting, "endkeep");
    if (!followsCode) add(setting, true);
    finish();
    if (followsCode) add(setting, true);
  }

  void skipBlanks() {
    const char* next = &text_[at_];
    while (isBlank(*next)) {
      ++next;
    }
    at_ = firstLetter_ = next - text_.data();
  }

  /// False at the end of the line.
  bool skipOrdinary() {
    const char* next = &text_[at_];
    while (!matters_[static_cast<uint8_t>(*next)]) {
      ++next;
    }
    at_ = next - text_.data();
    return at_ < lineEnd_;
  }

  /// Moves on by a character, string or block comment. False at the comment that ends the line.
  bool step() {
    const char character = text_[at_];
    const char next = text_[at_ + 1];
    const bool slash = rules_.slashComments && character == '/';
    if (character == ';' || (slash && next == '/')) return false;
    if (slash && next == '*') {
      blankOutComment();
    } else if (opensString()) {
      at_ += lengthOfString(between(at_, lineEnd_), rules_.z80Quotes);
    } else if (joinsNextLine()) {
      text_[at_] = text_[lineEnd_] = ' ';
      enterLine();
    } else if (character == '\0' || character == '\f') {
      text_[at_++] = character == '\0' ? '\x01' : ' ';  // Scanner takes 0 for the end.
    } else if (character == rules_.separator && !endsLabel()) {
      finish();
      ++at_;
      begin(rules_.separator != ':');
    } else {
      ++at_;
    }
    return true;
  }

  bool opensString() const {
    if (text_[at_] != '\'') return text_[at_] == '"';
    if (!rules_.z80Quotes || at_ < 2 || !alphanumerics.has(text_[at_ - 1])) return true;
    return !sameLetters(between(at_ - 2, at_), "af") && text_[at_ + 1] != '\0' &&
           text_[at_ + 2] == '\'' && !alphanumerics.has(text_[at_ + 1]);
  }

  bool joinsNextLine() const {
    return rules_.slashComments && text_[at_] == '\\' && lineEnd_ < text_.size() &&
           trimmed(between(at_ + 1, lineEnd_)).empty();
  }

  bool endsLabel() const {
    const std::string_view before = between(start_, at_);
    const std::string_view label = Scanner(before).peek() == '>' ? trimmed(before) : before;
    return rules_.separator == ':' && mayHaveLabel_ && !label.empty() &&
           std::ranges::none_of(label,
                                [](char each) { return isAnyOf(each, ' ', '\t', ':', '='); });
  }

  void blankOutComment() {
    do {
      const std::string_view pair = between(at_, at_ + 2);
      const bool opens = pair == "/*" && (commentDepth_ == 0 || rules_.nestedComments);
      const bool closes = pair == "*/";
      commentDepth_ += opens - closes;
      if (at_ < lineEnd_) text_[at_++] = ' ';
      if (opens || closes) text_[at_++] = ' ';
    } while (commentDepth_ > 0 && at_ < lineEnd_);
  }

  std::string_view settingInComment() const {
    if (at_ == lineEnd_) return {};
    Scanner comment(between(at_, lineEnd_));
    while (comment.accept(';')) {
    }
    if (!comment.accept("sizelab:")) return {};
    const std::string_view setting = comment.takeRest();
    return trimmed(setting.substr(0, setting.find(';')));
  }

  void begin(bool mayHaveLabel) {
    start_ = firstLetter_ = at_;
    startLine_ = line_;
    startLineEnd_ = lineEnd_;
    mayHaveLabel_ = mayHaveLabel;
  }

  void finish() { add(trimmed(between(firstLetter_, at_)), false); }

  [[gnu::always_inline]] void add(std::string_view text, bool isSetting) {
    if (text.empty()) return;
    // One more than a pass may run, so that the pass refuses the file at that line.
    if (statements_.size() > limits::statementsPerPass) return;
    const size_t offset = text.data() - text_.data();
    const size_t length = std::min(text.size(), startLineEnd_ - std::min(offset, startLineEnd_));
    const SourcePlace place{file_, startLine_, static_cast<int>(offset), static_cast<int>(length)};
    statements_.push_back({text, place, mayHaveLabel_ && offset == start_, isSetting});
  }

  std::string& text_;
  const LineRules& rules_;
  const int file_;
  std::array<bool, 256> matters_{};
  std::vector<Statement> statements_;

  size_t at_ = 0;
  size_t lineEnd_ = 0;
  int line_ = 0;
  int commentDepth_ = 0;

  // Of the statement being read.
  size_t start_ = 0;
  size_t firstLetter_ = 0;  ///< Only blanks lie between `start_` and this.
  size_t startLineEnd_ = 0;
  int startLine_ = 0;
  bool mayHaveLabel_ = false;
};

}  // namespace

void requireSourceText(std::string_view text) {
  const bool hasWideMark = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  const bool hasWideLetters = text.size() >= 4 && (text[0] == '\0') != (text[1] == '\0') &&
                              (text[0] == '\0' ? text[2] : text[3]) == '\0';
  if (hasWideMark || hasWideLetters) {
    throw InputError("this file is saved as UTF-16", {}, "save it as UTF-8 or an 8-bit encoding");
  }
  if (text.size() > limits::sourceBytes) {
    throw InputError(fmt::format("a source file may be {} MB at most", limits::sourceBytes >> 20));
  }
}

std::vector<Statement> splitIntoStatements(std::string& text, int file, const LineRules& rules) {
  normaliseLineEnds(text);
  return Splitter(text, file, rules).split();
}

}  // namespace sizelab::assembler
