#pragma once

#include <string>

#include "machine/time.hpp"
#include "program/target.hpp"
#include "support/bytes.hpp"

/// Compact data with its decoder, as source to include.
namespace sizelab::data {

/// How the source must fit into the user's program.
struct Placement {
  Platform platform = Platform::Atari;
  std::string name;  ///< Starts every label.
  int ram = 0;       ///< Where the decoder writes.
  /// The decoder runs on into the code after it, which saves a call and a return.
  bool isInline = false;
};

/// Data, then from the label `NAME_unpack` on its decoder, if it has one.
struct Draft {
  std::string method;
  std::string description;  ///< Comment lines that say how to use it.
  std::string source;       ///< Without the decoder's return.
  int ramSize = 0;          ///< 0 if there is nothing to decode.
  std::string registers;
};

struct IncludeFile {
  std::string method;
  std::string text;
  int codeSize = 0;
  int dataSize = 0;
  Cycles cycles;
  /// What the decoder left in RAM; without a decoder, the data.
  Bytes unpacked;

  int total() const { return codeSize + dataSize; }
};

/// Data and decoder together.
int sizeOf(const Draft& draft, const Placement& placement);

/// Runs the decoder and heads the source with its costs. Throws InputError if its RAM would pass
/// the end of memory.
IncludeFile finish(const Draft& draft, const Placement& placement);

}  // namespace sizelab::data
