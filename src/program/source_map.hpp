#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "program/target.hpp"
#include "support/diagnostic.hpp"
#include "support/files.hpp"

namespace sizelab {

/// A file as it was read, byte for byte. Included binaries are listed with no text.
struct SourceFile {
  Path path;
  std::string text;
};

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// The characters that end lines in this text: CR and LF, or the Atari's $9B.
std::string_view lineEndsOf(std::string_view text);

/// A stretch of one line of `SourceMap::files[file]`.
struct SourcePlace {
  int file = 0;
  int line = 0;    ///< From 1.
  int offset = 0;  ///< In the file's text.
  int length = 0;

  bool operator==(const SourcePlace&) const = default;
};

/// The bytes that one statement produced.
struct Placement {
  enum class Kind : uint8_t { Instruction, Data, Padding };

  Kind kind = Kind::Instruction;
  SourcePlace place;
  /// The outermost macro call, if the statement stands in a macro.
  std::optional<SourcePlace> call;
  int segment = 0;
  uint16_t address = 0;     ///< Where it loads.
  uint16_t runAddress = 0;  ///< Where its labels say it is; differs under DISP or `org r:`.
  int size = 0;
  int part = -1;  ///< In `SourceMap::parts`, or -1 before the first.
  bool kept = false;
};

struct Symbol {
  std::string name;
  int64_t value = 0;
  bool isLabel = false;
  SourcePlace place;
};

/// From a `; sizelab: part NAME [BUDGET]` comment. A name that comes again continues its part.
struct Part {
  std::string name;
  std::optional<int> budget;
};

/// What the source says about each byte of a program.
struct SourceMap {
  Dialect dialect = Dialect::Sjasmplus;
  std::vector<SourceFile> files;      ///< The main file comes first.
  std::vector<Placement> placements;  ///< In the order assembled.
  std::vector<Symbol> symbols;        ///< In the order defined.
  std::vector<Part> parts;

  /// The last statement assembled to run at this address, or null.
  const Placement* placementAt(uint16_t runAddress) const;
  const Symbol* symbolNamed(std::string_view name) const;
  Location locate(const SourcePlace& place) const;
};

}  // namespace sizelab
