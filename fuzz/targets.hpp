#pragma once

#include <stdexcept>

#include "program/target.hpp"
#include "support/bytes.hpp"

/// Each target takes any bytes, and may refuse them with an InputError. All else is a fault.
namespace sizelab::fuzz {

void assemble(Dialect dialect, ByteView input);
void readDump(ByteView input);
/// As a file of numbers; after `=` as a formula, and after `!` as a logo's text.
void readTable(ByteView input);
void readRules(ByteView input);

void playXex(ByteView input);
void playAtr(ByteView input);
/// As a tape or a snapshot, in the format that its opening or its size suggests.
void playSpectrumFile(ByteView input);

/// As a program that often writes to the chips.
void playOnSpectrum(ByteView input);
void playOnAtari(ByteView input);

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace sizelab::fuzz
