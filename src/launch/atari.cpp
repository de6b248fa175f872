#include "launch/atari.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "atari/os.hpp"
#include "launch/substitute.hpp"

namespace sizelab::launch {
namespace {

bool isOwnOs(const atari::Roms& roms) {
  return std::ranges::equal(ByteView(roms).first(atari::osRomSize), atari_os::image());
}

Diagnostic describeCrash(const Crash& crash, const Loaded& loaded, const Machine& machine) {
  const Program& program = loaded.program;
  Diagnostic error{.location = program.locate(crash.address)};
  if (crash.kind == Crash::Kind::Jam) {
    error.message = fmt::format("the processor jams on opcode ${:02X} at ${:04X}",
                                machine.peek(crash.address), crash.address);
  } else {
    error.message = fmt::format("the program runs away into {} at ${:04X}",
                                atari::isHardware(crash.address) ? "the hardware" : "empty memory",
                                crash.address);
  }
  if (error.location.file.empty() && crash.from) {
    error.message += fmt::format(", coming from ${:04X}", *crash.from);
    error.location = program.locate(*crash.from);
  }
  if (error.location.file.empty()) error.location.file = loaded.path.string();
  return error;
}

/// With BASIC on, the OS puts its display list and screen 8K lower. A program that counts on that
/// writes from the middle of a page there, which is never shown.
Diagnostics warnIfBasicIsExpected(const Loaded& loaded, const Emulator& machine) {
  constexpr uint16_t displayListShadow = 0x0230;
  const int displayList =
      makeWord(machine.peek(displayListShadow), machine.peek(displayListShadow + 1));
  if (displayList < atari::basicStart || displayList >= atari::osStart) return {};
  const int expected = displayList - atari::basicRomSize;
  const int pageStart = highByte(expected) << 8;
  const int pageEnd = pageStart + 0x100;
  int written = pageStart;
  while (written < pageEnd && machine.peek(written) == 0) {
    ++written;
  }
  const bool isLoaded = std::ranges::any_of(loaded.program.segments, [&](const Segment& segment) {
    return segment.address < pageEnd && segment.end() > pageStart;
  });
  if (expected == pageStart || written < expected || written == pageEnd || isLoaded ||
      machine.shownPages()[highByte(expected)]) {
    return {};
  }
  return {
      {.severity = Severity::Warning,
       .message = fmt::format("the program seems to expect BASIC to be on: it writes to ${:04X}, "
                              "but with BASIC off the display is at ${:04X}, not ${:04X}",
                              written, displayList, expected),
       .location = {loaded.path.string()},
       .help = "add $2000 to such addresses, or take them from SDLSTL ($230) and SAVMSC ($58)"}};
}

RomUse unmatchedByOwnOs(RomUse use) {
  std::erase_if(use.calls, [](const RomAccess& call) {
    return std::ranges::binary_search(atari_os::entryPoints(), call.address);
  });
  std::erase_if(use.reads, [](const RomAccess& read) {
    return std::ranges::any_of(atari_os::stockData(), [&](const atari_os::Range& range) {
      return range.contains(read.address);
    });
  });
  return use;
}

}  // namespace

std::shared_ptr<const atari::Roms> findAtariRoms(std::span<const Path> chosen) {
  Bytes bytes;
  if (chosen.empty()) append(bytes, atari_os::image());
  for (const Path& file : chosen) {
    append(bytes, readFile(file));
  }
  auto roms = std::make_shared<atari::Roms>();
  if (bytes.size() != atari::osRomSize && bytes.size() != roms->size()) {
    throw InputError(fmt::format("an XL/XE OS has {} bytes, and {} with BASIC, but this has {}",
                                 atari::osRomSize, roms->size(), bytes.size()),
                     chosen.front().string(), "give the OS with --rom, and BASIC with a second");
  }
  roms->fill(0xFF);
  std::ranges::copy(bytes, roms->begin());
  return roms;
}

std::unique_ptr<atari::Computer> bootAtari(Model model, bool stereo,
                                           std::shared_ptr<const atari::Roms> roms) {
  constexpr int mostFrames = 600;
  auto computer = std::make_unique<atari::Computer>(model, stereo, std::move(roms));
  computer->setKey(Key::Option, true);  // Keeps BASIC off.
  for (int frame = 0; !computer->isWaiting(); ++frame) {
    if (frame == mostFrames) {
      throw InputError("this ROM does not start as an XL/XE OS does: it never turns to the disk",
                       {}, "give the OS with --rom, and BASIC with a second");
    }
    computer->runFrame(nothingWanted);
  }
  computer->setKey(Key::Option, false);
  // One whole vertical blank interrupt copies the shadow registers to the chips.
  computer->runFrame(nothingWanted);
  return computer;
}

Started startAtari(const Loaded& loaded, const Options& options) {
  const auto roms = findAtariRoms(options.roms);
  auto computer = bootAtari(loaded.model, loaded.program.stereo, roms);
  if (loaded.medium == Medium::Disk) {
    computer->boot(atr::read(loaded.image, loaded.path.string()));
  } else {
    computer->load(loaded.program);
  }
  return {std::move(computer), isOwnOs(*roms)};
}

Diagnostics reviewAtari(const Loaded& loaded, const Started& started) {
  const Emulator& machine = *started.machine;
  Diagnostics findings;
  if (started.substituteRom) {
    findings = warnOfSubstitute(
        unmatchedByOwnOs(machine.romUse()), loaded.program,
        "it needs the original ROM to run as its author saw it: give that with --rom");
  }
  std::ranges::move(warnIfBasicIsExpected(loaded, machine), std::back_inserter(findings));
  if (const auto crash = machine.crash())
    findings.push_back(describeCrash(*crash, loaded, machine));
  return findings;
}

}  // namespace sizelab::launch
