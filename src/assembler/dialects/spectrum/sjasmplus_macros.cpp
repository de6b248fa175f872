/// sjasmplus's defines, macros and repeats.

#include <fmt/format.h>

#include "assembler/dialects/spectrum/sjasmplus.hpp"

namespace sizelab::assembler {
namespace {

/// A macro's argument or an array's element. `<a,b>` may hold commas, and `!` escapes within it.
std::string takeArgument(Scanner& scanner) {
  if (!scanner.accept('<')) return std::string(scanner.field(",", true));
  std::string text;
  while (!scanner.acceptAdjacent('>')) {
    if (scanner.adjacent() == '!' && isAnyOf(scanner.adjacent(1), '!', '>')) scanner.skip();
    if (scanner.adjacent() == '\0') scanner.missing("`>`");
    text += scanner.adjacent();
    scanner.skip();
  }
  return text;
}

/// The length of the run of underscores, or of other characters, at the start of `name`.
size_t lengthOfSubword(std::string_view name) {
  return std::min(name.front() == '_' ? name.find_first_not_of('_') : name.find('_'), name.size());
}

/// Removes each ` _ `, which joins what stands on either side.
void glue(std::string& text) {
  for (size_t at = 1; at + 1 < text.size(); ++at) {
    if (isQuote(text[at])) at += lengthOfString(std::string_view(text).substr(at), true) - 1;
    if (text[at] != '_' || !isBlank(text[at - 1]) || !isBlank(text[at + 1])) continue;
    const size_t start = text.find_last_not_of(" \t", at - 1) + 1;
    text.erase(start, text.find_first_not_of(" \t", at + 1) - start);
    at = start;
  }
}

}  // namespace

bool Sjasmplus::expand(std::string_view text, std::string& expanded) {
  if (defines_.empty() && arrays_.empty() && arguments_.empty()) return false;
  static const Keywords<bool> naming{{"define undefine defarray ifdef ifndef macro", true}};
  const auto startsName = [](char character) { return isLetter(character) || character == '_'; };
  constexpr int mostRounds = 30;
  std::string previous;
  for (int round = 0; round < mostRounds; ++round) {
    bool usesDefines = !defines_.empty() || !arrays_.empty();
    rewriteNames(text, expanded, startsName, [&](Scanner& scanner) {
      usesDefines = usesDefines && naming.find(Scanner(scanner).word(names)) == nullptr;
      substituteWithin(scanner, expanded, usesDefines);
    });
    if (expanded == text) {
      if (round > 0) glue(expanded);
      return round > 0;
    }
    spendOn(expanded);
    text = previous = expanded;
  }
  throw Mistake{{},
                "a define or a macro's argument here stands for text that has its own name in it"};
}

/// A name is replaced as a whole or in the parts between its underscores.
void Sjasmplus::substituteWithin(Scanner& scanner, std::string& expanded, bool usesDefines) {
  const std::string_view name = scanner.adjacentWord(names);
  if (std::ranges::find(name, '_') == name.end()) {
    if (!substitute(name, scanner, expanded, usesDefines)) expanded += name;
    return;
  }
  for (size_t start = 0; start < name.size();) {
    const std::string_view rest = name.substr(start);
    const size_t shortest = switches_.substitutesWholeWords ? rest.size() : lengthOfSubword(rest);
    size_t length = shortest;
    bool isReplaced = false;
    while (start == 0 || rest.front() != '_') {
      isReplaced = substitute(rest.substr(0, length), scanner, expanded, usesDefines);
      if (isReplaced || length == rest.size()) break;
      length += lengthOfSubword(rest.substr(length));
      spend(length / 64);
    }
    if (!isReplaced) expanded += rest.substr(0, shortest);
    start += isReplaced ? length : shortest;
  }
}

bool Sjasmplus::substitute(std::string_view name, Scanner& after, std::string& expanded,
                           bool usesDefines) {
  spend(std::ssize(arguments_) / 64);
  for (size_t index = arguments_.size(); index-- > 0;) {
    if (arguments_[index].first != name) continue;
    expanded += arguments_[index].second;
    return true;
  }
  if (!usesDefines) return false;
  if (const auto found = defines_.find(name); found != defines_.end()) {
    expanded += found->second;
    return true;
  }
  const auto array = arrays_.find(name);
  if (array == arrays_.end() || name.end() != after.position() || !after.accept('[')) return false;
  const std::string_view subscript = after.field("]");
  after.expect(']');
  const std::vector<std::string>& elements = array->second;
  if (subscript == "#") {
    expanded += fmt::to_string(elements.size());
    return true;
  }
  const Deeper deeper(*this);
  std::string inner;
  Scanner index(expand(subscript, inner) ? inner : subscript);
  expanded += elements[numberIn(index, 0, std::ssize(elements) - 1, "an index of this array")];
  return true;
}

void Sjasmplus::predefine(const std::string& name, const std::string& value) {
  defines_[name] = value;
}

void Sjasmplus::defineText(Scanner& scanner) {
  const bool mayReplace = scanner.acceptAdjacent('+');
  const std::string_view name = scanner.name(names);
  if (!defines_.insert_or_assign(std::string(name), scanner.takeRest()).second && !mayReplace) {
    throw Mistake{name, fmt::format("`{}` is already defined", name), "DEFINE+ replaces it"};
  }
}

void Sjasmplus::defineArray(Scanner& scanner) {
  const bool appends = scanner.acceptAdjacent('+');
  std::vector<std::string>& elements = arrays_[std::string(scanner.name(names))];
  if (!appends) elements.clear();
  do {
    spend(1);
    elements.emplace_back();
    elements.back() = takeArgument(scanner);
  } while (scanner.accept(','));
}

void Sjasmplus::undefine(Scanner& scanner) {
  if (scanner.accept('*')) {
    defines_.clear();
    arrays_.clear();
    return;
  }
  const std::string name(scanner.name(names));
  defines_.erase(name);
  arrays_.erase(name);
}

bool Sjasmplus::isDefined(Scanner& scanner) const {
  const std::string_view name = scanner.name(names);
  return defines_.contains(name) || arrays_.contains(name) || builtIn(name);
}

void Sjasmplus::defineMacro(Scanner& scanner) {
  Macro macro{.body = takeBlock("ENDM")};
  const std::string_view name = pendingLabel.empty() ? scanner.name(names) : pendingLabel;
  while (macro.parameters.empty() ? !scanner.atEnd() : scanner.accept(',')) {
    macro.parameters.emplace_back(scanner.name(names));
  }
  if (!macros_.emplace(name, std::move(macro)).second) {
    throw Mistake{name, fmt::format("the macro `{}` is already defined", name)};
  }
}

void Sjasmplus::callMacro(std::string_view name, const Macro& macro, Scanner& scanner) {
  std::vector<std::string> given;
  given.reserve(macro.parameters.size());
  while (given.empty() ? !scanner.atEnd() : scanner.accept(',')) {
    given.push_back(takeArgument(scanner));
  }
  const std::vector<std::string>& parameters = macro.parameters;
  if (given.size() != parameters.size()) {
    throw Mistake{
        {},
        fmt::format("`{}` takes {} argument{}, but here it gets {}", name, parameters.size(),
                    parameters.size() == 1 ? "" : "s", given.size()),
        parameters.empty() ? "" : fmt::format("it wants {}", fmt::join(parameters, ", "))};
  }
  const size_t outside = arguments_.size();
  for (size_t index = 0; index < given.size(); ++index) {
    // An argument may name its parameter, as in `x=1`.
    Scanner named(given[index]);
    const auto parameter = std::ranges::find(parameters, named.word(names));
    if (parameter != parameters.end() && named.accept('=') && named.peek() != '=') {
      arguments_.emplace_back(*parameter, named.takeRest());
    } else {
      arguments_.emplace_back(parameters[index], std::move(given[index]));
    }
  }
  macroCalls_.push_back(++macroCallCount_);
  runMacro(name, macro.body);
  macroCalls_.pop_back();
  arguments_.resize(outside);
}

void Sjasmplus::repeat(Scanner& scanner) {
  const Block body = takeBlock("EDUP");
  const int count = countIn(scanner);
  const std::string counter = scanner.accept(',') ? module_ + std::string(scanner.name(names)) : "";
  for (int turn = 0; turn < count; ++turn) {
    if (!counter.empty()) define(counter, {turn}, Symbols::Kind::Variable);
    if (!runBlock(body)) break;
  }
}

void Sjasmplus::repeatWhile(Scanner& scanner) {
  const Block body = takeBlock("ENDW");
  const std::string_view condition = scanner.field(",", true);
  scanner.takeRest();
  for (;;) {
    instructions.start = output.address();
    const Value value = evaluate(condition);
    if (value.isUnknown || value.number == 0 || !runBlock(body)) break;
    spend(std::ssize(condition) / 32);
  }
}

}  // namespace sizelab::assembler
