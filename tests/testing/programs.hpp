#pragma once

#include <string>

#include "launch/launch.hpp"

namespace sizelab::test {

/// Assembles a source in sjasmplus's or MADS's dialect.
inline launch::Loaded loadSource(Platform platform, const std::string& text) {
  const assembler::Assembly assembly = assembler::assemble(
      {"test.asm", text},
      {.dialect = platform == Platform::Atari ? Dialect::Mads : Dialect::Sjasmplus});
  if (hasErrors(assembly.diagnostics)) throw InputError(assembly.diagnostics);
  return launch::load(assembly.program);
}

/// With the origin on line 1, so the code starts on line 2.
inline launch::Loaded spectrumProgram(const std::string& code) {
  return loadSource(Platform::Spectrum, " org $8000\n" + code + "\n");
}

inline launch::Loaded atariProgram(const std::string& code) {
  return loadSource(Platform::Atari, " org $2000\n" + code + "\n");
}

}  // namespace sizelab::test
