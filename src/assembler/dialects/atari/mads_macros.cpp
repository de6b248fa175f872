/// MADS's macros, repeats and .define.

#include <fmt/format.h>

#include <charconv>

#include "assembler/dialects/atari/mads.hpp"

namespace sizelab::assembler {
namespace {

/// Replaces `:1`, `%%1` and `:name`, even within strings. `:0` is the number of arguments. A
/// number past the last argument becomes `absent`, or stays if that is empty.
void putArguments(std::string& result, std::string_view text,
                  std::span<const std::string> arguments,
                  std::span<const std::string> parameters = {}, std::string_view absent = {}) {
  result.clear();
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!isAnyOf(text[at], ':', '%')) continue;
    const size_t mark = text[at] == ':' ? 1 : text.substr(at, 2) == "%%" ? 2 : 0;
    const std::string_view rest = text.substr(at + mark);
    size_t number = 0;
    size_t length =
        mark == 0 ? 0 : std::from_chars(rest.begin(), rest.end(), number).ptr - rest.begin();
    for (size_t index = 0; mark != 0 && index < parameters.size(); ++index) {
      const std::string& name = parameters[index];
      if (name.size() <= length || !sameLetters(rest.substr(0, name.size()), name)) continue;
      length = name.size();
      number = index + 1;
    }
    if (length == 0 || (number > arguments.size() && absent.empty())) continue;
    result += text.substr(copied, at - copied);
    if (number == 0) result += fmt::to_string(arguments.size());
    if (number != 0) result += number > arguments.size() ? absent : arguments[number - 1];
    limitExpansion(result);
    copied = at + mark + length;
    at = copied - 1;
  }
  result += text.substr(copied);
}

std::string withArguments(std::string_view text, std::span<const std::string> arguments,
                          std::string_view absent = {}) {
  std::string result;
  putArguments(result, text, arguments, {}, absent);
  return result;
}

}  // namespace

bool Mads::expand(std::string_view text, std::string& expanded) {
  const bool mayHaveArguments =
      (macro_ != nullptr || repeatArguments_) &&
      std::ranges::any_of(text, [](char character) { return isAnyOf(character, ':', '%'); });
  return (mayHaveArguments || !defines_.empty()) && substituteAll(text, expanded);
}

bool Mads::substituteAll(std::string_view text, std::string& expanded) {
  if (macro_ != nullptr) {
    spend(std::ssize(text) * std::ssize(macro_->parameters) / 256);
    putArguments(expanded, text, macroArguments_, macro_->parameters, "$FFFFFFFF");
  } else {
    expanded = text;
  }
  if (repeatArguments_) expanded = withArguments(expanded, *repeatArguments_);
  if (!defines_.empty()) substituteDefines(expanded);
  return expanded != text;
}

void Mads::substituteDefines(std::string& text) {
  static const Keywords<bool> naming{{".define .undef .ifdef .ifndef .def", true}};
  for (size_t at = 0; at < text.size();) {
    Scanner scanner(std::string_view(text).substr(at));
    const std::string_view word = scanner.adjacentWord(names);
    if (naming.find(word) != nullptr) {
      if (!sameLetters(word, ".def")) return;
      scanner.accept('(');
      scanner.word(names);
    }
    const auto found = defines_.find(lowerCase(word));
    if (found == defines_.end() || (at == 0 && Scanner(scanner).accept(".define"))) {
      const size_t length = isQuote(text[at]) ? lengthOfString(scanner.rest(), false)
                                              : scanner.position() - &text[at];
      at += std::max<size_t>(length, 1);
      continue;
    }
    std::string meaning = found->second;
    if (withArguments(meaning, {}, "?") != meaning && scanner.accept('(')) {
      Scanner list(scanner.field(")"));
      scanner.expect(')');
      const std::vector<std::string_view> given = arguments(list);
      meaning = withArguments(meaning, std::vector<std::string>(given.begin(), given.end()));
    }
    text.replace(at, scanner.position() - &text[at], meaning);
    limitExpansion(text);
    spend(1 + std::ssize(text) / 256);
  }
}

std::vector<std::string_view> Mads::arguments(Scanner& scanner, char separator) {
  const std::array stops{' ', separator};
  std::vector<std::string_view> all;
  all.reserve(4);
  while (!scanner.atEnd()) {
    const std::string_view text = scanner.field({stops.data(), stops.size()});
    if (text.empty()) scanner.missing("a value");
    all.push_back(text);
    if (!scanner.accept(',')) scanner.accept(separator);
  }
  return all;
}

std::string_view Mads::unquoted(std::string_view argument) {
  const bool isQuoted = argument.size() >= 2 && argument.front() == '"' && argument.back() == '"';
  return isQuoted ? argument.substr(1, argument.size() - 2) : argument;
}

void Mads::defineMacro(Scanner& scanner) {
  Macro macro{.body = takeBlock(".endm")};
  const std::string_view name = blockName(scanner);
  const bool isBracketed = scanner.accept('(');
  Scanner list(isBracketed ? scanner.field(")") : scanner.takeRest());
  scanner.takeRest();
  for (const std::string_view item : arguments(list)) {
    if (!isQuote(item.front())) {
      macro.parameters.emplace_back(item);
      continue;
    }
    macro.splitsModes = item.front() == '"';
    if (item.size() > 2) macro.separator = item[1];
  }
  if (auto* entry = define(plainScope_ + std::string(name), {}, Symbols::Kind::Macro)) {
    entry->detail = std::move(macro);
  }
}

void Mads::callMacro(std::string_view name, const Macro& macro, Scanner& scanner) {
  const auto valueText = [&](std::string_view text) {
    return fmt::to_string(evaluate(text).number);
  };
  const std::vector<std::string_view> all = arguments(scanner, macro.separator);
  std::vector<std::string> given;
  given.reserve(all.size());
  for (const std::string_view written : all) {
    const bool isCounter = written == "#" || sameLetters(written, ".r");
    std::string argument = isCounter ? valueText("#") : std::string(unquoted(written));
    if (macro.splitsModes) {
      const char mode = argument[0];
      given.emplace_back(isAnyOf(mode, '#', '<', '>') ? "'#'" : "' '");
      argument = isAnyOf(mode, '<', '>') ? valueText(argument) : argument.substr(mode == '#');
    }
    given.push_back(std::move(argument));
  }
  spend(std::ssize(macro.parameters) / 4 + std::ssize(scope_) / 64);
  const Scoped running(macro_, &macro);
  const Scoped passed(macroArguments_, std::move(given));
  const Scoped outsideRepeat(repeatArguments_, std::nullopt);
  // A macro may open a scope for its caller, and then its own stays too.
  const std::string outside = scope_;
  const size_t regionsOutside = regions_.size();
  scope_.append(fmt::format_int(++hiddenCount_).c_str()).append({privateMark, '.'});
  runMacro(name, macro.body);
  if (regions_.size() == regionsOutside) scope_ = outside;
  if (regions_.size() > regionsOutside) regions_[regionsOutside].outerScope = outside;
}

/// `.rept count[,arguments]`. The arguments are evaluated afresh each time round.
void Mads::repeatBlock(Scanner& scanner) {
  const Block body = takeBlock(".endr");
  Scanner countText(scanner.field(" ,"));
  const int count = countIn(countText);
  countText.expectEnd();
  scanner.accept(',');
  const std::vector<std::string_view> expressions = arguments(scanner);
  for (int turn = 0; turn < count; ++turn) {
    const Scoped counting(counter, turn);
    std::vector<std::string> values;
    for (const std::string_view text : expressions) {
      spendOn(text);
      values.push_back(fmt::to_string(evaluate(text).number));
    }
    const Scoped passed(repeatArguments_, std::move(values));
    if (!runBlock(body)) break;
  }
}

/// `:count operation`, in which `:1` is the counter, as `#` is.
void Mads::repeatLine(Scanner& scanner) {
  scanner.skip();
  Scanner countText(scanner.field(" "));
  const int count = countIn(countText);
  countText.expectEnd();
  const std::string_view text = scanner.takeRest();
  const Deeper deeper(*this);
  for (int turn = 0; turn < count; ++turn) {
    spendOn(text);
    const Scoped counting(counter, turn);
    const std::string line = withArguments(text, std::array{fmt::to_string(turn)});
    Scanner again(line == text ? text : line);
    pendingLabel = {};
    labelledOperation(again);
    again.expectEnd();
  }
}

}  // namespace sizelab::assembler
