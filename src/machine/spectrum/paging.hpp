#pragma once

#include <array>

#include "formats/spectrum/snapshot.hpp"

namespace sizelab::spectrum {

/// The bits of port $7FFD.
namespace paging {
inline constexpr uint8_t topBank = 0x07;
inline constexpr uint8_t shadowScreen = 0x08;
inline constexpr uint8_t basicRom = 0x10;
inline constexpr uint8_t locked = 0x20;
/// The bits of the +3's port $1FFD.
inline constexpr uint8_t allRam = 0x01;
inline constexpr uint8_t upperRoms = 0x04;
}  // namespace paging

inline constexpr int normalScreenBank = 5;
inline constexpr int shadowScreenBank = 7;

/// In 16K pages, of which the last holds 48K BASIC.
constexpr int romPagesOf(Model model) {
  return model == Model::Zx48 ? 1 : model == Model::ZxPlus3 ? 4 : 2;
}

/// What the paging ports put into the four quarters of the address space.
struct Layout {
  static constexpr int rom = -1;

  std::array<int, 4> banks{rom, normalScreenBank, 2, 0};
  int romPage = 0;
  int screenBank = normalScreenBank;

  explicit Layout(const Snapshot& state) {
    if (state.model == Model::Zx48) return;
    banks[3] = state.port7FFD & paging::topBank;
    if ((state.port7FFD & paging::basicRom) != 0) romPage = 1;
    if ((state.port7FFD & paging::shadowScreen) != 0) screenBank = shadowScreenBank;
    if (state.model != Model::ZxPlus3) return;
    if ((state.port1FFD & paging::upperRoms) != 0) romPage += 2;
    constexpr std::array<std::array<int, 4>, 4> ramLayouts{
        {{0, 1, 2, 3}, {4, 5, 6, 7}, {4, 5, 6, 3}, {4, 7, 6, 3}}};
    if ((state.port1FFD & paging::allRam) != 0) banks = ramLayouts[state.port1FFD >> 1 & 3];
  }
};

}  // namespace sizelab::spectrum
