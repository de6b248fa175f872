#include "inputs.hpp"

#include <fmt/format.h>

#include <random>
#include <span>

#include "support/files.hpp"

namespace sizelab::bench {

/// In the patterns, {0} is the routine's number, {1} another routine's, and {2} a byte.
struct Language {
  std::string_view start;
  std::string_view equals;
  std::string_view bytes;
  std::string_view include;
  std::span<const std::string_view> instructions;
  std::string_view macro;
  std::string_view macroCall;
};

namespace {

constexpr auto z80Instructions = std::to_array<std::string_view>(
    {"ld a,(hl)", "inc hl", "ld b,${2:02x}", "xor c", "djnz routine{0}", "call routine{1}", "exx",
     "ld (ix+3),a", "add hl,de", "and mask{0}", "jr nz,routine{0}", "push bc", "ld de,routine{1}+1",
     "rlca", "out (254),a", "ret"});

constexpr auto mos6502Instructions = std::to_array<std::string_view>(
    {"lda routine{1},x", "inx", "ldy #${2:02x}", "sta ($80),y", "bne routine{0}", "jsr routine{1}",
     "clc", "adc #{2}", "sta $d01a", "and #mask{0}", "pha", "ldx #>routine{1}", "inc $82", "tay",
     "cmp $84", "rts"});

std::string repeated(int count, const auto& lineFor) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += lineFor(index);
  }
  return text;
}

std::string dataLine(const Language& language, int items, std::minstd_rand& random) {
  const auto more = [&](int) { return fmt::format(",${:02x}", random() % 256); };
  return fmt::format("        {} 0{}\n", language.bytes, repeated(items - 1, more));
}

}  // namespace

constinit const Language pasmo{
    " org $400\n",
    "equ",
    "db",
    "include",
    z80Instructions,
    "point macro what,where\n ld hl,what\n ld (where),hl\n inc hl\n endm\n",
    "point"};
constinit const Language mads{" org $400\n",
                              "=",
                              ".byte",
                              "icl",
                              mos6502Instructions,
                              "point .macro\n lda #<:1\n sta :2\n lda #>:1\n sta :2+1\n .endm\n",
                              "point"};
constinit const Language tass{
    " *=$400\n",
    "=",
    ".byte",
    ".include",
    mos6502Instructions,
    "point .macro\n lda #<\\1\n sta \\2\n lda #>\\1\n sta \\2+1\n .endm\n",
    "#point"};

std::string code(const Language& language, int lines) {
  constexpr int instructionsEach = 12;
  const int routines = lines / (instructionsEach + 3);
  std::minstd_rand random;
  const auto routine = [&](int number) {
    const auto instruction = [&](int) {
      const std::string_view pattern =
          language.instructions[random() % language.instructions.size()];
      const auto other = random() % routines;
      const std::string text = fmt::format(fmt::runtime(pattern), number, other, random() % 256);
      return fmt::format("        {}{}\n", text, random() % 4 == 0 ? "  ; and this is why" : "");
    };
    return fmt::format("; What the routine does\nmask{0} {1} {0} & 127\nroutine{0}\n{2}", number,
                       language.equals, repeated(instructionsEach, instruction));
  };
  return std::string(language.start) + repeated(routines, routine);
}

std::string codeInRam(const Language& language, int lines) {
  return code(language, lines).replace(0, language.start.size(), " org $8000\n");
}

std::string macroCalls(const Language& language, int calls) {
  std::minstd_rand random;
  const auto call = [&](int number) {
    return fmt::format("step{}  {} step{},$80\n", number, language.macroCall, random() % calls);
  };
  return fmt::format("{}{}{}", language.start, language.macro, repeated(calls, call));
}

std::string dataLines(const Language& language, int lines) {
  std::minstd_rand random;
  return std::string(language.start) +
         repeated(lines, [&](int) { return dataLine(language, 16, random); });
}

std::string oneLongLine(const Language& language, int items) {
  std::minstd_rand random;
  return std::string(language.start) + dataLine(language, items, random);
}

std::string equates(const Language& language, int count) {
  const auto equate = [&](int number) {
    return fmt::format("name{0} {1} {0} & 255\n", number, language.equals);
  };
  return dataLines(language, 1) + repeated(count, equate);
}

std::string chainOfEquates(const Language& language, int length) {
  const auto link = [&](int number) {
    return fmt::format("link{} {} link{}\n", number, language.equals, number + 1);
  };
  return fmt::format("{}{}link{} {} 1\n", code(language, 3000), repeated(length, link), length,
                     language.equals);
}

std::string misspeltNames(const Language& language, int count) {
  const auto use = [&](int number) { return fmt::format(" {} nmae{}\n", language.bytes, number); };
  return equates(language, count) + repeated(count, use);
}

std::string includes(const Language& language, int files) {
  std::minstd_rand random;
  const auto include = [&](int number) {
    writeFile(fmt::format("part{}.asm", number), asBytes(dataLine(language, 16, random)));
    return fmt::format(" {} \"part{}.asm\"\n", language.include, number);
  };
  return std::string(language.start) + repeated(files, include);
}

}  // namespace sizelab::bench
