#include "formats/atari/atr.hpp"

#include <fmt/format.h>

#include "support/diagnostic.hpp"

namespace sizelab::atr {

Disk read(ByteView file, const std::string& name) {
  constexpr size_t headerSize = 16;
  constexpr uint16_t signature = 0x0296;
  constexpr size_t mostSectors = 0xFFFF;
  constexpr size_t bootSectors = 3;
  constexpr size_t bootSectorSize = 128;

  if (file.size() < headerSize || wordAt(file, 0) != signature) {
    throw InputError("this is not an ATR disk image: it lacks the header that starts $96 $02",
                     name);
  }
  const size_t size = (wordAt(file, 2) + (size_t{file[6]} << 16)) * 16;
  Disk disk{.sectorSize = wordAt(file, 4)};
  if (disk.sectorSize != 128 && disk.sectorSize != 256) {
    throw InputError(
        fmt::format("the disk has sectors of {} bytes, not 128 or 256", disk.sectorSize), name);
  }
  if (size > file.size() - headerSize) {
    throw InputError(fmt::format("the disk is cut off: its header promises {} bytes, but {} follow",
                                 size, file.size() - headerSize),
                     name);
  }
  if (size > mostSectors * disk.sectorSize) {
    throw InputError(fmt::format("a disk may have at most {} sectors", mostSectors), name);
  }
  // Some double-density images pad their boot sectors to the full size.
  const bool padded = size % disk.sectorSize == 0;
  for (size_t offset = 0; offset < size;) {
    const size_t length = disk.sectors.size() < bootSectors ? bootSectorSize : disk.sectorSize;
    const ByteView stored = file.subspan(headerSize + offset, std::min(length, size - offset));
    disk.sectors.emplace_back(stored.begin(), stored.end()).resize(length);
    offset += padded ? disk.sectorSize : length;
  }
  if (disk.sectors.empty()) throw InputError("the disk has no sectors", name);
  return disk;
}

}  // namespace sizelab::atr
