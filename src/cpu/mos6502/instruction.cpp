#include "cpu/mos6502/instruction.hpp"

#include <array>

namespace sizelab::mos6502 {

// clang-format off
std::string_view nameOf(Mnemonic mnemonic) {
  static constexpr auto names = std::to_array<std::string_view>({
      "lda", "ldx", "ldy", "ora", "and", "eor", "adc", "sbc", "cmp", "cpx", "cpy", "bit", "nop",
      "sta", "stx", "sty",
      "asl", "rol", "lsr", "ror", "dec", "inc",
      "tax", "tay", "txa", "tya", "tsx", "txs", "inx", "iny", "dex", "dey",
      "clc", "sec", "cli", "sei", "cld", "sed", "clv",
      "pha", "php", "pla", "plp",
      "bpl", "bmi", "bvc", "bvs", "bcc", "bcs", "bne", "beq", "jmp", "jsr", "rts", "rti", "brk",
      "lax", "las", "anc", "alr", "arr", "sbx", "ane",
      "sax", "sha", "shx", "shy", "shs",
      "slo", "rla", "sre", "rra", "dcp", "isb",
      "jam"});
  static_assert(names.size() == static_cast<size_t>(Mnemonic::Jam) + 1);
  return names[static_cast<size_t>(mnemonic)];
}

std::string_view nameOf(Mode mode) {
  static constexpr auto names = std::to_array<std::string_view>({
      "", "@",
      "#{}", "{}", "{}", "{},x", "{},y", "({},x)", "({}),y",
      "{}", "{},x", "{},y", "({})"});
  static_assert(names.size() == static_cast<size_t>(Mode::Indirect) + 1);
  return names[static_cast<size_t>(mode)];
}
// clang-format on

}  // namespace sizelab::mos6502
