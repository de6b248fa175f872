#pragma once

#include <optional>

#include "machine/atari/display_list.hpp"
#include "machine/atari/dma_plan.hpp"
#include "machine/atari/signal.hpp"

namespace sizelab::atari {

/// The display processor. It decides a line's DMA when the line starts, and fetches the playfield
/// only when something is about to change it or wants to see it.
class Antic {
 public:
  // clang-format off
  enum Register : uint8_t {
    Dmactl, Chactl, Dlistl, Dlisth, Hscrol, Vscrol, Pmbase = 7,
    Chbase = 9, Wsync, Vcount, Penh, Penv, Nmien, Nmist,
  };
  // clang-format on

  /// NMIST changes on this cycle, and the NMI follows on the next.
  static constexpr int statusCycle = 7;

  static constexpr int vcountCycle = 111;

  explicit Antic(int lineCount) : lineCount_(lineCount), line_(lineCount - 1) {}

  /// Finishes the line and starts the next. Unless its playfield is `seen`, only the timing counts.
  void nextLine(Memory& memory, bool seen);

  /// How many of the next lines have this one's plan, and neither read the list nor interrupt.
  int steadyLines() const { return steadyLines_; }
  void nextSteadyLine() {
    --steadyLines_;
    ++line_;
    encoded_ = {};
    if (inDisplay()) list_.nextQuietRow(verticalScroll_);
  }

  uint8_t read(int reg, int cycle) const;
  void write(int reg, uint8_t value, int cycle, Memory& memory);

  int line() const { return line_; }
  const DmaPlan& plan() const { return usualPlan_ != nullptr ? *usualPlan_ : oddPlan_; }
  bool requestsNmi() const { return (interrupt_ & nmiEnable_) != 0; }

  bool inDisplay() const { return line_ >= firstShownLine && line_ < verticalBlankLine; }
  bool hasPlayfield() const {
    return settings_.pace != 0 && (width() != 0 || usualPlan_ == nullptr);
  }
  bool isHires() const { return displayModes[list_.mode()].hires; }
  /// A hi-res instruction that is left over keeps the playfield's width from being blanked.
  bool isUnblanked() const { return inDisplay() || (isHires() && width() != 0); }

  bool mayHoldProcessorEarly() const {
    return fetchesMissiles() || (fetchesList() && !list_.isWaiting());
  }
  bool fetchesInstruction() const { return settings_.listBytes % 2 != 0; }
  uint8_t instruction() const { return list_.instruction(); }
  bool fetchesMissiles() const { return settings_.objectDma >= 1; }
  bool fetchesPlayers() const { return settings_.objectDma == 2; }
  /// Of this line's byte for a player, or for the missiles with -1.
  uint16_t objectAddress(int player) const;

  /// Whether this line fetches its playfield from the hardware registers, as a source of noise.
  bool fetchesFromHardware() const { return settings_.firstRow && isHardware(list_.scan); }
  /// Calls `visit(address, cycle)` for each byte of a first row that has just begun.
  void forEachFetch(auto visit) const {
    for (int index = 0; index < settings_.count(); ++index) {
      visit(list_.scan + index, settings_.start() + index * settings_.period());
    }
  }

  /// Changes a byte that this line may have fetched already, or may be about to.
  [[gnu::noinline]] void writeRam(uint16_t address, uint8_t value, int cycle, Memory& memory);

  /// Makes all playfield fetches up to a cycle.
  void fetchTo(int cycle, const Memory& memory);

  /// The span must end by colour clock `2 * cycle + 4`.
  void completeSignal(Span span, int cycle, const Memory& memory);
  /// At the end of a line of which nothing has been encoded yet, unless its font can change.
  std::optional<RowSource> undisturbedRow(const Memory& memory);
  /// The codes for GTIA.
  const ClockLine& signal() const { return signal_; }

 private:
  /// How far one stage of the playfield has come in this line.
  struct Progress {
    uint8_t cycle = 0;
    uint8_t bytes = 0;
  };

  int width() const { return dmaControl_ & 3; }
  bool fetchesList() const { return (dmaControl_ & 0x20) != 0; }
  uint8_t statusAt(int cycle) const;
  bool mayFetch(uint16_t address) const;
  bool mayFetchFromPage(uint16_t address) const;
  void startRow(Memory& memory);
  int countSteadyLines() const;
  void readFetchSettings();
  void replan(int cycle);
  void showObjects(Memory& memory) const;
  void watchRow(Memory& memory);
  void watchFont(Memory& memory) const;
  void loadTo(int cycle, const Memory& memory);
  void advance(Progress& progress, int end, auto handleRun);

  int lineCount_;
  int line_;
  int steadyLines_ = 0;
  bool seen_ = false;
  uint8_t dmaControl_ = 0;
  uint8_t characterControl_ = 0;
  uint8_t horizontalScroll_ = 0;
  uint8_t verticalScroll_ = 0;
  uint8_t objectBase_ = 0;
  uint8_t characterBase_ = 0;
  uint8_t nmiEnable_ = 0;
  uint8_t nmiStatus_ = 0;
  /// The NMIST bit that this line raises, if any.
  uint8_t interrupt_ = 0;
  bool interruptCleared_ = false;

  DisplayList list_;
  DmaSettings settings_;
  /// One of the shared plans, or null if this line has its own.
  const DmaPlan* usualPlan_ = &DmaPlan::usual({});
  DmaPlan oddPlan_;

  uint16_t rowStart_ = 0;
  Progress loaded_;
  Progress encoded_;
  /// The first row's names or bitmap bytes, which the other rows replay. 48 are real.
  std::array<uint8_t, 128> lineBuffer_{};
  ClockLine signal_{};
};

}  // namespace sizelab::atari
