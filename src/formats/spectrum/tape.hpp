#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"
#include "support/files.hpp"

namespace sizelab::spectrum {

/// A block as the ROM saves it: a flag byte, the contents and their parity.
struct TapeBlock {
  Bytes bytes;

  static TapeBlock make(uint8_t flag, ByteView contents);

  uint8_t flag() const { return bytes.front(); }
  ByteView contents() const { return ByteView(bytes).subspan(1, bytes.size() - 2); }
  bool operator==(const TapeBlock&) const = default;
};

/// The block that announces a file.
struct TapeHeader {
  enum class Type : uint8_t { Basic = 0, Code = 3 };

  Type type = Type::Code;
  std::string name;
  uint16_t length = 0;
  uint16_t start = 0;  ///< Code's address, or the line at which BASIC starts: none from $8000 up.
  uint16_t basicLength = 0x8000;

  static std::optional<TapeHeader> in(const TapeBlock& block);
  TapeBlock block() const;
};

using Tape = std::vector<TapeBlock>;

void appendFile(Tape& tape, TapeHeader header, ByteView contents);

/// The name's extension tells TAP from TZX. Throws InputError for a damaged or cut-off tape.
Tape readTape(ByteView file, const Path& name);
Bytes writeTape(const Tape& tape, std::string_view extension);

}  // namespace sizelab::spectrum
