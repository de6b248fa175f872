#include "machine/atari/antic.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "machine/atari/lanes.hpp"

namespace sizelab::atari {
namespace {

constexpr uint8_t listInterrupt = 0x80;
constexpr uint8_t blankInterrupt = 0x40;
constexpr int longestRow = 48;
/// By DMACTL's width.
constexpr std::array<Span, 4> playfieldWindows{{{0, 0}, {0x40, 0xC0}, {0x30, 0xD0}, {0x2C, 0xDE}}};

/// The scan address does not carry out of its 4K.
constexpr uint16_t scanAfter(uint16_t scan, int bytes) {
  return (scan & 0xF000) | ((scan + bytes) & 0x0FFF);
}

void copyRow(const Memory& memory, uint16_t scan, std::span<uint8_t> row) {
  constexpr size_t piece = 8;
  if (row.size() < piece || scanAfter(scan, row.size() - 1) < scan) {
    for (uint8_t& byte : row) {
      byte = memory[std::exchange(scan, scanAfter(scan, 1))];
    }
    return;
  }
  // A fixed number of overlapping pieces beats a call, and is never mispredicted.
#pragma GCC unroll 6
  for (size_t start = 0; start < longestRow; start += piece) {
    const size_t offset = std::min(start, row.size() - piece);
    std::memcpy(&row[offset], memory.at(scan) + offset, piece);
  }
}

}  // namespace

void Antic::nextLine(Memory& memory, bool seen) {
  if (steadyLines_ > 0) return nextSteadyLine();
  if (settings_.firstRow) loadTo(2 * cyclesPerLine, memory);
  nmiStatus_ = statusAt(cyclesPerLine);
  interruptCleared_ = false;
  seen_ = seen;
  loaded_ = {};
  encoded_ = {};
  line_ = line_ + 1 == lineCount_ ? 0 : line_ + 1;
  interrupt_ = line_ == verticalBlankLine ? blankInterrupt : 0;
  if (inDisplay()) startRow(memory);
  if (line_ == verticalBlankLine) {
    list_.suspend();
    settings_ = {};
    usualPlan_ = &DmaPlan::usual(settings_);
  }
  steadyLines_ = countSteadyLines();
}

int Antic::countSteadyLines() const {
  if (settings_.firstRow || settings_.listBytes != 0 || interrupt_ != 0) return 0;
  if (!inDisplay()) return (line_ < firstShownLine ? firstShownLine : lineCount_) - 1 - line_;
  if (usualPlan_ == nullptr) return 0;
  return std::min(list_.quietRows(fetchesList(), verticalScroll_), verticalBlankLine - 1 - line_);
}

void Antic::startRow(Memory& memory) {
  const uint8_t leftover = plan().leftover;
  settings_.listBytes = list_.nextRow(memory, fetchesList(), verticalScroll_);
  settings_.objectDma = (dmaControl_ & 0x08) != 0 ? 2 : dmaControl_ >> 2 & 1;
  interrupt_ = list_.interrupts() ? listInterrupt : 0;

  const DisplayMode& mode = displayModes[list_.mode()];
  settings_.pace = mode.pace;
  settings_.text = mode.text;
  settings_.firstRow = list_.isFirstRow() && mode.pace != 0;
  readFetchSettings();
  usualPlan_ = &DmaPlan::usual(settings_);
  if (settings_.listBytes != 0) memory.show(list_.pointer);
  if (fetchesMissiles()) showObjects(memory);
  if (mode.pace != 0 && leftover >> (8 - settings_.period()) != 0) [[unlikely]] {
    oddPlan_ = DmaPlan::inheriting(leftover, settings_);
    usualPlan_ = nullptr;
  }

  if (settings_.listBytes >= 2) memory.watch(list_.addressPlace());
  watchRow(memory);
}

void Antic::watchRow(Memory& memory) {
  if (!settings_.firstRow) return;
  rowStart_ = list_.scan;
  memory.watch(rowStart_);
  memory.watch(scanAfter(rowStart_, longestRow - 1));
  watchFont(memory);
}

void Antic::readFetchSettings() {
  const bool scrolls = list_.scrollsHorizontally();
  settings_.width = scrolls && width() != 0 ? std::min(width() + 1, 3) : width();
  settings_.delay = scrolls ? horizontalScroll_ / 2 : 0;
}

void Antic::replan(int cycle) {
  if (settings_.pace == 0) return;
  const DmaSettings before = settings_;
  readFetchSettings();
  if (settings_.key() == before.key()) return;
  const int effective = std::min(cycle + 2, cyclesPerLine);
  if (usualPlan_ != nullptr && effective <= std::min(before.start(), settings_.start())) {
    usualPlan_ = &DmaPlan::usual(settings_);
    return;
  }
  oddPlan_ = plan().changedAt(effective, settings_);
  usualPlan_ = nullptr;
}

void Antic::showObjects(Memory& memory) const {
  for (int player = -1; player < (fetchesPlayers() ? 4 : 0); ++player) {
    memory.show(objectAddress(player));
  }
}

void Antic::watchFont(Memory& memory) const {
  if (!settings_.text) return;
  for (const int page : {0, 1, 2, 3}) {
    memory.watch(makeWord(0, (characterBase_ & 0xFC) + page));
  }
}

uint8_t Antic::statusAt(int cycle) const {
  return interrupt_ != 0 && cycle >= statusCycle && !interruptCleared_ ? interrupt_ : nmiStatus_;
}

uint8_t Antic::read(int reg, int cycle) const {
  if (reg == Vcount) {
    // The counter steps late in the line, and takes one more cycle to notice the end of the frame.
    const int line = line_ + (cycle >= vcountCycle);
    return line == lineCount_ && cycle > vcountCycle ? 0 : line / 2;
  }
  if (reg == Nmist) return statusAt(cycle) | 0x1F;
  return reg == Penh ? 0x00 : 0xFF;
}

void Antic::write(int reg, uint8_t value, int cycle, Memory& memory) {
  if (reg == Dmactl || reg == Hscrol || reg == Vscrol) steadyLines_ = 0;
  switch (reg) {
    case Dmactl: dmaControl_ = value; return replan(cycle);
    case Chactl:
      if (settings_.text) fetchTo(cycle, memory);
      characterControl_ = value;
      return;
    case Dlistl: list_.pointer = makeWord(value, highByte(list_.pointer)); return;
    case Dlisth: list_.pointer = makeWord(lowByte(list_.pointer), value); return;
    case Hscrol:
      if (list_.scrollsHorizontally()) fetchTo(cycle, memory);
      horizontalScroll_ = value % 16;
      return replan(cycle);
    case Vscrol:
      verticalScroll_ = value % 16;
      if (!inDisplay()) return;
      list_.changeScroll(cycle, verticalScroll_);
      if (cycle <= 5) interrupt_ = list_.interrupts() ? listInterrupt : 0;
      return;
    case Pmbase: objectBase_ = value; return;
    case Chbase:
      if (settings_.text) fetchTo(cycle + 1, memory);
      characterBase_ = value;
      return watchFont(memory);
    case Nmien: nmiEnable_ = value; return;
    case Nmist:
      nmiStatus_ = 0;
      interruptCleared_ = cycle > statusCycle;
      return;
    default: return;
  }
}

uint16_t Antic::objectAddress(int player) const {
  const bool singleLine = (dmaControl_ & 0x10) != 0;
  return singleLine ? (objectBase_ & 0xF8) * 256 + (4 + player) * 256 + line_
                    : (objectBase_ & 0xFC) * 256 + (4 + player) * 128 + line_ / 2;
}

bool Antic::mayFetch(uint16_t address) const {
  if (!seen_) return false;
  const bool inRow = (address ^ rowStart_) < 0x1000 && ((address - rowStart_) & 0xFFF) < longestRow;
  return (settings_.firstRow && inRow) ||
         (settings_.text && (highByte(address) ^ characterBase_) < 4);
}

bool Antic::mayFetchFromPage(uint16_t address) const {
  return mayFetch(address & 0xFF00) ||
         (seen_ && settings_.firstRow && highByte(address) == highByte(rowStart_));
}

void Antic::writeRam(uint16_t address, uint8_t value, int cycle, Memory& memory) {
  constexpr int addressCycle = 6;
  const bool addressToCome = settings_.listBytes >= 2 && cycle < addressCycle;
  if (mayFetch(address)) {
    fetchTo(cycle, memory);
  } else if (!addressToCome && !mayFetchFromPage(address)) {
    memory.unwatch(address);
  }
  memory.set(address, value);
  if (!addressToCome) return;
  list_.readAddress(memory);
  watchRow(memory);
}

/// Hands over the ticks before `end` that a stage has not had yet, in evenly spaced runs: the first
/// one's cycle, its place in the line buffer, and how many there are.
void Antic::advance(Progress& progress, int end, auto handleRun) {
  end = std::min(end, cyclesPerLine);
  if (end <= progress.cycle) return;
  if (usualPlan_ != nullptr) {
    const int due = (end - settings_.start() + settings_.period() - 1) >> settings_.pace;
    const int done = progress.bytes;
    progress.bytes = std::clamp(due, 0, settings_.count());
    if (progress.bytes > done) {
      handleRun(settings_.start() + (done << settings_.pace), done, progress.bytes - done);
    }
  } else {
    for (int cycle = progress.cycle; cycle < end; ++cycle) {
      if ((oddPlan_.ticks >> cycle & 1) == 0) continue;
      handleRun(cycle, progress.bytes, 1);
      // The buffer's address is held at its start until this cycle.
      if (cycle >= 6) ++progress.bytes;
    }
  }
  progress.cycle = end;
}

void Antic::loadTo(int cycle, const Memory& memory) {
  advance(loaded_, cycle - (settings_.text ? 0 : 2) + 1, [&](int, int index, int count) {
    copyRow(memory, list_.scan, std::span(lineBuffer_).subspan(index, count));
    list_.scan = scanAfter(list_.scan, count);
  });
}

void Antic::fetchTo(int cycle, const Memory& memory) {
  if (!seen_) return;
  if (encoded_.cycle == 0) clearLine(signal_);
  if (settings_.firstRow) loadTo(cycle, memory);
  const RowStyle style{list_.mode(), list_.row(), characterControl_, memory.at(0), characterBase_};
  // A byte shows 12 colour clocks after its tick, and an odd HSCROL adds one.
  const int lag = 12 + (list_.scrollsHorizontally() ? horizontalScroll_ % 2 : 0);
  advance(encoded_, cycle - (settings_.text ? 3 : 2) + 1, [&](int tick, int index, int count) {
    encodeRow(style, std::span(lineBuffer_).subspan(index, count), &signal_[2 * tick + lag]);
  });
}

std::optional<RowSource> Antic::undisturbedRow(const Memory& memory) {
  const bool fontCanChange = settings_.text && !memory.isRom(makeWord(0, characterBase_));
  if (encoded_.cycle != 0 || usualPlan_ == nullptr || fontCanChange) return std::nullopt;
  if (settings_.firstRow) loadTo(2 * cyclesPerLine, memory);
  const uint32_t text = list_.row() | characterControl_ << 8 | characterBase_ << 16;
  const uint32_t layout = list_.instruction() | width() << 8 | horizontalScroll_ << 16;
  return RowSource{lineBuffer_.data(), uint64_t{text} << 24 | layout};
}

void Antic::completeSignal(Span span, int cycle, const Memory& memory) {
  fetchTo(cycle, memory);
  const Span window = playfieldWindows[width()];
  const auto fill = [&](Span part, uint8_t code) {
    part = part.within(span);
    if (!part.empty()) std::fill(&signal_[part.from], &signal_[part.to], code);
  };
  if (!inDisplay()) fill(window, firstPlayfieldCode + 3);
  if (usualPlan_ == nullptr || settings_.width == 3 || list_.scrollsHorizontally()) {
    fill({0, window.from}, 0);
    fill({window.to, clocksPerLine}, 0);
  }
}

}  // namespace sizelab::atari
