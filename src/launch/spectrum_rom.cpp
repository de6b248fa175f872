#include "launch/spectrum_rom.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>

#include "launch/substitute.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::launch {
namespace {

using spectrum::bankSize;

constexpr std::string_view originalsHelp =
    "give the original ROM with --rom, or install Debian's non-free spectrum-roms";

std::vector<Path> originalRomNames(Model model) {
  if (model == Model::Zx48) return {"48.rom"};
  if (model == Model::ZxPlus3) return {"plus3-0.rom", "plus3-1.rom", "plus3-2.rom", "plus3-3.rom"};
  return {"128-0.rom", "128-1.rom"};
}

std::vector<Path> openSeNames(Model model) {
  const std::vector<Path> all{"opense-stub.rom", "opense.rom", "opense-stub.rom", "opense.rom"};
  return {all.end() - spectrum::romPagesOf(model), all.end()};
}

std::vector<Path> installedRom(Model model) {
  const char* chosenFolder = std::getenv("SIZELAB_ROM_DIR");
  const Path folder = chosenFolder != nullptr ? chosenFolder : "/usr/share/spectrum-roms";
  for (std::vector<Path> files : {originalRomNames(model), openSeNames(model)}) {
    for (Path& file : files) {
      file = folder / file;
    }
    if (std::ranges::all_of(files, [](const Path& file) { return exists(file); })) return files;
  }
  throw InputError(fmt::format("there is no ROM for the {} in {}", nameOf(model), folder.string()),
                   {}, "install Debian's opense-basic, or give a ROM with --rom");
}

bool isOriginalBasic(ByteView page) {
  // The 48K, the 128K, the +2 and the +3.
  constexpr std::array<uint32_t, 4> checksums{0xDDEE531F, 0xB96A36BE, 0x98B1320B, 0x04448EAA};
  return std::ranges::count(checksums, crc32(0, page.data(), page.size())) != 0;
}

/// The documented routines that OpenSE BASIC keeps at their addresses and with their results.
constexpr auto matchingRoutines = std::to_array<uint16_t>({
    0x0000, 0x0008, 0x0010, 0x0018, 0x0020, 0x0028, 0x0030, 0x0038,  // The restarts.
    0x0052, 0x028E, 0x02BF, 0x03B5, 0x0556, 0x0562,  // A bare RET, keyboard, beeper, loading.
    0x0D4D, 0x0D6B, 0x0DAF, 0x0DFE, 0x0E00, 0x0E44, 0x0E9E, 0x1601, 0x203C,  // Screen and text.
    0x229B, 0x22AA, 0x22B0, 0x22CE, 0x22DF, 0x22E5, 0x24BA,                  // Border and graphics.
    0x1A1B, 0x2D28, 0x2D2B, 0x2DA2, 0x2DD5, 0x2DE3, 0x30A9,                  // Numbers.
});

/// Of the tables that programs read, only the font is the same, and all but eight of its bytes.
bool isMatchingByte(uint16_t address) {
  constexpr uint16_t font = 0x3D00;
  constexpr std::array redrawn{0x3F0E, 0x3F26, 0x3FAE, 0x3FDC, 0x3FEC, 0x3FF0, 0x3FF1, 0x3FF2};
  return address >= font && std::ranges::count(redrawn, address) == 0;
}

}  // namespace

SpectrumRom findSpectrumRom(Model model, std::span<const Path> chosen) {
  const std::vector<Path> files =
      chosen.empty() ? installedRom(model) : std::vector(chosen.begin(), chosen.end());
  Bytes pages;
  for (const Path& file : files) {
    append(pages, readFile(file));
  }
  const size_t wholeSize = spectrum::romPagesOf(model) * bankSize;
  if (pages.size() == bankSize) {
    // A 48K ROM alone serves any model: every page shows it.
    for (const Bytes page = pages; pages.size() < wholeSize;) {
      append(pages, page);
    }
  }
  if (pages.size() != wholeSize) {
    throw InputError(fmt::format("the {}'s ROM has {} bytes, but this has {}", nameOf(model),
                                 wholeSize, pages.size()),
                     files.front().string(), "repeat --rom for each 16K page, in order");
  }
  const bool substitute = !isOriginalBasic(ByteView(pages).last(bankSize));
  return {std::make_shared<const Bytes>(std::move(pages)), substitute};
}

Diagnostics reviewSubstitute(const RomUse& use, const Program& program) {
  RomUse unmatched = use;
  std::erase_if(unmatched.calls, [](const RomAccess& call) {
    return std::ranges::count(matchingRoutines, call.address) != 0;
  });
  std::erase_if(unmatched.reads,
                [](const RomAccess& read) { return isMatchingByte(read.address); });
  return warnOfSubstitute(unmatched, program, originalsHelp);
}

}  // namespace sizelab::launch
