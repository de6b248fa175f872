#include "cpu/z80/instruction.hpp"

namespace sizelab::z80 {

// clang-format off
std::string_view nameOf(Mnemonic mnemonic) {
  static constexpr auto names = std::to_array<std::string_view>({
      "add", "adc", "sub", "sbc", "and", "xor", "or", "cp",
      "rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl",
      "rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf",
      "ldi", "cpi", "ini", "outi", "ldd", "cpd", "ind", "outd",
      "ldir", "cpir", "inir", "otir", "lddr", "cpdr", "indr", "otdr",
      "bit", "res", "set", "inc", "dec", "neg", "rrd", "rld",
      "ld", "push", "pop", "ex", "exx", "in", "out",
      "jp", "jr", "djnz", "call", "rst", "ret", "retn", "reti",
      "nop", "halt", "di", "ei", "im", ""});
  static_assert(names.size() == static_cast<size_t>(Mnemonic::Prefix) + 1);
  return names[static_cast<size_t>(mnemonic)];
}

std::string_view nameOf(Operand operand) {
  static constexpr auto names = std::to_array<std::string_view>({
      "",
      "b", "c", "d", "e", "h", "l", "(hl)", "a",
      "ixh", "ixl", "iyh", "iyl", "i", "r", "f",
      "bc", "de", "hl", "sp", "af", "af'", "ix", "iy",
      "(bc)", "(de)", "(sp)", "(ix)", "(iy)", "(c)",
      "(ix{})", "(iy{})",
      "nz", "z", "nc", "c", "po", "pe", "p", "m",
      "{}", "{}", "({})", "({})", "{}",
      "{}"});
  static_assert(names.size() == static_cast<size_t>(Operand::Number) + 1);
  return names[static_cast<size_t>(operand)];
}
// clang-format on

}  // namespace sizelab::z80
