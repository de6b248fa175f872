#pragma once

#include <array>
#include <string_view>

#include "cpu/z80/registers.hpp"
#include "program/target.hpp"
#include "support/bytes.hpp"
#include "support/files.hpp"

namespace sizelab::spectrum {

inline constexpr int bankSize = 0x4000;
using Bank = std::array<uint8_t, bankSize>;

/// Where a program's first frame starts if nothing else says so: just after the interrupt.
inline constexpr int32_t entryCycle = 64;

/// All that a program can see of a Spectrum at one moment.
struct Snapshot {
  Model model = Model::Zx128;
  z80::Registers registers;
  int32_t cycle = 0;  ///< Since the frame's interrupt.
  uint8_t portFE = 0;
  uint8_t port7FFD = 0;
  uint8_t port1FFD = 0;
  uint8_t aySelected = 0;
  std::array<uint8_t, 16> ayRegisters{};
  std::array<Bank, 8> ram{};  ///< The 48K has banks 5, 2 and 0.

  bool operator==(const Snapshot&) const = default;
};

/// The name's extension tells SNA, Z80 and SZX apart. Throws InputError for a damaged file.
Snapshot readSnapshot(ByteView file, const Path& name);
Bytes writeSnapshot(const Snapshot& snapshot, std::string_view extension);

}  // namespace sizelab::spectrum
