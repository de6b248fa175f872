#pragma once

#include "assembler/dialects/spectrum/spectrum_layout.hpp"
#include "assembler/dialects/spectrum/z80_instructions.hpp"

namespace sizelab::assembler {

/// What sjasmplus and pasmo share.
class Z80Pass : public Pass {
 public:
  explicit Z80Pass(Job& ofJob) : Pass(ofJob), instructions(*this) {}

  void layOut(Program& program) override { layOutSpectrum(output, shipment, program); }

 protected:
  struct Macro {
    std::vector<std::string> parameters;
    Block body;
  };

  /// Takes the string at the scanner, and resolves its escapes.
  virtual std::string string(Scanner& scanner) = 0;

  /// Takes a string of several characters, or a single one that is not part of an expression.
  std::optional<std::string> acceptString(Scanner& scanner);
  /// Takes a string or an expression and appends its bytes. True if it was a string.
  bool appendItem(Scanner& scanner, Bytes& bytes, int offset = 0);
  Bytes items(Scanner& scanner);
  int64_t numberOfSize(Scanner& scanner, int size);
  void emitNumbers(Scanner& scanner, int size);

  /// A number that starts with a digit, with its base told by a prefix or a suffix.
  static int64_t parseNumber(std::string_view literal, bool hasBinaryPrefix);

  void end(Scanner& scanner);
  [[noreturn]] void unknownOperation(std::string_view word, Speller speller,
                                     std::string_view otherwise = {});

  Z80Instructions instructions;
  Shipment shipment;
};

/// Copies `text` to `expanded`, and has `replace` deal with each name outside strings. That takes
/// the name from the scanner and writes what stands for it.
void rewriteNames(std::string_view text, std::string& expanded, const auto& startsName,
                  const auto& replace) {
  expanded.clear();
  Scanner scanner(text);
  while (const char next = scanner.adjacent()) {
    if (startsName(next)) {
      replace(scanner);
      limitExpansion(expanded);
    } else if (next == '"' ||
               (next == '\'' && (expanded.empty() || !alphanumerics.has(expanded.back())))) {
      const size_t length = lengthOfString(scanner.rest(), true);
      expanded += scanner.rest().substr(0, length);
      scanner.skip(length);
    } else {
      expanded += next;
      scanner.skip();
    }
  }
  limitExpansion(expanded);
}

}  // namespace sizelab::assembler
