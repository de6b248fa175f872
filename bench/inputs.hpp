#pragma once

#include <string>

/// Generated sources. Each is the same on every run.
namespace sizelab::bench {

/// What the generators must know of an assembler.
struct Language;
extern const Language pasmo;
extern const Language mads;
extern const Language tass;

/// Routines of ordinary instructions, with labels, equates and comments.
std::string code(const Language& language, int lines);
/// The same above the ROM and the screen, so that it can be loaded.
std::string codeInRam(const Language& language, int lines);
std::string macroCalls(const Language& language, int calls);
std::string dataLines(const Language& language, int lines);

std::string oneLongLine(const Language& language, int items);
std::string equates(const Language& language, int count);
/// Each name is defined by the next, so each takes a pass.
std::string chainOfEquates(const Language& language, int length);
std::string misspeltNames(const Language& language, int count);
/// Also writes the included files, to the working folder.
std::string includes(const Language& language, int files);

}  // namespace sizelab::bench
