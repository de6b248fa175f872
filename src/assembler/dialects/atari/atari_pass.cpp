#include "assembler/dialects/atari/atari_pass.hpp"

#include <fmt/format.h>

#include "assembler/dialects/dialects.hpp"

namespace sizelab::assembler {
namespace {

Value number(Scanner& scanner, size_t prefixLength, int base) {
  const char* start = scanner.position();
  scanner.skip(prefixLength);
  const std::string_view digits = scanner.adjacentWord(alphanumerics);
  return {parseDigits(digits, base, scanner.since(start))};
}

}  // namespace

AtariPass::AtariPass(Job& ofJob)
    : Pass(ofJob), isMads(job.syntax.dialect == Dialect::Mads), instructions(*this, isMads) {}

void AtariPass::pairedOperations(std::string_view first, Scanner& scanner) {
  static constexpr Alphabet names("_@?.");
  Scanner operand = scanner;
  std::vector<std::string_view> words{first};
  while (operand.acceptAdjacent(':')) {
    words.push_back(operand.adjacentWord(names));
  }
  scanner = operand;
  for (const std::string_view word : words) {
    spend(1);
    Scanner shared = operand;
    operation(word, shared);
    if (shared.position() > scanner.position()) scanner = shared;
  }
  if (isMads) scanner.takeRest();
}

void AtariPass::requireNoOutput() {
  if (output.pieces.empty() || output.pieces.back().mode == bareMode) return;
  hasOrigin_ = true;
  throw Mistake{{}, "there is no address for this yet", "put `org $2000`, or the like, before it"};
}

void AtariPass::unknownOperation(std::string_view word, Speller speller) {
  if (reporter.showsErrors()) speller.considerAll(Mos6502Instructions::commands().words());
  throw Mistake{word,
                fmt::format("`{}` is not an instruction{}", excerpt(word),
                            isMads ? ", a directive or a macro" : " or a directive"),
                speller.help()};
}

Value AtariPass::primary(Scanner& scanner) {
  switch (scanner.peek()) {
    case '$': return number(scanner, 1, 16);
    case '%': return binaryNumber(scanner);
    case '\'':
    case '"': return character(scanner);
    case '0':
      if (isMads && lowerCase(scanner.adjacent(1)) == 'x') return number(scanner, 2, 16);
      if (isMads && lowerCase(scanner.adjacent(1)) == 'q') return number(scanner, 2, 4);
      [[fallthrough]];
    default:
      if (isDigit(scanner.adjacent())) return number(scanner, 0, 10);
  }
  mayVary = true;
  if (scanner.acceptAdjacent('*')) return here().with(commandAddress.value_or(output.address()));
  if (scanner.adjacent() == '#') return counterValue(scanner);
  return scanner.adjacent() == '{' ? opcode(scanner) : namedValue(scanner);
}

/// MADS allows blanks, as in `%1111 0000`.
Value AtariPass::binaryNumber(Scanner& scanner) const {
  Value value = number(scanner, 1, 2);
  for (; isMads && isAnyOf(scanner.peek(), '0', '1'); scanner.skip()) {
    value.number = (value.number << 1 | (scanner.peek() - '0')) & UINT32_MAX;
  }
  return value;
}

Value AtariPass::counterValue(Scanner& scanner) const {
  if (!counter) throw Mistake{scanner.rest().substr(0, 1), "`#` is a counter only within a repeat"};
  scanner.skip();
  return {*counter};
}

/// `{lda #}`
Value AtariPass::opcode(Scanner& scanner) {
  scanner.skip();
  const uint8_t code = instructions.opcodeOf(scanner.field("}"));
  scanner.expect('}');
  return {code};
}

/// In MADS, double quotes give screen codes. A `*` after the quote gives inverse video.
Value AtariPass::character(Scanner& scanner) const {
  const bool isScreenCode = isMads && scanner.peek() == '"';
  const char* start = scanner.position();
  const std::string text = scanner.plainString();
  if (text.empty() || text.size() > (isMads ? 2 : 1)) {
    throw Mistake{scanner.since(start), "only a single character can be a number"};
  }
  int64_t number = 0;
  for (const uint8_t code : text) {
    number = number << 8 | (isScreenCode ? screenCode(code) : code);
  }
  Scanner ahead = scanner;
  if (!ahead.accept('*')) return {number};
  static constexpr Alphabet factors("_@?:$%");
  if (isMads && factors.has(ahead.peek())) return {number};
  scanner = ahead;
  return {number ^ 0x80};
}

void AtariPass::setOrigin(int loadAddress, int runAddress) {
  const bool moves = isMads && runAddress != output.address() && !output.gapFiller;
  if (moves || !mayJoinNextOrigin_) output.endPiece();
  mayJoinNextOrigin_ = true;
  hasOrigin_ = true;
  output.moveTo(loadAddress, runAddress);
}

/// RUN and INI. MADS then goes back to where it was.
void AtariPass::setVector(uint16_t vector, Scanner& scanner) {
  if (!hasHeaders) throw Mistake{{}, "this needs XEX headers, but `opt h-` has turned them off"};
  const int loadAddress = output.loadAddress();
  const int runAddress = output.address();
  // xasm has moved before it reads the address, which shows in `run *`.
  const Scoped star(commandAddress, isMads ? runAddress : vector);
  const int address = addressIn(scanner);
  if (loadAddress != vector || !isMads) output.endPiece();
  output.moveTo(vector);
  output.emitNumber(address, 2);
  hasOrigin_ = true;
  mayJoinNextOrigin_ = false;
  if (!isMads) return;
  output.endPiece();
  output.moveTo(loadAddress, runAddress);
}

void AtariPass::setOptions(Scanner& scanner) {
  while (!scanner.atEndOfItem()) {
    const std::string_view letter = scanner.rest().substr(0, 1);
    scanner.skip();
    const bool isOn = scanner.accept('+');
    if (!isOn && !scanner.accept('-')) scanner.missing("`+` or `-`");
    if (!setOption(lowerCase(letter[0]), isOn)) {
      throw Mistake{letter, fmt::format("there is no option `{}`", excerpt(letter))};
    }
  }
  scanner.takeRest();
}

bool AtariPass::setOption(char letter, bool isOn) {
  if (letter == 'f') output.gapFiller = isOn ? std::optional<uint8_t>(0xFF) : std::nullopt;
  if (letter == 'o') output.isMuted = !isOn;
  if (letter == 'h') {
    hasHeaders = isOn;
    output.setMode(isOn ? 0 : bareMode);
  }
  return isAnyOf(letter, 'f', 'o', 'h', 'l');
}

void AtariPass::include(Scanner& scanner, std::string_view extension) {
  runFile(job.sources.source(scanner.quoted(), currentFile(), extension));
}

/// `'file'[,offset[,length]]`, where a negative offset counts from the end.
Bytes AtariPass::binaryFile(Scanner& scanner) {
  ByteView bytes = job.sources.binary(scanner.quoted(), currentFile());
  const int added = isMads ? stringOffset(scanner) : 0;
  const auto size = std::ssize(bytes);
  if (scanner.accept(',')) {
    const int offset = numberIn(scanner, -size, size, "an offset in this file");
    bytes = bytes.subspan(offset < 0 ? size + offset : offset);
  }
  if (scanner.accept(',')) {
    bytes = bytes.first(numberIn(scanner, 0, std::ssize(bytes), "a length in this file"));
  }
  spend(std::ssize(bytes) / 256);
  Bytes changed(bytes.size());
  std::ranges::transform(bytes, changed.begin(), [&](uint8_t byte) { return byte + added; });
  return changed;
}

void AtariPass::failIf(Scanner& scanner) {
  const std::string_view condition = trimmed(scanner.rest());
  const Value value = isQuote(scanner.peek()) ? Value{1} : expression(scanner);
  scanner.accept(',');
  const std::string text = message(scanner);
  if (value.number == 0 || value.isUnknown) return;
  reporter.error({{},
                  text.empty() ? fmt::format("the source forbids `{}`", excerpt(condition))
                               : withoutControls(text)});
}

std::string AtariPass::message(Scanner& scanner) {
  std::string text;
  while (!scanner.atEnd()) {
    if (isQuote(scanner.peek())) {
      text += scanner.plainString();
    } else {
      text += fmt::format("${:04X}", static_cast<uint32_t>(expression(scanner).number));
    }
    if (!scanner.accept(',')) break;
  }
  return text;
}

bool is6502Word(std::string_view word) {
  static const Keywords<bool> directives{
      {"dta icl ins run ini .proc .local .byte .word .he .by", true}};
  return Mos6502Instructions::commands().find(word) != nullptr || directives.find(word) != nullptr;
}

}  // namespace sizelab::assembler
