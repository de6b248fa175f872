#pragma once

#include <cstdint>

namespace sizelab::mos6502 {

namespace flag {
inline constexpr uint8_t carry = 0x01;
inline constexpr uint8_t zero = 0x02;
inline constexpr uint8_t masked = 0x04;
inline constexpr uint8_t decimal = 0x08;
inline constexpr uint8_t software = 0x10;  ///< Exists only on the stack, after BRK or PHP.
inline constexpr uint8_t unused = 0x20;
inline constexpr uint8_t overflow = 0x40;
inline constexpr uint8_t negative = 0x80;
}  // namespace flag

/// N and Z, kept as the result that gave them. Bit 8 also stands for N, so that both can be set.
using Result = uint16_t;

constexpr bool isZero(Result result) { return (result & 0xFF) == 0; }
constexpr bool isNegative(Result result) { return (result & 0x180) != 0; }
constexpr Result resultWith(bool negative, bool zero) { return negative << 8 | !zero; }

/// How the last instruction bears on the next interrupt.
enum class Ending : uint8_t {
  Plain,
  QuickBranch,  ///< Taken within its page: it looked for interrupts one cycle earlier than usual.
  MaskChange,   ///< CLI, SEI or PLP changed I after looking for interrupts.
  Interrupt,    ///< A handler's first instruction always runs.
  Break,        ///< The same, after BRK.
  Jam,          ///< PC stays on the opcode for good.
};

/// The whole processor between two instructions.
struct Registers {
  uint16_t pc = 0;
  Result result = 1;
  uint8_t a = 0, x = 0, y = 0, s = 0xFD;
  bool carry = false, overflow = false, decimal = false, masked = true;
  Ending ending = Ending::Plain;

  bool operator==(const Registers&) const = default;

  uint8_t status() const {
    return flag::unused | carry * flag::carry | isZero(result) * flag::zero |
           masked * flag::masked | decimal * flag::decimal | overflow * flag::overflow |
           isNegative(result) * flag::negative;
  }

  void setStatus(uint8_t status) {
    result = resultWith((status & flag::negative) != 0, (status & flag::zero) != 0);
    carry = (status & flag::carry) != 0;
    masked = (status & flag::masked) != 0;
    decimal = (status & flag::decimal) != 0;
    overflow = (status & flag::overflow) != 0;
  }

  /// Whether an NMI comes next, `now`, if `due` is the first moment at which one can.
  bool takesNmi(int32_t now, int32_t due) const {
    return ending < Ending::Interrupt && now - (ending == Ending::QuickBranch) >= due;
  }

  bool takesIrq(int32_t now, int32_t due) const {
    return takesNmi(now, due) && masked == (ending == Ending::MaskChange);
  }
};

}  // namespace sizelab::mos6502
