#include "machine/spectrum/bus.hpp"

#include <utility>

#include "machine/spectrum/ay.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::spectrum {
namespace {

/// Each device looks at only some of the address lines.
struct PortDecoder {
  uint16_t lines;
  uint16_t levels;

  constexpr bool selects(uint16_t port) const { return (port & lines) == levels; }
};

constexpr PortDecoder ulaPort{0x0001, 0x0000};
constexpr PortDecoder aySelectPort{0xC002, 0xC000};
constexpr PortDecoder ayDataPort{0xC002, 0x8000};
constexpr PortDecoder pagingPort{0x8002, 0x0000};
constexpr PortDecoder plus3PagingPort{0xC002, 0x4000};
constexpr PortDecoder plus3ExtraPort{0xF002, 0x1000};

constexpr uint8_t borderBits = 0x07;
constexpr uint8_t earBit = 0x10;
constexpr uint8_t speakerBits = 0x18;

}  // namespace

Bus::Bus(const Parts& parts, const LoggedSizes& logged)
    : delays_(contentionOf(parts.state.model).data()),
      nextChange_(parts.log.changes.data()),
      logged_(logged),
      timing_(timingOf(parts.state.model)),
      parts_(parts) {
  parts.log.ay.clear();
  mapMemory();
}

void Bus::watchAllJumps(bool all) {
  watchedFrom_ = all ? 0 : bankSize;
  watchedBelow_ = all ? addressSpaceSize : romEnd_;
}

void Bus::setContending(bool contending) {
  if (std::exchange(contending_, contending) != contending) mapMemory();
}

void Bus::mapMemory() {
  const Layout layout(parts_.state);
  for (int slot = 0; const int bank : layout.banks) {
    const bool isRom = bank == Layout::rom;
    writable_[slot] = isRom ? parts_.log.lostWrites.data() : parts_.state.ram[bank].data();
    readable_[slot] = isRom ? &parts_.rom[layout.romPage * bankSize] : writable_[slot];
    const bool contended = contending_ && !isRom && (timing_.contendedBanks >> bank & 1) != 0;
    quiet_[slot] = contended ? 0 : reinterpret_cast<uintptr_t>(readable_[slot]) - slot * bankSize;
    holdsIdle_[slot] = contended && timing_.hasUla;
    // Only the screens' banks appear below $8000, wherever they are paged in.
    int quarter = std::max(slot, 2);
    if (bank == normalScreenBank) quarter = changed::normalScreen / bankSize;
    if (bank == shadowScreenBank) quarter = changed::shadowScreen / bankSize;
    loggedSize_[slot] = isRom ? 0 : logged_[quarter];
    loggedAs_[slot] = quarter * bankSize;
    if (!isRom) parts_.usedBanks |= 1 << bank;
    ++slot;
  }
  romEnd_ = layout.banks[0] == Layout::rom ? bankSize : 0;
  watchAllJumps(watchedFrom_ == 0);
}

uint8_t Bus::readPort(uint16_t port, int32_t time) {
  const Model model = parts_.state.model;
  const bool fromAy = (model != Model::Zx48 && aySelectPort.selects(port)) ||
                      (model == Model::ZxPlus3 && ayDataPort.selects(port));
  uint8_t value = fromAy ? readAy() : 0xFF;
  if (ulaPort.selects(port)) {
    value &= readUla(port);
  } else if (!fromAy && timing_.hasUla) {
    value = floatingByte(time);
  }
  // The 128K's paging latch cannot tell a read from a write.
  if (model == Model::Zx128 && pagingPort.selects(port)) {
    writePaging(parts_.state.port7FFD, value, time);
  }
  return value;
}

uint8_t Bus::readUla(uint16_t port) const {
  // With no tape playing, an issue 3 board hears its own EAR output.
  const bool ear = parts_.state.model != Model::ZxPlus3 && (parts_.state.portFE & earBit) != 0;
  return (ear ? 0xE0 : 0xA0) | parts_.keyboard.read(highByte(port));
}

uint8_t Bus::readAy() const {
  constexpr int mixer = 7;
  constexpr int ioPort = 14;
  const Snapshot& state = parts_.state;
  if (state.aySelected >= state.ayRegisters.size()) return 0xFF;
  const uint8_t value = state.ayRegisters[state.aySelected];
  if (state.aySelected < ioPort) return value;
  // Port A carries the serial lines, which idle as $BF. Port B has no pins.
  const uint8_t pins = state.aySelected == ioPort ? 0xBF : 0xFF;
  const bool isOutput = (state.ayRegisters[mixer] >> (state.aySelected - ioPort) & 0x40) != 0;
  return isOutput ? pins & value : pins;
}

/// In each eight cycles of the paper, the ULA fetches two bitmap bytes, each with its attribute.
uint8_t Bus::floatingByte(int32_t time) const {
  const int32_t elapsed = time - timing_.firstPixel - 2;
  const int line = elapsed / timing_.cyclesPerLine;
  const int cycle = elapsed % timing_.cyclesPerLine;
  const int column = cycle / 8 * 2 + cycle % 8 / 2;
  if (elapsed < 0 || line >= paperLines || column >= paperColumns || cycle % 8 >= 4) return 0xFF;
  const Bank& screen = parts_.state.ram[Layout(parts_.state).screenBank];
  return screen[(cycle % 2 == 0 ? bitmapOffset(line) : attributeOffset(line)) + column];
}

void Bus::writePort(uint16_t port, uint8_t value, int32_t time) {
  Snapshot& state = parts_.state;
  if (ulaPort.selects(port)) writeUla(value, time);
  if (state.model == Model::Zx48) return;

  // The upper four bits select the chip, which answers to zero.
  if (aySelectPort.selects(port)) state.aySelected = value;
  if (ayDataPort.selects(port) && state.aySelected < state.ayRegisters.size()) {
    const uint8_t kept = state.ayRegisters[state.aySelected] = value & ayMasks[state.aySelected];
    parts_.log.ay.push_back({.cycle = time, .reg = state.aySelected, .value = kept});
    const bool isVolume = state.aySelected >= 8 && state.aySelected <= 10;
    log({time, state.aySelected, kept, isVolume ? Change::Kind::Level : Change::Kind::Sound});
  }
  const bool isPlus3 = state.model == Model::ZxPlus3;
  if ((isPlus3 ? plus3PagingPort : pagingPort).selects(port)) {
    writePaging(state.port7FFD, value, time);
  }
  if (isPlus3 && plus3ExtraPort.selects(port)) writePaging(state.port1FFD, value, time);
}

void Bus::writeUla(uint8_t value, int32_t time) {
  const uint8_t flipped = std::exchange(parts_.state.portFE, value) ^ value;
  if ((flipped & borderBits) != 0) {
    log({time, changed::portFE, lowByte(value & borderBits), Change::Kind::Picture});
  }
  if ((flipped & speakerBits) != 0) {
    log({time, changed::portFE, lowByte(value & speakerBits), Change::Kind::Level});
  }
}

void Bus::writePaging(uint8_t& port, uint8_t value, int32_t time) {
  if ((parts_.state.port7FFD & paging::locked) != 0 || port == value) return;
  const int shownBefore = Layout(parts_.state).screenBank;
  port = value;
  mapMemory();
  const int shown = Layout(parts_.state).screenBank;
  if (shown == shownBefore) return;
  log({time, changed::screenChoice, lowByte(shown), Change::Kind::Picture});
}

}  // namespace sizelab::spectrum
