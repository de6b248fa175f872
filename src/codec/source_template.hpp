#pragma once

#include <map>
#include <string>
#include <string_view>

#include "program/program.hpp"

/// Generated 8-bit code. It keeps to what both dialects of its processor accept.
namespace sizelab::codec {

/// What to put into a template.
struct Fields {
  std::map<std::string, std::string, std::less<>> texts;
  std::map<std::string, bool, std::less<>> flags;
};

/// Replaces each `{text}`, and keeps or drops the lines of `#if flag` (or `#if !flag`), `#else` and
/// `#end`, so that users read only the code that they get. Comments end up in one column.
std::string expand(std::string_view pattern, const Fields& fields);

/// "$0A" and "$C000".
std::string hexByte(int value);
std::string hexWord(int value);

/// The bytes as `db` or `dta` lines, with no newline after the last.
std::string dataLines(Platform platform, ByteView bytes);

/// Assembles generated source at an address. An error in it is a fault of this program.
Program assembleAt(uint16_t origin, const std::string& source, Platform platform);

/// The value of a symbol that generated source is known to define.
uint16_t addressOf(const Program& program, std::string_view symbol);

}  // namespace sizelab::codec
