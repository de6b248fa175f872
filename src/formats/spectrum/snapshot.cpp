#include "formats/spectrum/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "formats/spectrum/libspectrum.hpp"
#include "formats/spectrum/snapshot_check.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::spectrum {
namespace {

auto newSnap() {
  return std::unique_ptr<libspectrum_snap, decltype(libspectrum_snap_free)>(
      libspectrum_snap_alloc(), libspectrum_snap_free);
}

constexpr std::array<std::pair<libspectrum_machine, Model>, 6> machines{{
    {LIBSPECTRUM_MACHINE_48, Model::Zx48},
    {LIBSPECTRUM_MACHINE_128, Model::Zx128},
    {LIBSPECTRUM_MACHINE_PLUS2, Model::Zx128},
    {LIBSPECTRUM_MACHINE_PLUS2A, Model::ZxPlus3},
    {LIBSPECTRUM_MACHINE_PLUS3, Model::ZxPlus3},
    {LIBSPECTRUM_MACHINE_PENT, Model::Pentagon},
}};

Model modelIn(libspectrum_snap* snap, const Path& name) {
  const libspectrum_machine machine = libspectrum_snap_machine(snap);
  for (const auto& [known, model] : machines) {
    if (known == machine) return model;
  }
  throw InputError(fmt::format("this snapshot is of a {}, which sizelab does not emulate",
                               libspectrum_machine_name(machine)),
                   name.string());
}

z80::Registers registersIn(libspectrum_snap* snap) {
  z80::Registers regs{
      .a = libspectrum_snap_a(snap),
      .i = libspectrum_snap_i(snap),
      .f = libspectrum_snap_f(snap),
      .r = libspectrum_snap_r(snap),
      .sp = libspectrum_snap_sp(snap),
      .pc = libspectrum_snap_pc(snap),
      .shadowAF = makeWord(libspectrum_snap_f_(snap), libspectrum_snap_a_(snap)),
      .shadowBC = libspectrum_snap_bc_(snap),
      .shadowDE = libspectrum_snap_de_(snap),
      .shadowHL = libspectrum_snap_hl_(snap),
      .memptr = libspectrum_snap_memptr(snap),
      .interruptMode = libspectrum_snap_im(snap),
      .iff1 = libspectrum_snap_iff1(snap) != 0,
      .iff2 = libspectrum_snap_iff2(snap) != 0,
      .halted = libspectrum_snap_halted(snap) != 0,
      .justSetFlags = libspectrum_snap_last_instruction_set_f(snap) != 0,
      .justEnabled = libspectrum_snap_last_instruction_ei(snap) != 0,
  };
  regs.setBC(libspectrum_snap_bc(snap));
  regs.setDE(libspectrum_snap_de(snap));
  regs.setHL(libspectrum_snap_hl(snap));
  regs.setIX(libspectrum_snap_ix(snap));
  regs.setIY(libspectrum_snap_iy(snap));
  // Snapshots keep PC on the HALT.
  if (regs.halted) ++regs.pc;
  return regs;
}

void storeRegisters(libspectrum_snap* snap, const z80::Registers& regs) {
  libspectrum_snap_set_a(snap, regs.a);
  libspectrum_snap_set_f(snap, regs.f);
  libspectrum_snap_set_bc(snap, regs.bc());
  libspectrum_snap_set_de(snap, regs.de());
  libspectrum_snap_set_hl(snap, regs.hl());
  libspectrum_snap_set_ix(snap, regs.ix());
  libspectrum_snap_set_iy(snap, regs.iy());
  libspectrum_snap_set_a_(snap, highByte(regs.shadowAF));
  libspectrum_snap_set_f_(snap, lowByte(regs.shadowAF));
  libspectrum_snap_set_bc_(snap, regs.shadowBC);
  libspectrum_snap_set_de_(snap, regs.shadowDE);
  libspectrum_snap_set_hl_(snap, regs.shadowHL);
  libspectrum_snap_set_i(snap, regs.i);
  libspectrum_snap_set_r(snap, regs.r);
  libspectrum_snap_set_sp(snap, regs.sp);
  libspectrum_snap_set_pc(snap, regs.halted ? regs.pc - 1 : regs.pc);
  libspectrum_snap_set_memptr(snap, regs.memptr);
  libspectrum_snap_set_im(snap, regs.interruptMode);
  libspectrum_snap_set_iff1(snap, regs.iff1);
  libspectrum_snap_set_iff2(snap, regs.iff2);
  libspectrum_snap_set_halted(snap, regs.halted);
  libspectrum_snap_set_last_instruction_set_f(snap, regs.justSetFlags);
  libspectrum_snap_set_last_instruction_ei(snap, regs.justEnabled);
}

constexpr bool hasBank(Model model, int bank) {
  return model != Model::Zx48 || bank == 0 || bank == 2 || bank == 5;
}

}  // namespace

Snapshot readSnapshot(ByteView file, const Path& name) {
  const auto owner = newSnap();
  libspectrum_snap* snap = owner.get();
  const libspectrum_id_t type = libspectrumType(extensionOf(name));
  refuseHugeOrPacked(file, name);
  Bytes parts = checkedPartsOf(file, name);
  // libspectrum reads a header's fields without checking that they are there.
  constexpr size_t slack = 0x100;
  const size_t size = parts.size();
  parts.resize(size + slack);
  callLibspectrum([&] { return libspectrum_snap_read(snap, parts.data(), size, type, nullptr); },
                  "this snapshot is damaged or cut off", name);

  Snapshot snapshot{.model = modelIn(snap, name),
                    .registers = registersIn(snap),
                    .cycle = static_cast<int32_t>(libspectrum_snap_tstates(snap) & 0x1FFFF),
                    .portFE = libspectrum_snap_out_ula(snap),
                    .port7FFD = libspectrum_snap_out_128_memoryport(snap),
                    .port1FFD = libspectrum_snap_out_plus3_memoryport(snap),
                    .aySelected = libspectrum_snap_out_ay_registerport(snap)};
  if (snapshot.model != Model::ZxPlus3) snapshot.port1FFD = 0;
  if (type == LIBSPECTRUM_ID_SNAPSHOT_SNA) {
    // SNA holds neither the time nor the model; the library takes every 128K one for a Pentagon.
    snapshot.cycle = entryCycle;
    snapshot.aySelected = 0;
    if (snapshot.model == Model::Pentagon) snapshot.model = Model::Zx128;
  }
  for (int index = 0; uint8_t & value : snapshot.ayRegisters) {
    value = libspectrum_snap_ay_registers(snap, index++);
  }
  for (int bank = 0; bank < std::ssize(snapshot.ram); ++bank) {
    if (!hasBank(snapshot.model, bank)) continue;
    const uint8_t* page = libspectrum_snap_pages(snap, bank);
    if (page == nullptr) {
      throw InputError(fmt::format("this snapshot is cut off: RAM bank {} is missing", bank),
                       name.string());
    }
    std::copy_n(page, bankSize, snapshot.ram[bank].begin());
  }
  return snapshot;
}

Bytes writeSnapshot(const Snapshot& snapshot, std::string_view extension) {
  const auto owner = newSnap();
  libspectrum_snap* snap = owner.get();
  const auto* machine =
      std::ranges::find(machines, snapshot.model, &std::pair<libspectrum_machine, Model>::second);
  libspectrum_snap_set_machine(snap, machine->first);
  storeRegisters(snap, snapshot.registers);
  libspectrum_snap_set_tstates(snap, snapshot.cycle);
  libspectrum_snap_set_out_ula(snap, snapshot.portFE);
  libspectrum_snap_set_out_128_memoryport(snap, snapshot.port7FFD);
  libspectrum_snap_set_out_plus3_memoryport(snap, snapshot.port1FFD);
  libspectrum_snap_set_out_ay_registerport(snap, snapshot.aySelected);
  for (int index = 0; const uint8_t value : snapshot.ayRegisters) {
    libspectrum_snap_set_ay_registers(snap, index++, value);
  }
  for (int bank = 0; bank < std::ssize(snapshot.ram); ++bank) {
    if (!hasBank(snapshot.model, bank)) continue;
    libspectrum_snap_set_pages(snap, bank, libspectrumCopy(snapshot.ram[bank]));
  }
  return writeWithLibspectrum([&](uint8_t** buffer, size_t* size) {
    int losses = 0;
    return libspectrum_snap_write(buffer, size, &losses, snap, libspectrumType(extension), nullptr,
                                  0);
  });
}

}  // namespace sizelab::spectrum
