#pragma once

#include <memory>
#include <string>

#include "assembler/assembler.hpp"
#include "machine/spectrum/paging.hpp"
#include "machine/spectrum/spectrum.hpp"

namespace sizelab::spectrum {

/// A machine about to run `code` from $8000 at a given cycle, with interrupts off and a HALT after
/// the code. Each page of its ROM is filled with $F0 plus its number.
inline std::unique_ptr<Spectrum> bareSpectrum(Model model, const std::string& code,
                                              int32_t cycle = entryCycle) {
  const assembler::Assembly assembly = assembler::assemble(
      {"test.asm", " org $8000\n " + code + "\n halt"}, {.dialect = Dialect::Sjasmplus});
  if (hasErrors(assembly.diagnostics)) throw InputError(assembly.diagnostics);
  Bytes rom;
  for (int page = 0; page < romPagesOf(model); ++page) {
    rom.insert(rom.end(), bankSize, 0xF0 + page);
  }
  auto machine = std::make_unique<Spectrum>(
      Snapshot{.model = model, .registers = {.sp = 0xC000, .pc = 0x8000}, .cycle = cycle},
      std::make_shared<const Bytes>(rom));
  std::ranges::copy(assembly.program.block().bytes, machine->state().ram[2].begin());
  return machine;
}

inline z80::Registers registersAfter(Model model, const std::string& code,
                                     int32_t cycle = entryCycle) {
  const auto machine = bareSpectrum(model, code, cycle);
  machine->runFrame(nothingWanted);
  return machine->state().registers;
}

inline std::string out(int port, int value) {
  return "ld bc," + std::to_string(port) + " : ld a," + std::to_string(value) + " : out (c),a\n ";
}

}  // namespace sizelab::spectrum
