#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

#include "machine/emulator.hpp"
#include "program/program.hpp"

namespace sizelab::pack {

using AddressSet = std::bitset<addressSpaceSize>;

/// What BASIC keeps between the stack at a USR call and the code, which CLEAR put just above it.
inline constexpr int callerStackSize = 24;

/// What a program needs of the machine at its first instruction, besides its own bytes.
struct Demands {
  cpu::State entry;
  std::vector<cpu::Register> registers;  ///< Those whose values it uses.
  AddressSet needed;                     ///< Memory whose contents it uses.

  /// A Spectrum program resets the machine if its first interrupts come at the wrong moment.
  bool racesInterrupts = false;

  uint16_t stackTop = 0;
  int stackDepth = 0;       ///< How far it pushes below that.
  bool readsStack = false;  ///< It returns to its caller, or takes what lies there.
  /// Other memory that it writes while it still uses that stack, where a moved one must not lie.
  AddressSet besideStack;

  bool isCallersStack(int address) const {
    return address >= stackTop && address < stackTop + callerStackSize;
  }

  /// The whole byte, if the program uses this register or flag.
  std::optional<uint8_t> valueOf(std::string_view name) const;
};

/// Found by watching the first seconds of a run.
Demands demandsOf(const Program& program, const Emulator& atEntry);

}  // namespace sizelab::pack
