#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "assembler/assembler.hpp"
#include "testing/folders.hpp"

namespace sizelab::test {

using assembler::Assembly;
using ::testing::HasSubstr;

inline Assembly assembled(std::string text, const assembler::Options& options = {}) {
  return assembler::assemble({"test.asm", std::move(text)}, options);
}

inline Assembly assembledFile(const Path& path, const assembler::Options& options = {}) {
  return assembler::assemble({path, readText(path)}, options);
}

/// `{0}` in the pattern stands for the turn.
inline std::string repeated(std::string_view pattern, int count) {
  std::string text;
  for (int turn = 0; turn < count; ++turn) {
    text += fmt::format(fmt::runtime(pattern), turn);
  }
  return text;
}

inline std::string messagesOf(const Assembly& assembly) {
  std::string text;
  for (const Diagnostic& diagnostic : assembly.diagnostics) {
    text += describe(diagnostic);
  }
  return text;
}

inline std::string hex(ByteView bytes) { return fmt::format("{:02x}", fmt::join(bytes, " ")); }

/// Like "2000: ea 60 | 02e0: 00 20", or else the errors.
inline std::string segmentsOf(const Assembly& assembly) {
  if (hasErrors(assembly.diagnostics)) return messagesOf(assembly);
  std::vector<std::string> segments;
  segments.reserve(assembly.program.segments.size());
  for (const Segment& segment : assembly.program.segments) {
    segments.push_back(fmt::format("{}{:04x}: {}",
                                   segment.bank ? fmt::format("bank {} ", *segment.bank) : "",
                                   segment.address, hex(segment.bytes)));
  }
  return fmt::format("{}", fmt::join(segments, " | "));
}

/// The source follows an ORG on line 1: $8000 for the Z80 and $2000 for the 6502.
inline Assembly assembledAs(Dialect dialect, std::string_view text) {
  const int origin = platformOf(dialect) == Platform::Spectrum ? 0x8000 : 0x2000;
  return assembled(fmt::format(" org ${:x}\n{}", origin, text), {.dialect = dialect});
}

/// As segmentsOf, without the address that assembledAs gave.
inline std::string bytesOf(Dialect dialect, std::string_view text) {
  const std::string all = segmentsOf(assembledAs(dialect, text));
  return all.substr(
      all.starts_with(platformOf(dialect) == Platform::Spectrum ? "8000: " : "2000: ") ? 6 : 0);
}

inline std::string sjasmplus(std::string_view text) { return bytesOf(Dialect::Sjasmplus, text); }
inline std::string pasmo(std::string_view text) { return bytesOf(Dialect::Pasmo, text); }
inline std::string mads(std::string_view text) { return bytesOf(Dialect::Mads, text); }
inline std::string xasm(std::string_view text) { return bytesOf(Dialect::Xasm, text); }

}  // namespace sizelab::test
