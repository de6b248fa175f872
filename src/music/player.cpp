#include "music/player.hpp"

#include <fmt/format.h>

namespace sizelab::music {

Area placeRam(Platform platform, const Settings& settings, int size) {
  const bool isAtari = platform == Platform::Atari;
  const int usualStart = isAtari ? 0x8000 : 0xC000;
  constexpr int mostZeroPage = 12;
  const Area usable = isAtari ? Area{0x0200, 0xBE00} : Area{0x4000, 0xC000};

  if (const int all = size + (isAtari ? mostZeroPage : 0); all > settings.mostRam) {
    throw Unsuited{fmt::format("needs {} bytes of RAM, and may use {}", all, settings.mostRam)};
  }
  const Area area{settings.ram.value_or(std::min(usualStart, usualRamEnd(platform) - size)), size};
  if (area.start < usable.start || area.end() > usable.end()) {
    throw Unsuited{fmt::format("needs {} bytes of RAM, which the machine lacks at {}", size,
                               codec::hexWord(area.start))};
  }
  return area;
}

Area placeInZeroPage(const Settings& settings, int size) {
  if (settings.zeroPage + size > 0x100) {
    throw Unsuited{fmt::format("needs {} bytes of page zero, which do not fit from {}", size,
                               codec::hexByte(settings.zeroPage))};
  }
  return {settings.zeroPage, size};
}

std::vector<int> registersToWrite(const Tune& tune, const Settings& settings) {
  std::vector<int> registers = tune.registers();
  std::erase_if(registers, [&](int reg) {
    const auto acceptsZero = [&](const Sound& sound) { return sound[reg].accepts(0); };
    return settings.zeroed && tune.chip == Chip::Pokey &&
           reg % dumps::pokeyRegisterCount == pokey::audctl &&
           std::ranges::all_of(tune.sounds, acceptsZero);
  });
  return registers;
}

std::vector<int> groupedByKind(Chip chip, std::vector<int> registers) {
  constexpr std::array<int, dumps::ayRegisterCount> ayKinds{0, 1, 0, 1, 0, 1, 3,
                                                            3, 2, 2, 2, 0, 1, 4};
  constexpr std::array<int, dumps::pokeyRegisterCount> pokeyKinds{0, 1, 0, 1, 0, 1, 0, 1, 2};
  std::ranges::stable_sort(registers, {}, [&](int reg) {
    return chip == Chip::Ay ? ayKinds[reg] : pokeyKinds[reg % pokeyKinds.size()];
  });
  return registers;
}

int pokeyOffset(int reg) {
  return reg / dumps::pokeyRegisterCount * 0x10 + reg % dumps::pokeyRegisterCount;
}

}  // namespace sizelab::music
