#include "squeeze/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

using Operand = cpu::Form::Operand;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Unless it is one word.
std::string bracketed(const std::string& expression, bool squarely) {
  const bool isWord = std::ranges::all_of(expression, [](unsigned char each) {
    return std::isalnum(each) != 0 || each == '_' || each == '.';
  });
  return isWord ? expression : fmt::format(fmt::runtime(squarely ? "[{}]" : "({})"), expression);
}

/// The author's expression for the one value in a statement, found with its disassembly as a guide.
std::string_view expressionIn(std::string_view statement, std::string_view disassembly,
                              Platform platform) {
  const std::vector<std::string_view> ours = splitOperands(operandsOf(disassembly));
  const std::vector<std::string_view> theirs = splitOperands(operandsOf(statement));
  const auto valued = std::ranges::find_if(
      ours, [](std::string_view part) { return part.find('$') != std::string_view::npos; });
  // Counting from the end allows for an implied A.
  const size_t fromEnd = ours.end() - valued;
  if (valued == ours.end() || fromEnd > theirs.size()) return {};
  std::string_view text = theirs[theirs.size() - fromEnd];
  if (valued->starts_with('(') && text.size() > 2)
    text = splitOperands(text.substr(1, text.size() - 2)).front();
  if (platform == Platform::Atari && text.starts_with('#')) text.remove_prefix(1);
  // A label may hide in the operand: `lda name:#0`.
  return text.find(':') == std::string_view::npos ? trimmed(text) : std::string_view();
}

}  // namespace

std::vector<std::string_view> splitOperands(std::string_view text) {
  std::vector<std::string_view> parts;
  int depth = 0;
  size_t start = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    if (character == '(' || character == '[') ++depth;
    if (character == ')' || character == ']') --depth;
    if (character == '"' || character == '\'') {
      const size_t closing = text.find(character, index + 1);
      if (closing != std::string_view::npos) index = closing;
    }
    if (character != ',' || depth != 0) continue;
    parts.push_back(trimmed(text.substr(start, index - start)));
    start = index + 1;
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

std::string_view operandsOf(std::string_view statement) {
  return trimmed(statement.substr(std::min(statement.find_first_of(" \t#"), statement.size())));
}

std::string freshLabel(const Draft& draft, std::string_view stem) {
  const std::string text = lowerCase(draft.text());
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{}{}", stem, number);
    if (text.find(name) == std::string::npos) return name;
  }
}

std::string_view dataDirective(Platform platform) {
  return platform == Platform::Atari ? "dta" : "db";
}

Speller::Speller(const Study& study, std::span<const Item> neighbours) : study_(study) {
  const Program& program = study.program();
  std::string mentioned;
  for (const Item& item : neighbours) {
    const SourcePlace& place = item.placement->place;
    const std::string_view statement =
        std::string_view(study.draft().text()).substr(place.offset, place.length);
    if (model_.empty() || operandsOf(model_).empty()) model_ = statement;
    mentioned += lowerCase(operandsOf(statement)) + ' ';
    const Instruction& instruction = item.instruction;
    if (std::ranges::count(study.items, place,
                           [](const Item& each) { return each.placement->place; }) > 1)
      continue;
    const bool isPositional = instruction.form->flow != cpu::Flow::Next &&
                              statement.find_first_of("$*") != std::string_view::npos;
    if (!isPositional) statements_.emplace_back(instruction, statement);
    if (instruction.form->operand == Operand::None || instruction.form->operand == Operand::Offset)
      continue;
    const std::string disassembly =
        study.processor->disassemble(instruction.codeAt(item.address), item.address);
    const std::string_view text = expressionIn(statement, disassembly, program.platform);
    if (!text.empty())
      names_.push_back(
          {instruction.value, std::string(text), instruction.form->operand != Operand::Byte});
  }
  for (const Symbol& symbol : program.source.symbols) {
    if (mentioned.find(lowerCase(symbol.name)) == std::string::npos) continue;
    names_.push_back(
        {static_cast<int>(symbol.value), symbol.name, symbol.isLabel || symbol.value > 0xFF});
  }
}

std::string Speller::nameFor(const Instruction& instruction) const {
  const bool isByte = instruction.form->operand == Operand::Byte;
  const auto same = std::ranges::find_if(names_, [&](const NamedValue& name) {
    return name.value == instruction.value && name.isWide != isByte;
  });
  if (same != names_.end()) return same->text;

  const bool isAtari = study_.program().platform == Platform::Atari;
  for (const NamedValue& name : names_) {
    constexpr int nearby = 8;
    const bool moves = std::ranges::any_of(study_.program().segments, [&](const Segment& segment) {
      return name.value >= segment.address && name.value <= segment.end();
    });
    const bool isName = std::isalpha(static_cast<unsigned char>(name.text.front())) != 0;
    if (!name.isWide || (!moves && !isName)) continue;
    const std::string whole = bracketed(name.text, isAtari);
    if (!isByte && std::abs(instruction.value - name.value) <= nearby) {
      return fmt::format("{}{:+}", name.text, instruction.value - name.value);
    }
    if (isByte && instruction.value == lowByte(name.value)) return (isAtari ? "<" : "low ") + whole;
    if (isByte && instruction.value == highByte(name.value))
      return (isAtari ? ">" : "high ") + whole;
  }
  return isByte && instruction.value < 10 ? fmt::to_string(instruction.value) : "";
}

std::string Speller::nameOfAddress(uint16_t address) const {
  const auto named = std::ranges::find(names_, address, &NamedValue::value);
  return named != names_.end() ? named->text : fmt::format("${:04x}", address);
}

std::string Speller::spell(const Instruction& instruction) const {
  const auto written =
      std::ranges::find(statements_, instruction, &std::pair<Instruction, std::string_view>::first);
  if (written != statements_.end()) return std::string(written->second);
  const Operand kind = instruction.form->operand;
  return spell(instruction,
               kind == Operand::None || kind == Operand::Offset ? "" : nameFor(instruction));
}

std::string Speller::spell(const cpu::Form& form, std::string_view operand) const {
  return spell({&form, 0x8000}, operand);
}

std::string Speller::spell(const Instruction& instruction, std::string_view operand) const {
  const uint16_t address = instruction.value;  // From there, any relative jump reaches.
  std::string text = study_.processor->disassemble(instruction.codeAt(address), address);
  const size_t number = text.find('$');
  const size_t numberEnd = text.find_first_not_of("$0123456789abcdef", number);
  if (!model_.empty() && std::isupper(static_cast<unsigned char>(model_.front())) != 0) {
    text = upperCase(text);
  }
  if (!operand.empty() && number != std::string::npos)
    text.replace(number, numberEnd - number, operand);

  const size_t gap = std::min(model_.find_first_of(" \t"), model_.size());
  const std::string_view spacing = model_.substr(gap, model_.find_first_not_of(" \t", gap) - gap);
  const size_t space = text.find(' ');
  if (space == std::string::npos || spacing.empty() || spacing == " ") return text;
  const size_t column = std::max(gap + spacing.size(), space + 1);
  return text.replace(
      space, 1, spacing.front() == '\t' ? std::string(spacing) : std::string(column - space, ' '));
}

}  // namespace sizelab::squeeze
