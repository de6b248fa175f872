#include "launch/spectrum.hpp"

#include <algorithm>

#include "launch/spectrum_boot.hpp"
#include "launch/spectrum_rom.hpp"
#include "launch/spectrum_tape.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::launch {
namespace {

bool isTapeFormat(std::string_view extension) { return extension == ".tap" || extension == ".tzx"; }

bool hasBasic(const spectrum::Tape& tape) {
  return std::ranges::any_of(tape, [](const spectrum::TapeBlock& block) {
    const auto header = spectrum::TapeHeader::in(block);
    return header && header->type == spectrum::TapeHeader::Type::Basic;
  });
}

void requireBanks(const Loaded& loaded, bool usesBanks) {
  if (usesBanks && loaded.model == Model::Zx48) {
    throw InputError("this program uses the 128K's RAM banks, which the zx48 lacks",
                     loaded.path.string(), "use --machine zx128");
  }
}

spectrum::Snapshot snapshotFor(const Loaded& loaded) {
  spectrum::Snapshot snapshot = spectrum::readSnapshot(loaded.image, loaded.path);
  requireBanks(loaded, snapshot.model != Model::Zx48);
  if (snapshot.model == loaded.model) return snapshot;
  if (snapshot.model == Model::Zx48) {
    snapshot.port7FFD = spectrum::paging::basicRom | spectrum::paging::locked;
  }
  snapshot.port1FFD = loaded.model == Model::ZxPlus3 ? spectrum::paging::upperRoms : 0;
  snapshot.model = loaded.model;
  return snapshot;
}

std::unique_ptr<spectrum::Spectrum> startOn(const SpectrumRom& rom, const Loaded& loaded) {
  if (loaded.medium == Medium::Snapshot) {
    return std::make_unique<spectrum::Spectrum>(snapshotFor(loaded), rom.pages);
  }
  if (loaded.medium == Medium::Tape) {
    return bootTape(loaded.model, rom, spectrum::readTape(loaded.image, loaded.path), {},
                    loaded.path);
  }
  const Program& program = loaded.program;
  requireBanks(loaded, program.usesBanks());
  return bootTape(loaded.model, rom, tapeOf(program, loaded.path), program.entry, loaded.path);
}

}  // namespace

bool isSpectrumFile(std::string_view extension) {
  return isTapeFormat(extension) || extension == ".sna" || extension == ".z80" ||
         extension == ".szx";
}

Loaded loadSpectrumFile(const Path& path) {
  Loaded loaded{.path = path, .image = readFile(path)};
  if (isTapeFormat(extensionOf(path))) {
    const spectrum::Tape tape = spectrum::readTape(loaded.image, path);
    loaded.program = programOn(tape);
    // Bare code gets the loader that a source would.
    loaded.medium = hasBasic(tape) ? Medium::Tape : Medium::Memory;
  } else {
    const spectrum::Snapshot snapshot = spectrum::readSnapshot(loaded.image, path);
    loaded.medium = Medium::Snapshot;
    loaded.program.model = snapshot.model;
    loaded.program.entry = snapshot.registers.pc;
  }
  return loaded;
}

Started startSpectrum(const Loaded& loaded, const Options& options) {
  const SpectrumRom rom = findSpectrumRom(loaded.model, options.roms);
  return {startOn(rom, loaded), rom.substitute};
}

Diagnostics reviewSpectrum(const Loaded& loaded, const Started& started) {
  const RomUse use = started.machine->romUse();
  Diagnostics findings;
  if (started.substituteRom) findings = reviewSubstitute(use, loaded.program);
  if (!use.calls.empty() && use.calls.front().address == 0) {
    findings.push_back({.severity = Severity::Warning,
                        .message = "the program jumps to address 0, which resets the machine",
                        .location = loaded.program.locate(use.calls.front().from)});
  }
  return findings;
}

Bytes buildSpectrumFile(const Loaded& loaded, std::string_view extension, const Options& options) {
  if (!isTapeFormat(extension)) {
    const SpectrumRom rom = findSpectrumRom(loaded.model, options.roms);
    return spectrum::writeSnapshot(startOn(rom, loaded)->state(), extension);
  }
  return spectrum::writeTape(loaded.medium == Medium::Tape
                                 ? spectrum::readTape(loaded.image, loaded.path)
                                 : tapeOf(loaded.program, loaded.path),
                             extension);
}

}  // namespace sizelab::launch
